// What the writers of DOT share.

/** Graphviz multiplies the weights and adds them up in 32 bits, and gives up where they overflow. */
const LARGEST_LAYOUT_TOTAL = 1e8;

/** Graphviz lays a graph out by `weight` and ignores `Weight`, while `readGraph` takes either. */
export function dotWeightName(edges: Iterable<{ readonly weight: number }>): string {
  let total = 0;
  for (const { weight } of edges) total += Math.abs(weight);
  return total > LARGEST_LAYOUT_TOTAL ? "Weight" : "weight";
}

export function dotString(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
