import { copyValue, type Message, type Network, withRoom } from "../model/index.js";
import type { Codec } from "../wire/codec.js";
import { Queue, Word } from "../wire/queue.js";

/** A slot is these words, then the message's record, then where each of its boxes is kept. */
export enum Slot {
  /** A link's messages form a circle. */
  older,
  newer,
  link,
  sequence,
  flags,
  /** For the chooser. */
  mark,
  record,
  process = record,
  port,
  shape,
  /** Room for a record and its boxes, at the least. */
  leastRecord = 8,
}

export enum Flag {
  /** Delivered or dropped. */
  gone = 1,
  /** It is a duplicate, or has one. */
  duplicated = 2,
  /** The chooser has it in a queue, and will `free` it if it is gone by its turn. */
  queued = 4,
  /** The chooser is waiting for it to be the oldest. */
  blocked = 8,
}

/** The messages in flight on each link that ends in a block, oldest first. Each stays packed, and is known by its slot. */
export class Links {
  count = 0;
  words: Int32Array = new Int32Array(256);
  /** Lies on `words`, so that a message is read where it is kept. */
  private readonly reader = new Queue();
  /** No slot is 0. */
  private used = 1;
  /** By size, the first free slot. Each holds the next. */
  private readonly freeSlots = new Int32Array(Slot.record + 2 * Word.most);
  private readonly boxes: unknown[] = [];
  private readonly freeBoxes: number[] = [];
  /** For each link, its oldest message and how many it has had. */
  private readonly ends: Int32Array;

  constructor(
    private readonly network: Network,
    private readonly codec: Codec,
  ) {
    this.reader.words = this.words;
    this.ends = new Int32Array(2 * network.links);
  }

  /** Takes the record at the head of the inbox. Records must come in the order sent, which queues and ports both keep. */
  add(inbox: Queue): number {
    const { words: record, head } = inbox;
    const link = this.network.link(record[head], record[head + Word.port]);
    const oldest = this.ends[2 * link];
    const slot = this.store(inbox, link, this.ends[2 * link + 1]++, oldest && this.words[oldest + Slot.older]);
    if (oldest === 0) this.ends[2 * link] = slot;
    return slot;
  }

  /** The `placeOf` the link's next message. */
  nextPlace(link: number): number {
    return this.ends[2 * link + 1];
  }

  /** Counts a message that is delivered without being kept. */
  pass(link: number): void {
    this.ends[2 * link + 1]++;
  }

  /** Puts a copy right behind the message. */
  duplicate(slot: number): number {
    const copy = this.store(
      this.turnTo(slot, true),
      this.words[slot + Slot.link],
      this.words[slot + Slot.sequence],
      slot,
    );
    for (const each of [slot, copy]) this.words[each + Slot.flags] |= Flag.duplicated;
    return copy;
  }

  /** A queue of that one message, which holds until the next is added. Unless it `stays`, its boxes go with it. */
  turnTo(slot: number, stays: boolean): Queue {
    const { reader, codec } = this;
    const shape = this.words[slot + Slot.shape];
    reader.turnTo(slot + Slot.record, 0);
    reader.tail = slot + Slot.record + codec.sizes[shape];
    if (codec.boxCounts[shape] > 0) this.readBoxes(reader.tail, codec.boxCounts[shape], stays);
    return reader;
  }

  messageIn(slot: number): Message {
    return this.codec.read(this.turnTo(slot, true), this.words[slot + Slot.shape]);
  }

  remove(slot: number): void {
    const { words, ends } = this;
    const older = words[slot + Slot.older];
    const newer = words[slot + Slot.newer];
    const link = words[slot + Slot.link];
    if (ends[2 * link] === slot) ends[2 * link] = newer === slot ? 0 : newer;
    words[older + Slot.newer] = newer;
    words[newer + Slot.older] = older;
    this.count--;
    words[slot + Slot.flags] |= Flag.gone;
    if (!this.has(slot, Flag.queued)) this.free(slot);
  }

  free(slot: number): void {
    const size = this.sizeOf(this.words[slot + Slot.shape]);
    this.words[slot + Slot.newer] = this.freeSlots[size];
    this.freeSlots[size] = slot;
  }

  has(slot: number, flag: Flag): boolean {
    return (this.words[slot + Slot.flags] & flag) !== 0;
  }

  set(slot: number, flag: Flag, on: boolean): void {
    if (on) this.words[slot + Slot.flags] |= flag;
    else this.words[slot + Slot.flags] &= ~flag;
  }

  /** What the draws for a message depend on besides its link: its sequence number, inverted once it is duplicated. */
  placeOf(slot: number): number {
    const sequence = this.words[slot + Slot.sequence];
    return this.has(slot, Flag.duplicated) ? ~sequence : sequence;
  }

  /** 0 if the link is empty. */
  oldest(link: number): number {
    return this.ends[2 * link];
  }

  isOldest(slot: number): boolean {
    return this.oldest(this.words[slot + Slot.link]) === slot;
  }

  /** The next on its link; 0 after the newest. */
  after(slot: number): number {
    const newer = this.words[slot + Slot.newer];
    return this.isOldest(newer) ? 0 : newer;
  }

  rankOf(slot: number): number {
    let rank = 0;
    for (let each = slot; !this.isOldest(each); each = this.words[each + Slot.older]) rank++;
    return rank;
  }

  /** 0 if the link has too few. */
  at(link: number, rank: number): number {
    let slot = this.oldest(link);
    for (let passed = 0; slot !== 0 && passed < rank; passed++) slot = this.after(slot);
    return slot;
  }

  /** The link's slots, oldest first. */
  on(link: number, most = Infinity): number[] {
    const slots: number[] = [];
    for (let slot = this.oldest(link); slot !== 0 && slots.length < most; slot = this.after(slot)) slots.push(slot);
    return slots;
  }

  /** Each slot with its rank, by receiver, then port. */
  *all(): Generator<[rank: number, slot: number]> {
    for (let link = 0; this.count > 0 && link < this.network.links; link++) {
      if (this.oldest(link) !== 0) yield* this.on(link).entries();
    }
  }

  /** Moves the record at the head of the queue to a new slot, behind `older` unless that is 0. */
  private store(queue: Queue, link: number, sequence: number, older: number): number {
    const { words: record, head } = queue;
    const shape = record[head + Word.shape];
    const size = this.codec.sizes[shape];
    const boxCount = this.codec.boxCounts[shape];
    const slot = this.allocate(this.sizeOf(shape));
    const { words } = this;
    const newer = older === 0 ? slot : words[older + Slot.newer];
    words[slot + Slot.older] = older || slot;
    words[slot + Slot.newer] = newer;
    words[(older || slot) + Slot.newer] = words[newer + Slot.older] = slot;
    words[slot + Slot.link] = link;
    words[slot + Slot.sequence] = sequence;
    words[slot + Slot.flags] = words[slot + Slot.mark] = 0;
    // A fixed count, which is all that most records need, spares a branch that could not be predicted.
    const to = slot + Slot.record;
    words[to] = record[head];
    words[to + 1] = record[head + 1];
    words[to + 2] = shape;
    words[to + 3] = record[head + 3];
    words[to + 4] = record[head + 4];
    words[to + 5] = record[head + 5];
    words[to + 6] = record[head + 6];
    words[to + 7] = record[head + 7];
    for (let at: number = Slot.leastRecord; at < size; at++) words[to + at] = record[head + at];
    queue.head = head + size;
    if (boxCount > 0) this.storeBoxes(queue, slot + Slot.record + size, boxCount);
    this.count++;
    return slot;
  }

  private storeBoxes(queue: Queue, first: number, count: number): void {
    for (let at = first; at < first + count; at++) {
      const box = this.freeBoxes.pop() ?? this.boxes.length;
      this.boxes[box] = queue.takeBox();
      this.words[at] = box;
    }
  }

  private readBoxes(first: number, count: number, stays: boolean): void {
    const { boxes } = this;
    this.reader.boxTail = 0;
    for (let at = 0; at < count; at++) {
      const box = this.words[first + at];
      this.reader.putBox(stays ? copyValue(boxes[box]) : boxes[box]);
      if (stays) continue;
      boxes[box] = undefined;
      this.freeBoxes.push(box);
    }
  }

  private sizeOf(shape: number): number {
    return Slot.record + Math.max(Slot.leastRecord, this.codec.sizes[shape] + this.codec.boxCounts[shape]);
  }

  private allocate(size: number): number {
    const free = this.freeSlots[size];
    if (free !== 0) {
      this.freeSlots[size] = this.words[free + Slot.newer];
      return free;
    }
    this.used += size;
    this.reader.words = this.words = withRoom(this.words, this.used);
    return this.used - size;
  }
}
