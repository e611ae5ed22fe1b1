// CSV, TSV and edge lists: an edge on each row.
import { mayHaveLostDigits } from "../../input/ids.js";
import { Lines, SPACES } from "../../input/lines.js";
import { quoted } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { applyCounts } from "../counts.js";
import { dictionaryStart, readDictionary } from "../dictionary.js";
import { plainName } from "../names.js";
import { checkEndColumns, checkFourthColumn } from "./columns.js";
import { checkFooter, type EdgeRow, MOST_FOOTER_ROWS } from "./footer.js";
import { endColumns, namedEnds } from "./header.js";
import { checkNodeNames } from "./mangled.js";
import { checkNoNodeList } from "./node-list.js";
import { type Opening, openingOf } from "./opening.js";
import { readPlainRows } from "./plain-rows.js";
import { isComment, type Sample, tidied } from "./sample.js";

export function readTable(sample: Sample, builder: GraphBuilder): void {
  const { source } = builder;
  const opening = openingOf(source, sample, builder.options.weight);
  const { header, body, counts } = opening;
  const start = body[0]?.at ?? source.text.length;
  if (body.length + counts.length === 0) source.fail(start, "the file ends with no line that holds two nodes");
  const hasNamedEnds = header !== undefined && namedEnds(header) !== undefined;
  if (!header && !isKonect(sample)) checkFourthColumn(body, sample.separator, builder);
  builder.isLocalised = sample.separator === ";" || sample.separator === "\t";
  const table = new Table(builder, sample, opening);
  table.readRows(new Lines(source, start));
  // Counts vouch for the first and last rows.
  if (counts.length < 2 && table.mayStartWithHeader && builder.nodes.count > 2) {
    const fix = "call the columns of the ends source and target, in a header right above the first edge";
    source.fail(start, `${quoted(body[0].text)} may be a heading or an edge: ${fix}`);
  }
  const isWide = body.slice(0, Math.max(2, body.length - MOST_FOOTER_ROWS)).every(({ cells }) => cells.length > 2);
  if (counts.length < 2) checkFooter(table.lastRows, isWide, builder);
  checkNodeNames(builder, hasNamedEnds);
  if (!hasNamedEnds) checkNoNodeList(sample.rows, opening, builder);
  applyCounts(counts, builder);
}

/** KONECT's columns are fixed: the ends, and then a weight and a time where an edge has them. */
function isKonect({ preamble }: Sample): boolean {
  return /^%\s*(?:a?sym|bip)\b/.test(preamble[0] ?? "");
}

function isWholeFloat(cell: string): boolean {
  return /^\d+(?:\.0|(?:\.\d+)?e\+\d+)$/i.test(cell) && Number.isSafeInteger(Number(cell));
}

class Table {
  /** Until another row shares a node with the first. */
  mayStartWithHeader: boolean;
  readonly lastRows: EdgeRow[] = [];
  private readonly builder: GraphBuilder;
  private readonly separator: string;
  private readonly header: readonly string[] | undefined;
  private readonly mayBeRagged: boolean;
  private readonly ends: readonly [number, number];
  /** By column, with none for the ends. */
  private readonly attributeNames: (string | undefined)[];
  private readonly typeColumn: number;
  /** What the first comment of SNAP's and KONECT's files calls the graph. */
  private readonly kind: string | undefined;
  private readonly hasHashtags: boolean;
  /** pandas and NumPy write the node 3 as `3.0` or `3.000e+00`, and R writes 100000 as `1e+05`. */
  private readonly hasFloatIds: boolean;

  constructor(builder: GraphBuilder, sample: Sample, { header, body, mayStartWithHeader = false }: Opening) {
    this.builder = builder;
    this.separator = sample.separator;
    this.header = header;
    this.mayStartWithHeader = mayStartWithHeader;
    this.mayBeRagged = header !== undefined || sample.separator !== SPACES || isKonect(sample);
    const margin = Math.max(0, Math.min(...body.map(({ cells }) => cells.findIndex((cell) => cell !== "")), 100));
    this.ends = header ? endColumns(header, body) : [margin, margin + 1];
    const width = Math.max(isKonect(sample) ? 4 : margin + 3, body[0]?.cells.length ?? 0);
    const unnamed = Array.from({ length: width }, (_, at) => (at === margin + 2 ? "weight" : `column${at + 1}`));
    this.attributeNames = (header ?? unnamed).map((name, column) => (this.ends.includes(column) ? undefined : name));
    this.typeColumn = header?.findIndex((name) => name.toLowerCase() === "type") ?? -1;
    this.kind = /^[#%]\s*(directed|asym|bip)\b/i.exec(sample.preamble[0] ?? "")?.[1].toLowerCase();
    const names = body.flatMap(({ cells }) => this.ends.map((column) => cells[column] ?? ""));
    this.hasFloatIds = names.every((name) => /^\d+$/.test(name) || isWholeFloat(name));
    this.hasHashtags = body.some(({ cells }) => /^#\S/.test(cells[this.ends[1]] ?? ""));
    if (header) checkEndColumns([header[this.ends[0]], header[this.ends[1]]], body[0]?.at ?? 0, builder);
  }

  readRows(line: Lines): void {
    const { builder, attributeNames, kind } = this;
    const isNarrow = this.ends.join() === "0,1" && attributeNames.length <= 3 && this.typeColumn < 0;
    const mayBePlain = isNarrow && this.hasFloatIds && kind !== "bip" && !this.mayStartWithHeader;
    const weights = attributeNames[2] === undefined ? undefined : builder.weights.columnOf(attributeNames[2], line.at);
    while (line.next()) {
      this.readRow(line);
      if (!mayBePlain) continue;
      const edges = builder.edgeCount;
      line.following = readPlainRows(builder, line.following, this.separator, kind !== undefined, weights);
      if (builder.edgeCount > edges) this.lastRows.length = 0;
    }
  }

  private readRow(line: Lines): void {
    if (isComment(line.text) && !(this.hasHashtags && /^#\S/.test(line.text))) return;
    const { builder, attributeNames, kind, typeColumn } = this;
    const dictionary = dictionaryStart(line.text);
    const entries = dictionary < 0 ? undefined : line.text.slice(dictionary + 1);
    if (entries) line.text = line.text.slice(0, dictionary);
    const cells = tidied(line.cells(this.separator), this.separator);
    if (cells.length === 0 || this.header?.every((name, column) => cells[column] === name)) return;
    const width = attributeNames.length;
    if (cells.length > width || (!this.mayBeRagged && width > 3 && cells.length < width)) {
      const hint = this.separator === "," ? ", so put any value with a comma in quotation marks" : "";
      line.fail(`${quoted(line.text)} has ${cells.length} columns where the table has ${width}${hint}`);
    }
    const { at, text } = line;
    const nodesAbove = builder.nodes.count;
    const [from, to] = [this.node(cells, 0, line), this.node(cells, 1, line)];
    if (nodesAbove > 0 && Math.min(from, to) < 2 && (from !== 0 || to !== 1)) this.mayStartWithHeader = false;
    if (builder.edgeCount > 1 && !entries) this.lastRows.push({ at, text, cells, ends: [from, to], nodesAbove });
    if (this.lastRows.length > MOST_FOOTER_ROWS) this.lastRows.shift();
    const directed = typeColumn < 0 ? kind !== undefined && kind !== "bip" : /^directed$/i.test(cells[typeColumn]);
    builder.edge(from, to, directed, at);
    for (let column = 0; column < cells.length; column++) {
      const name = attributeNames[column];
      if (name !== undefined) builder.attribute(name, cells[column], at);
    }
    if (entries) readDictionary(entries, at, builder);
  }

  private node(cells: readonly string[], side: 0 | 1, line: Lines): number {
    const cell = cells[this.ends[side]];
    if (!cell) line.fail(`an edge needs two nodes, but ${quoted(line.text)} lacks one`);
    if (mayHaveLostDigits(cell)) line.fail(`the node ${quoted(cell)} may have lost digits: write it in full`);
    const isFloat = this.hasFloatIds && isWholeFloat(cell) && !line.text.includes(`"${cell}"`);
    const name = isFloat ? String(Number(cell)) : plainName(cell);
    // KONECT numbers each side of a bipartite graph from 1.
    return this.builder.nodes.add(this.kind === "bip" ? "LR"[side] + name : name, line.at);
  }
}
