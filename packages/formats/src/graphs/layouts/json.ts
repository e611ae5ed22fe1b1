// JSON holds a matrix, adjacency lists, or nodes and links.
import { SPACES } from "../../input/lines.js";
import type { Source } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import type { GraphOptions } from "../graph-file.js";
import { idOf, labelOf, readNodeLink } from "../json.js";
import { AT, isObject, type Json, type JsonList, type JsonObject, parseJson, textOf } from "../json-tree.js";
import type { Fit, Layouts } from "./choose.js";
import { type Grid, gridsOf, rowOf } from "./grids.js";
import { matrixLayout } from "./matrix.js";
import { addLists, areLinked, areMutual, type Neighbour, type NeighbourList } from "./neighbours.js";

const NODE_LINK_KEYS = ["links", "edges", "elements", "graphs"];
const NAME_KEYS = ["nodes", "names", "labels", "vertices", "ids", "columns"];
const NEIGHBOUR_KEYS = ["id", "node", "to", "target", "neighbor", "neighbour"];
const MATRIX_KEY = /matrix|^(?:weights|distances|costs|data)$/i;
/** Keys that may hold a matrix or lists. */
const ADJACENCY_KEY = /^(?:adj|graph$|neighbou?rs$)/i;

export function jsonLayouts(source: Source, options: GraphOptions): Layouts {
  let parsed: Json | undefined;
  const root = (): Json => {
    parsed ??= parseJson(source);
    return parsed;
  };
  // Bare rows are split as text, since NumPy and C print them in ways that JSON does not allow.
  const isKeyed = /^\s*(?:\{\s*["/]|\[\s*\{)/.test(source.text);
  const matrix = matrixLayout(isKeyed ? keyedGrids(root()) : gridsOf(source), options);
  const hasMatrixKey = (): boolean => memberOf(root(), MATRIX_KEY) !== undefined;
  return {
    at: source.text.search(/\S/),
    others: [
      { ...matrix, fit: () => (isKeyed && (hasMatrixKey() || matrix.fit()) ? "certain" : matrix.fit()) },
      {
        name: "adjacency-list",
        fit: () => fitOfLists(root()),
        read: (builder) => readLists(root(), builder),
      },
    ],
    edges: { name: "edge-list", read: (builder) => readNodeLink(root(), builder) },
    edgesFormat: "json",
  };
}

/** The list of lists under such a key, in an object that has no list of edges. */
function memberOf(root: Json, key: RegExp): JsonList | undefined {
  if (!isObject(root) || NODE_LINK_KEYS.some((name) => name in root)) return undefined;
  const members = Object.keys(root).flatMap((name) => (key.test(name) ? [root[name]] : []));
  return members.find(
    (member): member is JsonList => Array.isArray(member) && member.length > 0 && member.every(Array.isArray),
  );
}

function namesOf(root: Json): string[] | undefined {
  const list = isObject(root) ? NAME_KEYS.map((key) => root[key]).find((value) => Array.isArray(value)) : undefined;
  return list?.map((node: Json, place: number) => textOf(idOf(node) ?? labelOf(node) ?? place));
}

function keyedGrids(root: Json): Grid[] {
  const matrix = memberOf(root, MATRIX_KEY) ?? memberOf(root, ADJACENCY_KEY);
  if (!matrix) return [];
  const names = namesOf(root);
  const rows = (matrix as JsonList[]).map((row, node) =>
    rowOf({ at: row[AT], text: "" }, [...(names ? [names[node] ?? ""] : []), ...row.map(textOf)]),
  );
  if (names) rows.unshift(rowOf({ at: matrix[AT], text: "" }, ["node", ...names]));
  return [{ rows, separator: SPACES, isLikely: true }];
}

function fitOfLists(root: Json): Fit {
  const lists = listsOf(root);
  if (!lists) return undefined;
  if (isObject(root) && !memberOf(root, /^graph$/)) return "certain";
  if (!areMutual(lists)) return undefined;
  if (lists.some(({ neighbours }) => neighbours.length < 2 || neighbours.length > 3)) return "certain";
  // Three mutual pairs are the same triangle either way.
  return lists.length > 3 ? "possible" : undefined;
}

function readLists(root: Json, builder: GraphBuilder): void {
  const lists =
    listsOf(root) ?? builder.source.fail(0, 'the JSON has no lists of neighbours, such as {"A": ["B", "C"]}');
  if (!areLinked(lists)) builder.doubt(0, 'the JSON has no list of "links" or "edges", and no neighbour has a list');
  addLists(lists, builder);
}

/** Lists by the name of their node, or by its position. Undefined where any part has another form. */
function listsOf(root: Json): NeighbourList[] | undefined {
  if (isObject(root) && NODE_LINK_KEYS.some((name) => name in root)) return undefined;
  const positional = Array.isArray(root) ? root : memberOf(root, ADJACENCY_KEY);
  const holder = isObject(root)
    ? (Object.entries(root).find(([key, value]) => ADJACENCY_KEY.test(key) && isObject(value))?.[1] ?? root)
    : root;
  if (!positional && (!isObject(holder) || NODE_LINK_KEYS.some((name) => name in holder))) return undefined;
  const names = namesOf(root);
  const first = positional?.some((list) => Array.isArray(list) && list.includes(positional.length)) ? 1 : 0;
  const lists: NeighbourList[] = [];
  for (const [key, list] of Object.entries(positional ?? (holder as JsonObject))) {
    if (typeof list !== "object" || list === null || (positional && !Array.isArray(list))) return undefined;
    const items = Array.isArray(list) ? list : Object.entries(list);
    const neighbours = items.map(neighbourOf).filter((neighbour) => neighbour !== undefined);
    if (neighbours.length < items.length) return undefined;
    const node = positional ? (names?.[Number(key)] ?? String(first + Number(key))) : key;
    lists.push({ at: list[AT], node, neighbours });
  }
  return lists;
}

/** `"B"`, `["B", 5]`, `["B", {"weight": 5}]` or `{"id": "B", "weight": 5}`. */
function neighbourOf(item: Json | [string, Json | undefined]): Neighbour | undefined {
  if (item === null) return undefined;
  if (typeof item !== "object") return { name: textOf(item) };
  const [name, details] = Array.isArray(item)
    ? item
    : [NEIGHBOUR_KEYS.map((key) => item[key]).find((id) => id !== undefined), item];
  if (name === undefined || typeof name === "object" || (Array.isArray(item) && item.length > 2)) return undefined;
  if (!isObject(details)) return { name: textOf(name), weight: details === undefined ? undefined : textOf(details) };
  const keys = Object.keys(details).filter((key) => !NEIGHBOUR_KEYS.includes(key));
  return { name: textOf(name), attributes: keys.map((key) => [key, textOf(details[key] ?? "")]) };
}
