/** Numbers below a bound, which come out in order at a cost that follows their count and not the bound. */
export class SortedSet {
  /** A bit for each number, then a bit for each word of the level before that is not 0, and so on up to one word. */
  private readonly levels: Int32Array[] = [];

  constructor(bound: number) {
    let words = bound;
    do {
      words = (words >>> 5) + 1;
      this.levels.push(new Int32Array(words));
    } while (words > 1);
  }

  add(number: number): void {
    const { levels } = this;
    for (let level = 0, at = number; level < levels.length; level++, at >>= 5) {
      const before = levels[level][at >> 5];
      levels[level][at >> 5] = before | (1 << at);
      if (before !== 0) return;
    }
  }

  /** Empties the set into the start of `list`, ascending, and returns how many it held. */
  moveTo(list: Int32Array): number {
    return this.moveWord(this.levels.length - 1, 0, list, 0);
  }

  private moveWord(level: number, word: number, list: Int32Array, from: number): number {
    let count = from;
    let bits = this.levels[level][word];
    this.levels[level][word] = 0;
    for (; bits !== 0; bits &= (bits - 1) | 0) {
      const number = (word << 5) + 31 - Math.clz32(bits & ((~bits + 1) | 0));
      if (level > 0) count = this.moveWord(level - 1, number, list, count);
      else list[count++] = number;
    }
    return count;
  }
}
