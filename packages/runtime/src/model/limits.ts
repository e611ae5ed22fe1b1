/** Sizes past which input is refused. */
export const LIMITS = {
  processes: 30_000_000,
  edges: 30_000_000,
  threads: 4096,
  /** Levels of objects and arrays within a message, an output or a state. */
  nesting: 200,
} as const;

/** Well above what a quadratic algorithm takes. */
export function quadraticSteps({ n, edges }: { readonly n: number; readonly edges: number }): number {
  return 2000 + 50 * n * (n + edges);
}
