export type { GraphFile, GraphFormat, GraphNotes, GraphOptions } from "./graphs/graph-file.js";
export { parseEdges } from "./graphs/layouts/typed-edges.js";
export { parseGraph, readGraph } from "./graphs/read.js";
export { parseIds, readIds } from "./input/ids.js";
export { FILE_LIMITS } from "./input/limits.js";
export { toDot } from "./traces/dot.js";
export { toPerfetto } from "./traces/perfetto.js";
export { toShiViz } from "./traces/shiviz.js";
export { csvCell, treeToCsv, treeToDot } from "./trees.js";
