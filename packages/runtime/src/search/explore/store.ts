import { mix, withRoom } from "../../model/index.js";

/** A growing list of 32-bit integers. */
export class Numbers {
  items: Int32Array = new Int32Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = value;
  }
}

/** Numbers states in the order found. The hash only says where to look: states are compared whole. */
export class Store {
  size = 0;
  private readonly words = new Numbers();
  private readonly hashes = new Numbers();
  /** One more than a state's number; 0 where free. */
  private slots = new Int32Array(256);

  constructor(private readonly width: number) {}

  get bytes(): number {
    return 4 * (this.words.items.length + this.hashes.items.length + this.slots.length);
  }

  at(state: number): Int32Array {
    return this.words.items.subarray(state * this.width, (state + 1) * this.width);
  }

  /** As `at`, with nothing allocated. */
  read(state: number, into: Int32Array): Int32Array {
    for (let at = 0; at < this.width; at++) into[at] = this.words.items[state * this.width + at];
    return into;
  }

  /** -1 if it is not there. */
  find(state: Int32Array): number {
    return this.slots[this.slotOf(state, hashOf(state))] - 1;
  }

  /** The state's number, which is the old `size` if it is new. */
  add(state: Int32Array): number {
    const hash = hashOf(state);
    const slot = this.slotOf(state, hash);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    for (let at = 0; at < state.length; at++) this.words.push(state[at]);
    this.hashes.push(hash);
    this.slots[slot] = ++this.size;
    if (2 * this.size > this.slots.length) this.spread();
    return this.size - 1;
  }

  private slotOf(state: Int32Array, hash: number): number {
    const { slots, width } = this;
    const words = this.words.items;
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const held = slots[slot] - 1;
      if (held < 0) return slot;
      if (this.hashes.items[held] !== hash) continue;
      let same = 0;
      while (same < width && words[held * width + same] === state[same]) same++;
      if (same === width) return slot;
    }
  }

  private spread(): void {
    const slots = new Int32Array(4 * this.slots.length);
    for (let state = 0; state < this.size; state++) {
      let slot = this.hashes.items[state] & (slots.length - 1);
      while (slots[slot] > 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = state + 1;
    }
    this.slots = slots;
  }
}

function hashOf(state: Int32Array): number {
  let hash = 0;
  for (let at = 0; at < state.length; at++) hash = mix(hash, state[at]);
  return hash;
}
