/** Sizes past which a file is refused. */
export const FILE_LIMITS = {
  bytes: 256 * 2 ** 20,
  nodes: 10_000_000,
  /** Levels of elements, lists, objects or subgraphs. */
  nesting: 200,
  /** Cells in a row of a table, and names of edge attributes. */
  columns: 20_000,
} as const;
