/** A record is these words, then the message's fields. */
export const TO = 0;
export const PORT = 1;
export const SHAPE = 2;
export const DEPTH = 3;
export const HEADER_WORDS = 4;

/** Messages packed into words, oldest first. Fields that are no number or boolean wait in `boxes`. */
export class Queue {
  words: Int32Array = new Int32Array(256);
  head = 0;
  tail = 0;
  boxes: unknown[] = [];
  private boxHead = 0;

  /** Adds `size` words at the tail, and returns where they begin. */
  reserve(size: number): number {
    if (this.tail + size > this.words.length) this.makeRoom(size);
    const at = this.tail;
    this.tail = at + size;
    return at;
  }

  takeBox(): unknown {
    const box = this.boxes[this.boxHead++];
    if (this.boxHead > 256 && 2 * this.boxHead > this.boxes.length) {
      this.boxes = this.boxes.slice(this.boxHead);
      this.boxHead = 0;
    }
    return box;
  }

  private makeRoom(size: number): void {
    const live = this.tail - this.head;
    // Growing when a quarter full keeps the copying to a third of the writing.
    if (4 * (live + size) > this.words.length) {
      const larger = new Int32Array(Math.max(2 * this.words.length, 2 * (live + size)));
      larger.set(this.words.subarray(this.head, this.tail));
      this.words = larger;
    } else this.words.copyWithin(0, this.head, this.tail);
    this.head = 0;
    this.tail = live;
  }
}
