/** A record is these words, then the message's fields. An enum, since the bundler inlines those and not constants. */
export enum Word {
  to,
  port,
  shape,
  depth,
  fields,
  /** The length of the longest record. */
  most = fields + 128,
}

/** Messages packed into words, oldest first. Fields that do not fit in words wait in `boxes`. */
export class Queue {
  words: Int32Array = new Int32Array(8 * Word.most);
  head = 0;
  tail = 0;
  /** How many boxes have been put in. */
  boxTail = 0;
  private boxes: unknown[] = [undefined];
  private capacity = this.words.length | 0;
  private boxHead = 0;

  putBox(box: unknown): void {
    this.boxes[this.boxTail++] = box;
  }

  /** Empties a queue from which nothing has been taken, and gives its boxes. */
  clear(): unknown[] {
    const boxes = this.boxes.slice(0, this.boxTail);
    this.tail = this.boxTail = 0;
    return boxes;
  }

  takeBox(): unknown {
    const box = this.boxes[this.boxHead];
    this.boxes[this.boxHead++] = undefined;
    return box;
  }

  /** Makes the record at that word the head, with its first box. */
  turnTo(word: number, box: number): void {
    this.head = word;
    this.boxHead = box;
  }

  /** Gives `other` the first so many words and boxes in place of its own. None may have been taken. */
  moveFront(other: Queue, wordCount: number, boxCount: number): void {
    const { words, tail, boxes, boxTail, capacity } = this;
    this.words = other.words;
    this.capacity = other.capacity;
    this.tail = 0;
    other.words = words;
    other.capacity = capacity;
    other.tail = wordCount;
    this.boxes = other.boxes;
    other.boxes = boxes;
    this.boxTail = 0;
    for (let box = boxCount; box < boxTail; box++) this.putBox(boxes[box]);
    if (tail > wordCount) this.roomFor(tail - wordCount).set(words.subarray(wordCount, tail));
    this.tail = tail - wordCount;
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
    const { boxes, boxHead, boxTail } = this;
    if (boxHead > 0) {
      this.boxHead = this.boxTail = 0;
      for (let box = boxHead; box < boxTail; box++) {
        this.putBox(boxes[box]);
        boxes[box] = undefined;
      }
    }
    this.head -= first;
    this.tail = live;
    this.capacity = this.words.length | 0;
    return this.words;
  }
}
