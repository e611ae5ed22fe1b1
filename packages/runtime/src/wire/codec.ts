import { type Algorithm, copyValue, entryOf, hashValue, type Message, showValue } from "../model/index.js";
import { type Dispatcher, dispatcherFor } from "./dispatcher.js";
import { type Queue, Word } from "./queue.js";
import { Packing, recordWords, type Shape, shapeOf } from "./shape.js";
import { type Chain, compile, type ShapeCode } from "./shape-code.js";

/**
 * Turns messages into words when sent and into new objects when delivered. That is what makes a message a value,
 * and the same words cross between threads.
 */
export class Codec {
  /** Shape number k is at k - 1. */
  readonly shapes: Shape[] = [];
  /** The words in a record, by shape number. */
  readonly sizes: number[] = [Word.fields];
  /** The boxes that go with a record, by shape number. */
  readonly boxCounts: number[] = [1];
  private readonly numbers = new Map<string, number>();
  readonly chain: Chain<ShapeCode> = { next: undefined };
  private chainEnd: Chain<ShapeCode> = this.chain;

  constructor(readonly dispatcher?: Dispatcher) {}

  /** Completes the record at the tail with a message that no known shape fits, and returns its shape's number. */
  writeNew(queue: Queue, message: Message): number {
    if (typeof message !== "object" || message === null || typeof { ...message }.type !== "string") {
      throw new TypeError(`a message must be an object with a string type, not ${showValue(copyValue(message))}`);
    }
    const copy = copyValue({ ...message });
    // In an object literal, __proto__ would not be a key.
    const packable = Object.keys(copy).length <= Packing.mostKeys && !Object.hasOwn(copy, "__proto__");
    if (packable && this.sizes.length < Packing.writtenShapes) {
      this.learn(shapeOf(copy, this.shapes));
      return this.chain.next?.write(queue, copy, copy.type, Object.keys(copy).length) as number;
    }
    queue.words[queue.tail + Word.shape] = Packing.whole;
    queue.tail += Word.fields;
    queue.putBox(copy);
    return Packing.whole;
  }

  /** Takes the record at the head, which has that shape, and returns a new message. */
  read(queue: Queue, shape: number): Message {
    if (shape !== Packing.whole) return (this.chain.next as ShapeCode).read(queue, shape);
    queue.head += Word.fields;
    return queue.takeBox() as Message;
  }

  /** The message of the record last taken, which has that shape and no box. */
  reread(queue: Queue, shape: number): Message {
    queue.head -= this.sizes[shape];
    return this.read(queue, shape);
  }

  /** As `hashValue`, but faster. */
  hash(message: Message, shape: number): number {
    return shape === Packing.whole ? hashValue({ ...message }) : (this.chain.next as ShapeCode).hash(message, shape);
  }

  /** The shape's number here. Threads meet shapes in different orders. */
  learn(shape: Shape): number {
    return entryOf(this.numbers, JSON.stringify(shape), () => {
      const number = this.shapes.push(shape);
      this.sizes.push(recordWords(shape));
      this.boxCounts.push(shape.fields.filter(({ kind }) => kind === "boxed").length);
      const rest: Chain<ShapeCode> = { next: undefined };
      this.chainEnd.next = compile(shape, number, number < Packing.writtenShapes, rest);
      this.chainEnd = rest;
      if (number < Packing.writtenShapes) this.dispatcher?.learn(shape, number);
      return number;
    });
  }

  count(queue: Queue): number {
    let records = 0;
    for (let at = queue.head; at < queue.tail; at += this.sizes[queue.words[at + Word.shape]]) records++;
    return records;
  }
}

const codecs = new WeakMap<object, Codec>();

/** Runs of one algorithm share a codec, so that its code is generated and optimised once. */
export function codecFor(algorithm: Algorithm): Codec {
  return entryOf(
    codecs,
    algorithm.receive ?? algorithm.process ?? algorithm.round ?? algorithm,
    () => new Codec(dispatcherFor(algorithm)),
  );
}
