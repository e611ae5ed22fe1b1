// CSV, TSV and edge lists: an edge on each row.
import { unguardFormula } from "../../input/formulas.js";
import { mayHaveLostDigits } from "../../input/ids.js";
import { Lines, SPACES } from "../../input/lines.js";
import { quoted, type Source } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { canonicalInteger } from "../nodes.js";
import { checkEdgeCount } from "../numbered.js";
import { type Counts, countsOf } from "./counts.js";
import { endColumns } from "./header.js";
import { type Layout, layoutOf } from "./layout.js";
import { checkFourthColumn, checkIsEdgeList } from "./lookalikes.js";
import { MangledIds } from "./mangled.js";
import { Margins } from "./margins.js";
import { dictionaryStart, isComment, type Sample, sampleOf, tidied } from "./sample.js";

/** One entry of a Python dictionary, whose value may be wrapped as in `np.float64(0.5)`. */
const ENTRY = /['"]([^'"]*)['"]:\s*(?:'([^']*)'|"([^"]*)"|[a-z][\w.]*\(([^(),]*)\)|([^,}]*))/g;

export function readTable(source: Source, builder: GraphBuilder): void {
  const sample = sampleOf(source);
  const layout = layoutOf(source, sample, builder.wantedWeight);
  checkIsEdgeList(source, layout);
  const counts = countsOf(source, layout, sample.separator);
  const body = layout.body.slice(counts?.inBody ? 1 : 0);
  if (body.length === 0 && !counts) source.fail(source.text.length, "the file ends with no line that holds two nodes");
  if (!layout.header && !isKonect(sample)) {
    checkFourthColumn(source, { ...layout, body }, sample.separator === "," && builder.wantedWeight === undefined);
  }
  builder.isLocalised = sample.separator === ";" || sample.separator === "\t";
  const doubtfulHeader = layout.mayStartWithHeader
    ? { at: body[0].at, text: body[0].cells.join(sample.separator) }
    : undefined;
  const margins = new Margins(source, doubtfulHeader);
  const mangled = new MangledIds(source);
  const table = new Table(builder, sample, { ...layout, body }, counts, margins, mangled);
  for (const line = new Lines(source, body[0]?.at ?? source.text.length); line.next(); ) table.readRow(line);
  mangled.check(builder.nodes);
  // Counts vouch for the number of rows.
  if (counts?.edges === undefined) margins.check();
  else checkEdgeCount(source, counts.at, counts.edges, builder.edgeCount);
  if (counts) table.addIsolatedNodes(counts);
}

/** KONECT's columns are fixed: the ends, and then a weight and a time where an edge has them. */
function isKonect({ preamble }: Sample): boolean {
  return /^%\s*(?:a?sym|bip)\b/.test(preamble[0] ?? "");
}

/** Names that look the same are the same, however their accents and spaces were typed. */
function plainName(cell: string): string {
  return unguardFormula(/[\u00a0-\uffff]/.test(cell) ? cell.normalize().replaceAll("\u00a0", " ") : cell);
}

function isWholeFloat(cell: string): boolean {
  return /^\d+(?:\.0|(?:\.\d+)?e\+\d+)$/i.test(cell) && Number.isSafeInteger(Number(cell));
}

class Table {
  private readonly builder: GraphBuilder;
  private readonly separator: string;
  private readonly header: readonly string[] | undefined;
  private readonly counts: Counts | undefined;
  private readonly margins: Margins;
  private readonly mangled: MangledIds;
  private readonly mayBeRagged: boolean;
  private readonly ends: readonly [number, number];
  /** By column, with none for the ends. */
  private readonly attributeNames: (string | undefined)[];
  private readonly typeColumn: number;
  private readonly isDirected: boolean;
  private readonly isBipartite: boolean;
  private readonly hasHashtags: boolean;
  /** pandas and NumPy write the node 3 as `3.0` or `3.000e+00`, and R writes 100000 as `1e+05`. */
  private readonly hasFloatIds: boolean;
  private lowestId = Infinity;
  private highestId = -Infinity;

  constructor(
    builder: GraphBuilder,
    sample: Sample,
    { header, body }: Layout,
    counts: Counts | undefined,
    margins: Margins,
    mangled: MangledIds,
  ) {
    this.builder = builder;
    this.separator = sample.separator;
    this.header = header;
    this.counts = counts;
    this.margins = margins;
    this.mangled = mangled;
    this.mayBeRagged = header !== undefined || sample.separator !== SPACES || isKonect(sample);
    const margin = Math.max(0, Math.min(...body.map(({ cells }) => cells.findIndex((cell) => cell !== "")), 100));
    this.ends = header ? endColumns(header, body) : [margin, margin + 1];
    const width = Math.max(isKonect(sample) ? 4 : margin + 3, body[0]?.cells.length ?? 0);
    const unnamed = Array.from({ length: width }, (_, at) => (at === margin + 2 ? "weight" : `column${at + 1}`));
    this.attributeNames = (header ?? unnamed).map((name, column) => (this.ends.includes(column) ? undefined : name));
    this.typeColumn = header?.findIndex((name) => name.toLowerCase() === "type") ?? -1;
    // The first comment of SNAP's and KONECT's files.
    const kind = /^[#%]\s*(directed|asym|bip)\b/i.exec(sample.preamble[0] ?? "")?.[1];
    this.isBipartite = kind === "bip";
    this.isDirected = kind !== undefined && !this.isBipartite;
    const names = body.flatMap(({ cells }) => this.ends.map((column) => cells[column] ?? ""));
    this.hasFloatIds = names.every((name) => /^\d+$/.test(name) || isWholeFloat(name));
    this.hasHashtags = body.some(({ cells }) => /^#\S/.test(cells[this.ends[1]] ?? ""));
  }

  readRow(line: Lines): void {
    if (isComment(line.text) && !(this.hasHashtags && /^#\S/.test(line.text))) return;
    const dictionary = dictionaryStart(line.text);
    const entries = dictionary < 0 ? undefined : line.text.slice(dictionary + 1);
    if (entries) line.text = line.text.slice(0, dictionary);
    const cells = tidied(line.cells(this.separator), this.separator);
    if (cells.length === 0 || this.header?.every((name, column) => cells[column] === name)) return;
    this.checkWidth(cells, line);
    const { builder, attributeNames } = this;
    const directed = this.typeColumn < 0 ? this.isDirected : /^directed$/i.test(cells[this.typeColumn]);
    const from = this.node(cells, 0, line);
    const to = this.node(cells, 1, line);
    builder.edge(from, to, directed, line.at);
    if (!entries) this.margins.see(line, cells, this.ends, from, to);
    for (let column = 0; column < cells.length; column++) {
      const name = attributeNames[column];
      if (name !== undefined) builder.attribute(name, cells[column], line.at);
    }
    if (!entries) return;
    for (const [, name, ...forms] of entries.matchAll(ENTRY)) builder.attribute(name, forms.join(""), line.at);
  }

  /** The counted nodes are numbered from 0, unless the edges show that they are from 1. */
  addIsolatedNodes({ nodes, at }: Counts): void {
    const isNamed = this.highestId < 0 && this.builder.edgeCount > 0;
    if (!isNamed) this.builder.nodes.addNumbered(this.highestId === nodes ? 1 : 0, nodes, at);
  }

  private checkWidth(cells: readonly string[], line: Lines): void {
    const { length } = this.attributeNames;
    const isRagged = !this.mayBeRagged && length > 3 && cells.length < length;
    if (cells.length <= length && !isRagged) return;
    const hint = this.separator === "," ? ", so put any value with a comma in quotation marks" : "";
    line.fail(`${quoted(line.text)} has ${cells.length} columns where the table has ${length}${hint}`);
  }

  private node(cells: readonly string[], side: 0 | 1, line: Lines): number {
    const cell = cells[this.ends[side]];
    if (!cell) line.fail(`an edge needs two nodes, but ${quoted(line.text)} lacks one`);
    const name = canonicalInteger(cell) === undefined ? this.nameOf(cell, line) : cell;
    if (this.counts) this.checkCounted(name, this.counts.nodes, line);
    const { nodes } = this.builder;
    const isNew = nodes.count;
    // KONECT numbers each side of a bipartite graph from 1.
    const node = nodes.add(this.isBipartite ? "LR"[side] + name : name, line.at);
    if (node === isNew) this.mangled.see(name, line);
    return node;
  }

  private nameOf(cell: string, line: Lines): string {
    if (mayHaveLostDigits(cell)) line.fail(`the node ${quoted(cell)} may have lost digits: write it in full`);
    const isFloat = this.hasFloatIds && isWholeFloat(cell) && !line.text.includes(`"${cell}"`);
    return isFloat ? String(Number(cell)) : plainName(cell);
  }

  private checkCounted(name: string, nodes: number, line: Lines): void {
    const id = canonicalInteger(name);
    if (id === undefined) return;
    this.lowestId = Math.min(this.lowestId, id);
    this.highestId = Math.max(this.highestId, id);
    if (id < 0 || id > nodes || this.highestId - this.lowestId >= nodes) {
      line.fail(`the node ${id} is not among the ${nodes} that the file announces`);
    }
  }
}
