// Node-link JSON as NetworkX, D3, Cytoscape, graphology, vis.js and the JSON Graph Format write it.
import { quoted, type Source } from "../input/source.js";
import { type GraphBuilder, SECOND_GRAPH } from "./builder.js";
import { AT, isObject, type Json, type JsonObject, textOf } from "./json-tree.js";

/** Where the dialects keep the fields of a node or an edge, if not on the item itself. */
const WRAPPERS = ["data", "attributes", "metadata", "properties"];
const ENDS = [
  ["source", "target"],
  ["from", "to"],
  ["Source", "Target"],
  ["src", "dst"],
  ["u", "v"],
];

interface Parts {
  readonly nodes: readonly Json[];
  readonly edges: readonly Json[];
  readonly directed: boolean;
  readonly at: number;
}

interface Link {
  readonly from: Json;
  readonly to: Json;
  readonly fields: JsonObject | undefined;
  /** The keys in `fields` that hold the ends. */
  readonly endKeys: readonly string[];
  readonly at: number;
}

export function readNodeLink(root: Json, builder: GraphBuilder): void {
  const { source } = builder;
  const parts = partsOf(root, source);
  const [first] = parts.edges;
  const hasHeader = Array.isArray(first) && /^(?:source,target|from,to)(?:,weight)?$/i.test(first.join());
  const links = parts.edges.slice(hasHeader ? 1 : 0).map((edge) => linkOf(edge, parts.at, source));
  const nodes = parts.nodes.map((node) => (isObject(node) ? flattened(node) : node));
  const byPosition = endsArePositions(nodes, links);
  // Stand-ins for ids must match the ends exactly, and positions must not shift.
  builder.nodes.isStrict = byPosition || nodes.some((node) => idOf(node) === undefined);
  const isQuoted: boolean[] = [];
  // JSON keeps 1 and "1" apart, but no name in a result could.
  const checkSpelling = (index: number, id: Json, at: number): void => {
    isQuoted[index] ??= typeof id === "string";
    if (isQuoted[index] === (typeof id === "string")) return;
    const fix = "rename one if they are two nodes, or else write both the same way";
    source.fail(at, `the id ${quoted(textOf(id))} stands both with and without quotation marks: ${fix}`);
  };
  nodes.forEach((node, position) => {
    const at = isObject(node) ? node[AT] : parts.at;
    const id = byPosition ? (idOf(node) ?? position) : (idOf(node) ?? labelOf(node) ?? position);
    const index = builder.nodes.declare(textOf(id), at);
    checkSpelling(index, id, at);
    builder.nodes.label(index, textOf(labelOf(node) ?? ""));
  });
  const listed = builder.nodes.count;
  const indexOf = (end: Json, at: number): number => {
    if (byPosition) return Number(end);
    const index = builder.nodes.mention(textOf(end), at);
    // Where the list has only the node 1, "1" can mean no other.
    if (index >= listed) checkSpelling(index, end, at);
    return index;
  };
  for (const { from, to, fields, endKeys, at } of links) {
    const directed = fields?.undirected !== true && (fields?.directed ?? parts.directed) === true;
    builder.edge(indexOf(from, at), indexOf(to, at), directed, at);
    for (const name in fields) {
      if (!endKeys.includes(name) && !WRAPPERS.includes(name)) builder.attribute(name, textOf(fields[name] ?? ""), at);
    }
  }
}

function partsOf(value: Json | undefined, source: Source): Parts {
  if (Array.isArray(value)) {
    const isNode = (item: Json): boolean => isObject(item) && isObject(item.data) && item.data.source === undefined;
    return {
      nodes: value.filter(isNode),
      edges: value.filter((item) => !isNode(item)),
      directed: false,
      at: value[AT],
    };
  }
  if (!isObject(value)) return source.fail(0, 'the JSON has no list of "links" or "edges"');
  const edges = value.links ?? value.edges;
  if (!Array.isArray(edges)) {
    if (!Array.isArray(value.graphs)) return partsOf(value.elements ?? value.graph, source);
    if (value.graphs.length > 1) source.fail(value.graphs[AT], SECOND_GRAPH);
    return partsOf(value.graphs[0], source);
  }
  const nodes = value.nodes ?? value.vertices;
  const directed = value.directed === true || (isObject(value.options) && value.options.type === "directed");
  return {
    nodes: isObject(nodes) ? keyedNodes(nodes) : Array.isArray(nodes) ? nodes : [],
    edges,
    directed,
    at: edges[AT],
  };
}

function keyedNodes(nodes: JsonObject): Json[] {
  return Object.entries(nodes).map(([id, node]) => (isObject(node) ? Object.assign(node, { id }) : id));
}

function flattened(item: JsonObject): JsonObject {
  for (const wrapper of WRAPPERS) {
    const inner = item[wrapper];
    if (isObject(inner)) for (const key in inner) item[key] ??= inner[key];
  }
  return item;
}

function linkOf(edge: Json, listAt: number, source: Source): Link {
  if (Array.isArray(edge) && edge.length >= 2) {
    const [from, to, weight, ...rest] = edge;
    // NetworkX lists the edges of a multigraph as [from, to, key, attributes].
    if (rest.some(isObject)) {
      source.fail(edge[AT], 'the third value may be a weight or a key: write an edge as [1, 2, {"weight": 5}]');
    }
    const fields = isObject(weight) || weight === undefined ? weight : { weight, [AT]: edge[AT] };
    return { from, to, fields, endKeys: [], at: edge[AT] };
  }
  if (!isObject(edge)) return source.fail(listAt, "an edge in this list is neither an object nor a pair");
  const fields = flattened(edge);
  const endKeys = ENDS.find(([from]) => fields[from] !== undefined) ?? ENDS[0];
  const [from, to] = endKeys.map((key) => {
    const end = fields[key];
    // D3 replaces each end by the node itself.
    const id = isObject(end) ? (idOf(end) ?? end.index ?? labelOf(end)) : end;
    return id === undefined || id === null || id === "" ? source.fail(edge[AT], `the edge has no "${key}"`) : id;
  });
  return { from, to, fields, endKeys, at: edge[AT] };
}

/** D3 and early NetworkX give the ends of an edge as positions in the list of nodes. */
function endsArePositions(nodes: readonly Json[], links: readonly Link[]): boolean {
  const isPosition = (end: Json): boolean => Number.isInteger(end) && Number(end) >= 0 && Number(end) < nodes.length;
  if (!links.every(({ from, to }) => isPosition(from) && isPosition(to))) return false;
  const ids = new Set(nodes.map((node) => textOf(idOf(node) ?? "")));
  return links.some(({ from, to }) => !ids.has(String(from)) || !ids.has(String(to)));
}

export function idOf(node: Json): Json | undefined {
  return isObject(node) ? (node.id ?? node.key ?? node.Id) : node;
}

export function labelOf(node: Json): Json | undefined {
  return isObject(node) ? (node.label ?? node.name ?? node.Label) : undefined;
}
