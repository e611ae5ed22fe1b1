import { withRoom } from "../../model/index.js";

/** A growing list of 32-bit integers. */
export class Numbers {
  items: Int32Array = new Int32Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = value;
  }
}

enum Page {
  bits = 16,
  rows = 1 << bits,
}

/** Rows of numbers, in pages so that growing copies little. They take 16 bits each until one needs more. */
class Rows {
  size = 0;
  pages: (Uint16Array | Int32Array)[] = [];
  private held = 0;
  private isWide = false;

  constructor(readonly width: number) {}

  get bytes(): number {
    return this.held * (this.isWide ? 4 : 2);
  }

  push(row: Int32Array): void {
    const { width, size } = this;
    const start = (size & (Page.rows - 1)) * width;
    let page = this.pages[size >> Page.bits];
    if (page === undefined || start === page.length) page = this.makeRoom(page);
    let bits = 0;
    for (let at = 0; at < width; at++) bits |= page[start + at] = row[at];
    if (this.isWide || bits >>> 16 === 0) this.size++;
    else {
      this.isWide = true;
      this.pages = this.pages.map((each) => Int32Array.from(each));
      this.push(row);
    }
  }

  read(number: number, into: Int32Array): Int32Array {
    const { width } = this;
    const page = this.pages[number >> Page.bits] as Int32Array;
    for (let at = 0, start = (number & (Page.rows - 1)) * width; at < width; at++) into[at] = page[start + at];
    return into;
  }

  firstOf(number: number): number {
    return (this.pages[number >> Page.bits] as Int32Array)[(number & (Page.rows - 1)) * this.width];
  }

  equals(number: number, row: Int32Array): boolean {
    const { width } = this;
    const page = this.pages[number >> Page.bits] as Int32Array;
    for (let at = 0, start = (number & (Page.rows - 1)) * width; at < width; at++)
      if (page[start + at] !== row[at]) return false;
    return true;
  }

  /** The first page starts small, since most searches are. */
  private makeRoom(full: Uint16Array | Int32Array | undefined): Uint16Array | Int32Array {
    const length = full ? 4 * full.length : this.width * (this.size === 0 ? 64 : Page.rows);
    const page = this.isWide ? new Int32Array(length) : new Uint16Array(length);
    if (full) page.set(full);
    this.held += length - (full?.length ?? 0);
    this.pages[this.size >> Page.bits] = page;
    return page;
  }
}

/** The slots of a larger table could not be numbered in 31 bits. */
export const MOST_STATES = 0.7 * 2 ** 30;

/** States to be added, one after another in `rows`, and for each whether it turned out to be new. */
export interface LookUps {
  readonly count: number;
  readonly rows: Int32Array;
  readonly hashes: Int32Array;
  readonly isNew: Uint8Array;
}

/** A store, as it goes from one thread to another. */
export interface StoreParts {
  /** Cloning keeps its fields, but not its class. */
  readonly rows: Rows;
  readonly slots: Int32Array;
}

/** So many states are looked up together, since each look-up waits for memory. */
const AT_ONCE = 128;

/** Numbers states in the order found. The hash only says where to look: states are compared whole. */
export class Store {
  private readonly rows: Rows;
  /** One more than a state's number, under the bits of its hash that do not pick the slot; 0 where free. */
  private slots: Int32Array = new Int32Array(256);

  private readonly row: Int32Array;

  /** Keeps the optimiser from leaving out the reads of `fetch`. */
  fetched = 0;

  constructor(private readonly width: number) {
    this.rows = new Rows(width);
    this.row = new Int32Array(width);
  }

  static from({ rows, slots }: StoreParts): Store {
    const store = new Store(rows.width);
    Object.assign(store.rows, rows);
    store.slots = slots;
    return store;
  }

  get parts(): StoreParts {
    return { rows: this.rows, slots: this.slots };
  }

  get size(): number {
    return this.rows.size;
  }

  get bytes(): number {
    return this.rows.bytes + this.slots.byteLength;
  }

  at(state: number): Int32Array {
    return this.read(state, new Int32Array(this.width));
  }

  /** As `at`, with nothing allocated. */
  read(state: number, into: Int32Array): Int32Array {
    return this.rows.read(state, into);
  }

  /** -1 if it is not there. */
  find(state: Int32Array): number {
    return (this.slots[this.slotOf(state, hashOf(state))] & (this.slots.length - 1)) - 1;
  }

  /** The state's number, which is the old `size` if it is new. */
  add(state: Int32Array, hash: number = hashOf(state)): number {
    const { slots, rows } = this;
    const mask = slots.length - 1;
    const slot = this.slotOf(state, hash);
    if (slots[slot] !== 0) return (slots[slot] & mask) - 1;
    rows.push(state);
    slots[slot] = (hash & ~mask) | rows.size;
    if (rows.size > mask - (mask >> 2)) this.spread();
    return rows.size - 1;
  }

  addAll({ count, rows, hashes, isNew }: LookUps): void {
    for (let first = 0; first < count; first += AT_ONCE) {
      const end = Math.min(first + AT_ONCE, count);
      this.fetch(hashes, first, end);
      for (let at = first; at < end; at++) {
        const known = this.rows.size;
        isNew[at] = this.add(rowAt(rows, at, this.row), hashes[at]) === known ? 1 : 0;
      }
    }
  }

  /** Reads the slots of some hashes, and then the rows that they may be, so that the processor waits for many at once. */
  private fetch(hashes: Int32Array, first: number, end: number): void {
    const { slots, rows } = this;
    const mask = slots.length - 1;
    let sum = 0;
    for (let at = first; at < end; at++) sum ^= slots[hashes[at] & mask];
    for (let at = first; at < end; at++) {
      const held = slots[hashes[at] & mask];
      if (held !== 0 && ((held ^ hashes[at]) & ~mask) === 0) sum ^= rows.firstOf((held & mask) - 1);
    }
    this.fetched = sum;
  }

  private slotOf(state: Int32Array, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const held = slots[slot];
      if (held === 0 || (((held ^ hash) & ~mask) === 0 && this.rows.equals((held & mask) - 1, state))) return slot;
    }
  }

  private spread(): void {
    const slots = new Int32Array((this.slots.length < 2 ** 24 ? 4 : 2) * this.slots.length);
    const mask = slots.length - 1;
    const row = new Int32Array(this.width);
    // Hashing a batch first lets the processor wait for many slots at once.
    const hashes = new Int32Array(1024);
    for (let first = 0; first < this.size; first += hashes.length) {
      const count = Math.min(hashes.length, this.size - first);
      for (let at = 0; at < count; at++) hashes[at] = hashOf(this.rows.read(first + at, row));
      for (let at = 0; at < count; at++) {
        let slot = hashes[at] & mask;
        while (slots[slot] !== 0) slot = (slot + 1) & mask;
        slots[slot] = (hashes[at] & ~mask) | (first + at + 1);
      }
    }
    this.slots = slots;
  }
}

/** Of rows that lie one after another. */
export function rowAt(rows: Int32Array, number: number, into: Int32Array): Int32Array {
  const { length } = into;
  for (let at = 0, start = number * length; at < length; at++) into[at] = rows[start + at];
  return into;
}

export function hashOf(state: Int32Array): number {
  let hash = 0;
  for (let at = 0; at < state.length; at++) hash = Math.imul(((hash << 13) | (hash >>> 19)) ^ state[at], 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return hash ^ (hash >>> 16);
}
