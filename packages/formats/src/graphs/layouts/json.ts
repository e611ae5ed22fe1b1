// JSON holds a matrix, adjacency lists, or nodes and links.
import { SPACES } from "../../input/lines.js";
import type { Source } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { headOf } from "../detect.js";
import type { GraphOptions } from "../graph-file.js";
import { idOf, labelOf, readNodeLink } from "../json.js";
import { AT, isObject, type Json, type JsonList, type JsonObject, parseJson, textOf } from "../json-tree.js";
import type { Fit, Layouts } from "./choose.js";
import { type Grid, type GridRow, gridsOf, rowOf } from "./grids.js";
import { matrixLayout } from "./matrix.js";
import { addLists, areMutual, type Neighbour, type NeighbourList } from "./neighbours.js";

const NODE_LINK_KEY = /^(?:links|edges|elements|graphs)$/;
const NAMES_KEY = /^(?:nodes|names|labels|vertices|ids|columns)$/;
const NEIGHBOUR_KEY = /^(?:id|node|to|target|neighbou?r)$/;
const MATRIX_KEY = /matrix|^(?:weights|distances|costs)$/i;
const LISTS_KEY = /^(?:adj|neighbou?rs$)/i;

export function jsonLayouts(source: Source, options: GraphOptions): Layouts {
  let parsed: Json | undefined;
  const root = (): Json => {
    parsed ??= parseJson(source);
    return parsed;
  };
  // Bare rows are split as text, since NumPy and C print them in ways that JSON does not allow.
  const isKeyed = /^(?:\{\s*["/]|\[\s*\{)/.test(headOf(source.text));
  const matrix = matrixLayout(isKeyed ? keyedGrids(root()) : gridsOf(source), options);
  const isCalledMatrix = isKeyed && rowsUnder(root(), MATRIX_KEY) && !memberOf(root(), NODE_LINK_KEY);
  return {
    at: source.text.search(/\S/),
    others: [
      isCalledMatrix ? { ...matrix, fit: () => "certain" } : matrix,
      { name: "adjacency-list", fit: () => fitOfLists(root()), read: (builder) => readLists(root(), builder) },
    ],
    edges: { name: "edge-list", read: (builder) => readNodeLink(root(), builder) },
    edgesFormat: "json",
  };
}

function memberOf(value: Json, key: RegExp, test: (member: Json) => boolean = () => true): Json | undefined {
  return Object.entries(isObject(value) ? value : {}).find(
    ([name, member]) => key.test(name) && test(member ?? null),
  )?.[1];
}

function isListOfLists(value: Json): boolean {
  return Array.isArray(value) && value.length > 0 && value.every(Array.isArray);
}

function rowsUnder(root: Json, key: RegExp): (JsonList[] & JsonList) | undefined {
  return memberOf(root, key, isListOfLists) as (JsonList[] & JsonList) | undefined;
}

function namesOf(root: Json): string[] | undefined {
  const nodes = memberOf(root, NAMES_KEY, Array.isArray) as JsonList | undefined;
  return nodes?.map((node, place) => textOf(idOf(node) ?? labelOf(node) ?? place));
}

/** A matrix under a key, or an object with a row for each node, as pandas writes it. */
function keyedGrids(root: Json): Grid[] {
  if (!isObject(root)) return [];
  const edges = rowsUnder(root, /^edges$/);
  const isSquare = edges !== undefined && edges.length > 3 && edges[0].length === edges.length;
  if (memberOf(root, NODE_LINK_KEY) && !isSquare) return [];
  const matrix = rowsUnder(root, MATRIX_KEY) ?? rowsUnder(root, LISTS_KEY) ?? rowsUnder(root, /^(?:graph|data|edges)$/);
  const names = matrix ? namesOf(root) : Object.keys(root);
  const rows: GridRow[] = [];
  for (const [node, row] of (matrix ?? Object.values(root)).entries()) {
    if (typeof row !== "object" || row === null) return [];
    const cells = Array.isArray(row)
      ? row
      : Object.keys(row).length === names?.length && names.map((name) => row[name]);
    if (!cells || cells.includes(undefined) || (!matrix && cells.length !== names?.length)) return [];
    const name = names ? [names[node] ?? ""] : [];
    rows.push(rowOf({ at: row[AT], text: "" }, [...name, ...cells.map((cell) => textOf(cell ?? ""))]));
  }
  if (names && names.length !== rows.length) return [];
  return [{ rows, separator: SPACES, isLikely: matrix !== undefined }];
}

function fitOfLists(root: Json): Fit {
  if (Array.isArray(root) && !mayBeMutual(root)) return undefined;
  const lists = listsOf(root);
  if (!lists) return undefined;
  if (isObject(root) && !rowsUnder(root, /^graph$/)) return "certain";
  if (!areMutual(lists)) return undefined;
  if (lists.some(({ neighbours }) => neighbours.length < 2 || neighbours.length > 3)) return "certain";
  // Three mutual pairs are the same triangle either way.
  return lists.length > 3 ? "possible" : undefined;
}

/** Spares a long list of edges from being parsed as lists: one of its first nodes is not listed back. */
function mayBeMutual(rows: JsonList): boolean {
  const positionsIn = (row: Json | undefined): number[] =>
    Array.isArray(row) ? row.map((item) => Number(Array.isArray(item) ? item[0] : item)) : [];
  const isListedBack = (first: number): boolean =>
    rows
      .slice(0, 10)
      .every((row, node) => positionsIn(row).every((other) => positionsIn(rows[other - first]).includes(node + first)));
  return isListedBack(0) || isListedBack(1);
}

function readLists(root: Json, builder: GraphBuilder): void {
  const lists = listsOf(root) ?? builder.source.fail(0, 'the JSON has no lists of neighbours, such as {"A": ["B"]}');
  addLists(lists, builder);
}

/** Lists by the name of their node, or by its position. Undefined where any part has another form. */
function listsOf(root: Json): NeighbourList[] | undefined {
  const positional = Array.isArray(root) ? root : (rowsUnder(root, LISTS_KEY) ?? rowsUnder(root, /^graph$/));
  const holder = positional ?? memberOf(root, LISTS_KEY, isObject) ?? memberOf(root, /^graph$/, isObject) ?? root;
  const isByName = isObject(holder) && !memberOf(holder, NODE_LINK_KEY) && !memberOf(holder, NAMES_KEY);
  if (memberOf(root, NODE_LINK_KEY) || !(positional || isByName)) return undefined;
  const names = namesOf(root);
  const first = positional?.some((list) => Array.isArray(list) && list.includes(positional.length)) ? 1 : 0;
  // Among named nodes, a number that is no name is a position.
  const isName = new Set(names);
  const named = (name: string): string => (positional && !isName.has(name) && names?.[Number(name) - first]) || name;
  const lists: NeighbourList[] = [];
  for (const [key, list] of Object.entries(holder as JsonObject)) {
    if (typeof list !== "object" || list === null || (positional && !Array.isArray(list))) return undefined;
    const items = Array.isArray(list) ? list : Object.entries(list);
    const neighbours = items.flatMap((item) => neighbourOf(item) ?? []);
    if (neighbours.length < items.length) return undefined;
    const node = positional ? (names?.[Number(key)] ?? String(first + Number(key))) : key;
    lists.push({ at: list[AT], node, neighbours: neighbours.map((each) => ({ ...each, name: named(each.name) })) });
  }
  return lists;
}

/** `"B"`, `["B", 5]`, `["B", {"weight": 5}]` or `{"id": "B", "weight": 5}`. */
function neighbourOf(item: Json | [string, Json | undefined]): Neighbour | undefined {
  if (item === null) return undefined;
  if (typeof item !== "object") return { name: textOf(item) };
  const [name, details, extra] = Array.isArray(item) ? item : [memberOf(item, NEIGHBOUR_KEY), item];
  if (name === undefined || typeof name === "object" || extra !== undefined) return undefined;
  if (!isObject(details)) return { name: textOf(name), weight: details === undefined ? undefined : textOf(details) };
  const keys = Object.keys(details).filter((key) => !NEIGHBOUR_KEY.test(key));
  return { name: textOf(name), attributes: keys.map((key) => [key, textOf(details[key] ?? "")]) };
}
