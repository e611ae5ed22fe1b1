import type { Message } from "../model/algorithm.js";
import type { Codec } from "./codec.js";
import { WHOLE, WRITTEN_SHAPES } from "./compile.js";
import type { Placement } from "./placement.js";
import { Queue } from "./queue.js";

/** Where a block's sends go: into a queue for each block that it sends to, its own among them. */
export class Post {
  /** The messages for this block's own processes. */
  readonly inbox = new Queue();
  /** By the other block's number. */
  readonly outboxes = new Map<number, Queue>();
  private readonly shift: number;
  private readonly queueByRun: (Queue | undefined)[];
  private readonly sentByShape = new Float64Array(WRITTEN_SHAPES);
  private readonly sentWhole = new Map<string, number>();

  constructor(
    readonly codec: Codec,
    private readonly placement: Placement,
    block: number,
  ) {
    this.shift = placement.shift;
    this.queueByRun = Array.from(placement.owners, (owner) => (owner === block ? this.inbox : undefined));
  }

  /** Returns the number of the message's shape. */
  send(to: number, port: number, depth: number, message: Message): number {
    const queue = this.queueByRun[to >>> this.shift] ?? this.route(to >>> this.shift);
    let shape = this.codec.compiled.write(queue, to, port, depth, message);
    if (shape < 0) shape = this.sendNew(queue, to, port, depth, message);
    this.sentByShape[shape]++;
    return shape;
  }

  sent(): number {
    let sent = 0;
    const written = Math.min(this.codec.sizes.length, WRITTEN_SHAPES);
    for (let shape = 0; shape < written; shape++) sent += this.sentByShape[shape];
    return sent;
  }

  sentByType(): [string, number][] {
    const packed = this.codec.shapes.map(({ type }, index): [string, number] => [type, this.sentByShape[index + 1]]);
    return [...packed.filter(([, count]) => count > 0), ...this.sentWhole];
  }

  outbox(block: number): Queue {
    const queue = this.outboxes.get(block) ?? new Queue();
    this.outboxes.set(block, queue);
    return queue;
  }

  private route(run: number): Queue {
    const queue = this.outbox(this.placement.owners[run]);
    this.queueByRun[run] = queue;
    return queue;
  }

  private sendNew(queue: Queue, to: number, port: number, depth: number, message: Message): number {
    const shape = this.codec.writeNew(queue, to, port, depth, message);
    if (shape === WHOLE) this.sentWhole.set(message.type, (this.sentWhole.get(message.type) ?? 0) + 1);
    return shape;
  }
}
