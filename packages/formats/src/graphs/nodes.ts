import { demand } from "ringleader/internal/core";
import { FILE_LIMITS } from "../input/limits.js";
import { LOST_LETTER, quoted, type Source } from "../input/source.js";

/** Ids that only count the nodes, as `7`, `7.0`, `n7` and `n2::n7` do, and so say less than a label. */
const SERIAL = /^(?:n|v|node)?_?-?\d+(?:\.0|::n[\d:n]+)?$/i;
const DENSE_IDS = 2 ** 24;

/** Numbers the nodes of a file from 0, in order of appearance. */
export class Nodes {
  /** Whether each node must be declared, and only once. Otherwise an edge adds its ends, as in NetworkX. */
  isStrict = false;
  private hasDeclaredEnd = false;
  /** An id that is an integer, written canonically, is kept as a number. */
  readonly ids: (string | number)[] = [];
  /** Where each node first appears. */
  readonly offsets: number[] = [];
  private readonly source: Source;
  private readonly byId = new Map<string | number, number>();
  /** Index + 1 by id, for small integers: several times quicker than the map. */
  private byDenseId = new Int32Array(1024);
  private readonly labels = new Map<number, string>();
  /** Where each node that is yet to be declared was first mentioned. */
  private readonly undeclared = new Map<number, number>();

  constructor(source: Source) {
    this.source = source;
  }

  get count(): number {
    return this.ids.length;
  }

  /** The index of the node with this id, which is added if it is new. */
  add(written: string | number, at: number): number {
    const id = typeof written === "string" ? idOf(written) : written;
    const dense = typeof id === "number" && id >= 0 && id < DENSE_IDS;
    if (dense && id >= this.byDenseId.length) {
      const grown = new Int32Array(2 * id);
      grown.set(this.byDenseId);
      this.byDenseId = grown;
    }
    const known = dense ? this.byDenseId[id] - 1 : (this.byId.get(id) ?? -1);
    if (known >= 0) return known;
    this.checkCount(this.count + 1, at);
    if (typeof id === "string" && id.includes(LOST_LETTER)) {
      this.source.fail(at, `the name ${quoted(id)} has lost a letter`);
    }
    if (dense) this.byDenseId[id] = this.count + 1;
    else this.byId.set(id, this.count);
    this.offsets.push(at);
    return this.ids.push(id) - 1;
  }

  has(written: string): boolean {
    const id = idOf(written);
    return (typeof id === "number" && this.byDenseId[id] > 0) || this.byId.has(id);
  }

  /** Adds `count` nodes with the ids from `first` up. */
  addNumbered(first: number, count: number, at: number): void {
    this.checkCount(count, at);
    for (let id = first; id < first + count; id++) this.add(id, at);
  }

  /** For formats that list their nodes, before or after the edges that `mention` them. */
  declare(id: string, at: number): number {
    const next = this.count;
    const node = this.add(id, at);
    if (this.undeclared.delete(node)) this.hasDeclaredEnd = true;
    else if (node !== next && this.isStrict) this.source.fail(at, `a second node has the id ${quoted(id)}`);
    return node;
  }

  mention(id: string, at: number): number {
    const next = this.count;
    const node = this.add(id, at);
    if (node === next) this.undeclared.set(node, at);
    else this.hasDeclaredEnd ||= !this.undeclared.has(node);
    return node;
  }

  label(node: number, label: string): void {
    const text = label.trim();
    if (text !== "" && !text.includes(LOST_LETTER)) this.labels.set(node, text);
  }

  /** There are no names where they would only repeat the ids. */
  finish(): { ids: ArrayLike<number>; names: string[] | undefined } {
    demand(this.count > 0, `There is no node in ${this.source.name}.`);
    // Where no edge meets a declared node, the edges call the nodes by something other than their ids.
    const isMismatched = this.undeclared.size < this.count && (this.isStrict || !this.hasDeclaredEnd);
    for (const [node, at] of isMismatched ? this.undeclared : []) {
      this.source.fail(at, `an edge ends at ${quoted(String(this.ids[node]))}, which is not among the nodes`);
    }
    if (this.undeclared.size > 0 && this.undeclared.size < this.count) this.checkNoneIsMistyped();
    const names = this.namesFromLabels();
    if (this.ids.every((id) => typeof id === "number")) return { ids: this.ids, names };
    return { ids: this.ids.map((_, node) => node + 1), names: names ?? this.ids.map(String) };
  }

  private checkNoneIsMistyped(): void {
    const loosely = (id: string | number): string => String(id).normalize("NFKC").trim().toLowerCase();
    const declared = new Map(this.ids.filter((_, node) => !this.undeclared.has(node)).map((id) => [loosely(id), id]));
    for (const [node, at] of this.undeclared) {
      const meant = declared.get(loosely(this.ids[node]));
      if (meant === undefined) continue;
      const [end, listed] = [this.ids[node], meant].map((id) => quoted(String(id)));
      this.source.fail(at, `an edge ends at ${end}, which may be the node ${listed}: write them alike, or list both`);
    }
  }

  private namesFromLabels(): string[] | undefined {
    if (this.labels.size < this.count || !this.ids.every((id) => SERIAL.test(String(id)))) return undefined;
    const names = this.ids.map((_, node) => this.labels.get(node) ?? "");
    const saysMore = names.some((name, node) => name !== String(this.ids[node]));
    return saysMore && new Set(names).size === this.count ? names : undefined;
  }

  private checkCount(count: number, at: number): void {
    if (count > FILE_LIMITS.nodes) this.source.fail(at, `there are more nodes than the limit of ${FILE_LIMITS.nodes}`);
  }
}

/** An accent may be typed as part of its letter or after it. */
function idOf(written: string): string | number {
  return canonicalInteger(written) ?? (/[\u0300-\uffff]/.test(written) ? written.normalize() : written);
}

/** The value of `7` or `-7`, but not of `07`, `7.0` or an integer too large to be exact. */
export function canonicalInteger(text: string): number | undefined {
  const start = text.charCodeAt(0) === 45 ? 1 : 0;
  if (text.length === start || (text.charCodeAt(start) === 48 && text.length > 1)) return undefined;
  let value = 0;
  for (let at = start; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  if (value > Number.MAX_SAFE_INTEGER) return undefined;
  return start === 1 ? -value : value;
}
