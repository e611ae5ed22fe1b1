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

  /** The row is in `numbers`, from `first` on. */
  push(numbers: Int32Array, first: number): void {
    const { width, size } = this;
    const start = (size & (Page.rows - 1)) * width;
    let page = this.pages[size >> Page.bits];
    if (page === undefined || start === page.length) page = this.makeRoom(page);
    let bits = 0;
    for (let at = 0; at < width; at++) bits |= page[start + at] = numbers[first + at];
    if (this.isWide || bits >>> 16 === 0) this.size++;
    else {
      this.isWide = true;
      this.pages = this.pages.map((each) => Int32Array.from(each));
      this.push(numbers, first);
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

  equals(number: number, numbers: Int32Array, first: number): boolean {
    const { width } = this;
    const page = this.pages[number >> Page.bits] as Int32Array;
    for (let at = 0, start = (number & (Page.rows - 1)) * width; at < width; at++)
      if (page[start + at] !== numbers[first + at]) return false;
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

  private readonly hashes = new Int32Array(AT_ONCE);

  /** Keeps the optimiser from leaving out the reads of `fetch`. */
  fetched = 0;

  constructor(private readonly width: number) {
    this.rows = new Rows(width);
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
    return (this.slots[this.slotOf(state, 0, hashOf(state, 0, this.width))] & (this.slots.length - 1)) - 1;
  }

  /** The state's number, which is the old `size` if it is new. */
  add(state: Int32Array): number {
    return this.addAt(state, 0, hashOf(state, 0, this.width));
  }

  addAll({ count, rows, isNew }: LookUps): void {
    const { width, hashes } = this;
    for (let first = 0; first < count; first += AT_ONCE) {
      const some = Math.min(AT_ONCE, count - first);
      for (let at = 0; at < some; at++) hashes[at] = hashOf(rows, (first + at) * width, width);
      this.fetch(some);
      for (let at = 0; at < some; at++) {
        const known = this.rows.size;
        isNew[first + at] = this.addAt(rows, (first + at) * width, hashes[at]) === known ? 1 : 0;
      }
    }
  }

  private addAt(numbers: Int32Array, first: number, hash: number): number {
    const { slots, rows } = this;
    const mask = slots.length - 1;
    const slot = this.slotOf(numbers, first, hash);
    if (slots[slot] !== 0) return (slots[slot] & mask) - 1;
    rows.push(numbers, first);
    slots[slot] = (hash & ~mask) | rows.size;
    if (rows.size > mask - (mask >> 2)) this.spread();
    return rows.size - 1;
  }

  /** Reads the slots of some hashes, and then the rows that they may be, so that the processor waits for many at once. */
  private fetch(count: number): void {
    const { slots, rows, hashes } = this;
    const mask = slots.length - 1;
    let sum = this.fetchSlots(hashes, count);
    for (let at = 0; at < count; at++) {
      const held = slots[hashes[at] & mask];
      if (held !== 0 && ((held ^ hashes[at]) & ~mask) === 0) sum ^= rows.firstOf((held & mask) - 1);
    }
    this.fetched = sum;
  }

  private fetchSlots(hashes: Int32Array, count: number): number {
    const { slots } = this;
    let sum = 0;
    for (let at = 0; at < count; at++) sum ^= slots[hashes[at] & (slots.length - 1)];
    this.fetched = sum;
    return sum;
  }

  private slotOf(numbers: Int32Array, first: number, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const held = slots[slot];
      if (held === 0 || (((held ^ hash) & ~mask) === 0 && this.rows.equals((held & mask) - 1, numbers, first)))
        return slot;
    }
  }

  private spread(): void {
    const { rows, width, size } = this;
    this.slots = new Int32Array((this.slots.length < 2 ** 24 ? 4 : 2) * this.slots.length);
    const row = new Int32Array(width);
    // Not the store's, which `addAll` may be in the midst of.
    const hashes = new Int32Array(AT_ONCE);
    for (let first = 0; first < size; first += AT_ONCE) {
      const some = Math.min(AT_ONCE, size - first);
      for (let at = 0; at < some; at++) hashes[at] = hashOf(rows.read(first + at, row), 0, width);
      this.placeAgain(hashes, first, some);
    }
  }

  private placeAgain(hashes: Int32Array, first: number, count: number): void {
    const { slots } = this;
    const mask = slots.length - 1;
    this.fetchSlots(hashes, count);
    for (let at = 0; at < count; at++) {
      let slot = hashes[at] & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (hashes[at] & ~mask) | (first + at + 1);
    }
  }
}

/** Of rows that lie one after another. */
export function rowAt(rows: Int32Array, number: number, into: Int32Array): Int32Array {
  const { length } = into;
  for (let at = 0, start = number * length; at < length; at++) into[at] = rows[start + at];
  return into;
}

function hashOf(numbers: Int32Array, first: number, width: number): number {
  let hash = 0;
  for (let at = first; at < first + width; at++)
    hash = Math.imul(((hash << 13) | (hash >>> 19)) ^ numbers[at], 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return hash ^ (hash >>> 16);
}
