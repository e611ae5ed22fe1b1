/** A number for each pair of numbers from 0. Unlike a `Map` in each cell, it is all in one place in memory. */
export class PairTable {
  /** Four words an entry: one more than the first number, the second, and the value. */
  private words = new Int32Array(4 * 64);
  private size = 0;

  /** -1 where there is none. */
  get(first: number, second: number): number {
    const at = this.placeOf(first, second);
    return this.words[at] === 0 ? -1 : this.words[at + 2];
  }

  /** For a pair that has none. */
  set(first: number, second: number, value: number): void {
    const { words } = this;
    const at = this.placeOf(first, second);
    words[at] = first + 1;
    words[at + 1] = second;
    words[at + 2] = value;
    if (8 * ++this.size <= words.length) return;
    this.words = new Int32Array(2 * words.length);
    this.size = 0;
    for (let old = 0; old < words.length; old += 4)
      if (words[old] !== 0) this.set(words[old] - 1, words[old + 1], words[old + 2]);
  }

  private placeOf(first: number, second: number): number {
    const { words } = this;
    const mask = words.length - 1;
    const hash = Math.imul(first + Math.imul(second, 0x85ebca6b), 0x9e3779b1);
    let at = ((hash ^ (hash >>> 15)) << 2) & mask;
    while (words[at] !== 0 && (words[at] !== first + 1 || words[at + 1] !== second)) at = (at + 4) & mask;
    return at;
  }
}
