import { quoted, type Source } from "../input/source.js";
import { type GraphBuilder, SECOND_GRAPH } from "./builder.js";

export function readGml(source: Source, builder: GraphBuilder): void {
  // NetworkX and igraph are strict about this format alone.
  builder.nodes.isStrict = true;
  new GmlReader(source, builder).readFile();
}

const WORD = /[^\s[\]"]+/y;
const BLANK = /\s+|#.*/y;
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", quot: '"', apos: "'", lt: "<", gt: ">" };

/** Called for each key of a list. For a nested list, `value` is undefined and the visitor must read the list. */
type Visitor = (key: string, value: string | undefined, at: number) => void;

/** GML is a list of keys and values, where a value is a number, a string or another list in brackets. */
class GmlReader {
  private readonly source: Source;
  private readonly builder: GraphBuilder;
  private at = 0;
  private depth = 0;
  private directed = false;

  constructor(source: Source, builder: GraphBuilder) {
    this.source = source;
    this.builder = builder;
  }

  readFile(): void {
    let graphs = 0;
    this.list((key, value, at) => {
      if (value !== undefined) return;
      if (key.toLowerCase() !== "graph") this.skipList();
      else if (graphs++ > 0) this.source.fail(at, SECOND_GRAPH);
      else this.graph();
    });
  }

  private graph(): void {
    this.list((written, value, at) => {
      const key = written.toLowerCase();
      if (value !== undefined) this.directed ||= key === "directed" && value === "1";
      else if (key === "node") this.node(at);
      else if (key === "edge") this.edge(at);
      else this.skipList();
    });
  }

  private node(at: number): void {
    const fields: { id?: string; label?: string; name?: string } = {};
    this.list((key, value) => {
      if (value === undefined) this.skipList();
      else if (key === "id" || key === "label" || key === "name") fields[key] ??= value;
    });
    const { nodes } = this.builder;
    const id = fields.id ?? fields.label ?? this.source.fail(at, 'the node has no "id"');
    nodes.label(nodes.declare(id, at), fields.label ?? fields.name ?? "");
  }

  private edge(at: number): void {
    const ends: { source?: string; target?: string } = {};
    const attributes: [string, string, number][] = [];
    let directed = this.directed;
    this.list((key, value, keyAt) => {
      if (value === undefined) this.skipList();
      else if (key === "source" || key === "target") ends[key] ??= value;
      else if (key === "directed") directed = value === "1";
      else attributes.push([key, value, keyAt]);
    });
    const { builder, source } = this;
    const from = builder.nodes.mention(ends.source ?? source.fail(at, 'the edge has no "source"'), at);
    const to = builder.nodes.mention(ends.target ?? source.fail(at, 'the edge has no "target"'), at);
    builder.edge(from, to, directed, at);
    for (const [key, value, keyAt] of attributes) builder.attribute(key, value, keyAt);
  }

  private skipList(): void {
    this.list((_key, value) => {
      if (value === undefined) this.skipList();
    });
  }

  /** Reads up to and including the closing bracket, or at the top to the end of the file. */
  private list(visit: Visitor): void {
    const opened = this.at;
    const isTop = this.depth === 0;
    this.source.checkNesting(this.depth++, opened);
    for (let next = this.peek(); next !== (isTop ? "" : "]"); next = this.peek()) {
      if (next === "") this.source.fail(opened, 'a "[" is never closed');
      const at = this.at;
      const key = this.word();
      if (key === undefined || /^[\d.+-]+$/.test(key))
        this.source.fail(at, `a key should stand at ${quoted(key ?? next)}`);
      visit(key, this.value(key, at), at);
    }
    this.at++;
    this.depth--;
  }

  private value(key: string, at: number): string | undefined {
    const next = this.peek();
    if (next === '"') return this.string();
    if (next !== "[") return this.word() ?? this.source.fail(at, `the key ${quoted(key)} has no value`);
    this.at++;
    return undefined;
  }

  private string(): string {
    const close = this.source.text.indexOf('"', this.at + 1);
    if (close < 0) this.source.fail(this.at, "a quotation mark is never closed");
    const text = this.source.text.slice(this.at + 1, close);
    this.at = close + 1;
    return text.includes("&")
      ? text.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(amp|quot|apos|lt|gt));/gi, character)
      : text;
  }

  private word(): string | undefined {
    const start = this.at;
    WORD.lastIndex = start;
    if (!WORD.test(this.source.text)) return undefined;
    this.at = WORD.lastIndex;
    return this.source.text.slice(start, this.at);
  }

  /** The next character after spaces and comments, or "" at the end. */
  private peek(): string {
    BLANK.lastIndex = this.at;
    while (BLANK.test(this.source.text)) this.at = BLANK.lastIndex;
    return this.source.text.charAt(this.at);
  }
}

function character(_entity: string, code: string | undefined, name: string): string {
  return code === undefined ? ENTITIES[name.toLowerCase()] : String.fromCodePoint(Number(`0${code}`));
}
