import { FILE_LIMITS } from "../input/limits.js";
import { quoted, type Source } from "../input/source.js";
import { type GraphBuilder, SECOND_GRAPH } from "./builder.js";
import { DotTokens } from "./dot-tokens.js";

export function readDot(source: Source, builder: GraphBuilder): void {
  new DotReader(source, builder).readFile();
}

type Attributes = [name: string, value: string, at: number][];

/** A graph or subgraph. One with a name can be opened again, and keeps what it had. */
class Scope {
  readonly nodes = new Set<number>();
  readonly edgeDefaults = new Map<string, Attributes[number]>();
  readonly subgraphs = new Map<string, Scope>();
}

class DotReader {
  private readonly source: Source;
  private readonly builder: GraphBuilder;
  private readonly tokens: DotTokens;
  /** Outermost first. */
  private readonly scopes: Scope[] = [];
  /** In a strict graph, each edge by its ends: to state one again only changes its attributes. */
  private strictEdges: Map<number, number> | undefined;

  constructor(source: Source, builder: GraphBuilder) {
    this.source = source;
    this.builder = builder;
    this.tokens = new DotTokens(source);
  }

  readFile(): void {
    const { tokens } = this;
    if (tokens.take("strict")) this.strictEdges = new Map();
    if (!tokens.take("digraph")) tokens.expect("graph");
    tokens.take("id");
    this.body(new Scope());
    tokens.take(";");
    if (/^(?:strict|(?:di)?graph)$/.test(tokens.kind)) this.source.fail(tokens.at, SECOND_GRAPH);
    if (tokens.kind !== "end") this.source.fail(tokens.at, `${quoted(tokens.value)} stands after the end of the graph`);
  }

  private body(scope: Scope): void {
    const { tokens } = this;
    const { at } = tokens;
    tokens.expect("{");
    this.source.checkNesting(this.scopes.push(scope), at);
    while (!tokens.take("}")) {
      if (tokens.kind === "end") this.source.fail(at, 'a "{" is never closed');
      if (!tokens.take(";")) this.statement(scope);
    }
    this.scopes.pop();
  }

  private statement(scope: Scope): void {
    const { tokens } = this;
    const { at, value } = tokens;
    if (tokens.take("edge")) {
      for (const attribute of this.attributes()) scope.edgeDefaults.set(attribute[0], attribute);
    } else if (tokens.take("node") || tokens.take("graph")) {
      this.attributes();
    } else if (!tokens.take("id")) {
      this.chain(this.subgraph(scope), scope);
    } else if (tokens.take("=")) {
      tokens.expect("id");
    } else {
      this.chain(this.nodeList(value, at), scope);
    }
  }

  /** The rest of `a -- b -- {c d} [weight=2]`, which joins every node of one part to every node of the next. */
  private chain(first: Iterable<number>, scope: Scope): void {
    const { tokens, builder } = this;
    const parts = [first];
    const { kind, at } = tokens;
    while (tokens.take("--") || tokens.take("->")) {
      const { value } = tokens;
      parts.push(tokens.take("id") ? this.nodeList(value, at) : this.subgraph(scope));
    }
    const attributes = this.attributes();
    if (parts.length === 1) return;
    // Later values replace earlier ones, so the defaults go first.
    const defaults = this.scopes.filter(({ edgeDefaults }) => edgeDefaults.size > 0);
    const all =
      defaults.length === 0
        ? attributes
        : [...defaults.flatMap((each) => [...each.edgeDefaults.values()]), ...attributes];
    for (let part = 1; part < parts.length; part++) {
      const [tails, heads] = [[...parts[part - 1]], [...parts[part]]];
      builder.checkRoom(tails.length * heads.length, at);
      for (const tail of tails) {
        for (const head of heads) {
          const known = this.restated(tail, head, kind === "->");
          if (known === undefined) builder.edge(tail, head, kind === "->", at);
          for (const [name, value, valueAt] of known === undefined ? all : attributes)
            builder.attribute(name, value, valueAt, known);
        }
      }
    }
  }

  /** The edge that a strict graph already has between these nodes. Otherwise notes that the next edge is theirs. */
  private restated(tail: number, head: number, directed: boolean): number | undefined {
    if (!this.strictEdges) return undefined;
    const key = directed || tail < head ? tail * FILE_LIMITS.nodes + head : head * FILE_LIMITS.nodes + tail;
    const known = this.strictEdges.get(key);
    if (known === undefined) this.strictEdges.set(key, this.builder.edgeCount);
    return known;
  }

  private subgraph(parent: Scope): Set<number> {
    const { tokens } = this;
    if (tokens.kind !== "subgraph" && tokens.kind !== "{") tokens.expect("id");
    const name = tokens.take("subgraph") && tokens.kind === "id" ? tokens.expect("id") : undefined;
    const scope = (name !== undefined && parent.subgraphs.get(name)) || new Scope();
    if (name !== undefined) parent.subgraphs.set(name, scope);
    if (name === undefined || tokens.kind === "{") this.body(scope);
    return scope.nodes;
  }

  /** `a:port:compass, b`, from just after the first name. */
  private nodeList(first: string, at: number): number[] {
    const { tokens, scopes } = this;
    const nodes: number[] = [];
    for (let name = first; ; name = tokens.expect("id")) {
      const node = this.builder.nodes.add(name, at);
      nodes.push(node);
      for (let depth = scopes.length - 1; depth > 0 && !scopes[depth].nodes.has(node); depth--) {
        scopes[depth].nodes.add(node);
      }
      while (tokens.take(":")) tokens.expect("id");
      if (!tokens.take(",")) return nodes;
    }
  }

  private attributes(): Attributes {
    const { tokens } = this;
    const attributes: Attributes = [];
    while (tokens.take("[")) {
      while (!tokens.take("]")) {
        const { at } = tokens;
        const name = tokens.expect("id");
        const value = tokens.take("=") ? tokens.expect("id") : "true";
        // What is left of weight=0,5 once the comma has parted it.
        if (/^\d/.test(name)) this.source.fail(at, `${quoted(name)} is not an attribute: write decimals with a point`);
        attributes.push([name, value, at]);
        if (!tokens.take(",")) tokens.take(";");
      }
    }
    return attributes;
  }
}
