import type { Algorithm, Message } from "../model/algorithm.js";
import { showValue } from "../model/show.js";
import { copyValue } from "../model/value.js";
import { type Compiled, compile, WHOLE, WRITTEN_SHAPES } from "./compile.js";
import { DEPTH, HEADER_WORDS, PORT, type Queue, SHAPE, TO } from "./queue.js";
import { recordWords, type Shape, shapeOf } from "./shape.js";

const MOST_KEYS = 32;

/**
 * Turns messages into words when sent and into new objects when delivered. That is what makes a message a value,
 * and the same words cross between threads.
 */
export class Codec {
  /** Shape number k is at k - 1. */
  readonly shapes: Shape[] = [];
  /** The words in a record, by shape number. */
  readonly sizes: number[] = [HEADER_WORDS];
  compiled: Compiled = compile([]);
  private readonly numbers = new Map<string, number>();

  /** Packs a message that no known shape fits, and returns the number of the shape that it got. */
  writeNew(queue: Queue, to: number, port: number, depth: number, message: Message): number {
    if (typeof message !== "object" || message === null || typeof { ...message }.type !== "string") {
      throw new TypeError(`a message must be an object with a string type, not ${showValue(copyValue(message))}`);
    }
    const copy = copyValue({ ...message });
    // In an object literal, __proto__ would not be a key.
    const packable = Object.keys(copy).length <= MOST_KEYS && !Object.hasOwn(copy, "__proto__");
    if (packable && this.sizes.length < WRITTEN_SHAPES) {
      this.learn(shapeOf(copy, this.shapes));
      return this.compiled.write(queue, to, port, depth, copy);
    }
    const at = queue.reserve(HEADER_WORDS);
    queue.words[at + TO] = to;
    queue.words[at + PORT] = port;
    queue.words[at + SHAPE] = WHOLE;
    queue.words[at + DEPTH] = depth;
    queue.boxes.push(copy);
    return WHOLE;
  }

  /** The shape's number here. Threads meet shapes in different orders. */
  learn(shape: Shape): number {
    const signature = JSON.stringify(shape);
    let number = this.numbers.get(signature);
    if (number === undefined) {
      number = this.shapes.push(shape);
      this.numbers.set(signature, number);
      this.sizes.push(recordWords(shape));
      this.compiled = compile(this.shapes);
    }
    return number;
  }

  count(queue: Queue): number {
    let records = 0;
    for (let at = queue.head; at < queue.tail; at += this.sizes[queue.words[at + SHAPE]]) records++;
    return records;
  }
}

const codecs = new WeakMap<Algorithm["receive"], Codec>();

/** Runs of one algorithm share a codec, so that its code is generated and optimised once. */
export function codecFor(algorithm: Algorithm): Codec {
  const codec = codecs.get(algorithm.receive) ?? new Codec();
  codecs.set(algorithm.receive, codec);
  return codec;
}
