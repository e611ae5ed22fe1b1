import type { Message } from "../model/index.js";
import type { Codec } from "./codec.js";
import type { Placement } from "./placement.js";
import { Queue, Word } from "./queue.js";
import { Packing } from "./shape.js";

/** Where a block's sends go: into a queue for each block that it sends to, its own among them. */
export class Router {
  /** The messages for this block's own processes. */
  readonly inbox = new Queue();
  /** By the other block's number. */
  readonly outboxes = new Map<number, Queue>();
  readonly shift: number;
  readonly queueByRun: Queue[];
  readonly sentByShape = new Float64Array(Packing.writtenShapes);
  private readonly sentWhole = new Map<string, number>();

  constructor(
    readonly codec: Codec,
    placement: Placement,
    neighbours: readonly number[],
  ) {
    this.shift = placement.shift;
    for (const neighbour of neighbours) this.outboxes.set(neighbour, new Queue());
    this.queueByRun = Array.from(placement.owners, (owner) => this.outboxes.get(owner) ?? this.inbox);
  }

  hasOutgoing(): boolean {
    for (const outbox of this.outboxes.values()) if (outbox.tail > 0) return true;
    return false;
  }

  sent(): number {
    let sent = 0;
    const written = Math.min(this.codec.sizes.length, Packing.writtenShapes);
    for (let shape = 0; shape < written; shape++) sent += this.sentByShape[shape];
    return sent;
  }

  sentByType(): [string, number][] {
    const packed = this.codec.shapes.map(({ type }, index): [string, number] => [type, this.sentByShape[index + 1]]);
    return [...packed.filter(([, count]) => count > 0), ...this.sentWhole];
  }

  /** Puts a message in the inbox as if it had come by a link. */
  inject(to: number, port: number, message: Message): void {
    const { inbox, codec } = this;
    inbox.roomFor(Word.most).set([to, port, 0, 0], inbox.tail);
    if (!codec.chain.next?.write(inbox, message, message.type, Object.keys(message).length))
      codec.writeNew(inbox, message);
  }

  /** Completes a record that no known shape fits, and returns the number of the shape that it got. */
  sendNew(queue: Queue, message: Message): number {
    const shape = this.codec.writeNew(queue, message);
    if (shape === Packing.whole) this.sentWhole.set(message.type, (this.sentWhole.get(message.type) ?? 0) + 1);
    return shape;
  }
}
