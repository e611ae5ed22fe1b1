/** A record is these words, then the message's fields. An enum, since the bundler inlines those and not constants. */
export enum Word {
  to,
  port,
  shape,
  depth,
  fields,
  /** The length of the longest record. */
  most = fields + 64,
}

/** Messages packed into words, oldest first. Fields that are no number or boolean wait in `boxes`. */
export class Queue {
  words: Int32Array = new Int32Array(1024);
  head = 0;
  tail = 0;
  boxes: unknown[] = [];
  private capacity = this.words.length | 0;
  private boxHead = 0;

  takeBox(): unknown {
    const box = this.boxes[this.boxHead++];
    if (this.boxHead > 256 && 2 * this.boxHead > this.boxes.length) {
      this.boxes = this.boxes.slice(this.boxHead);
      this.boxHead = 0;
    }
    return box;
  }

  /** The words, with at least `size` free at the tail. */
  roomFor(size: number): Int32Array {
    return this.tail > this.capacity - size ? this.makeRoom(size) : this.words;
  }

  private makeRoom(size: number): Int32Array {
    // The record last taken stays, for a handler that sends it on.
    const first = Math.max(0, this.head - Word.most);
    const live = this.tail - first;
    // Growing when a quarter full keeps the copying to a third of the writing.
    if (4 * (live + size) > this.words.length) {
      const larger = new Int32Array(Math.max(2 * this.words.length, 2 * (live + size)));
      larger.set(this.words.subarray(first, this.tail));
      this.words = larger;
    } else this.words.copyWithin(0, first, this.tail);
    this.head -= first;
    this.tail = live;
    this.capacity = this.words.length | 0;
    return this.words;
  }
}
