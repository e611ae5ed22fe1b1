// Generates the code that joins a fieldwise handler to the queues. Users' text enters it only as in `shape-code.ts`.

import type { Algorithm } from "../model/index.js";
import { type Fieldwise, type FieldwiseReceive, fieldwiseOf, type Literal, type Sender } from "./fieldwise.js";
import { type Queue, Word } from "./queue.js";
import { isFlat, Packing, recordWords, type Shape } from "./shape.js";
import { type Chain, fitsCode, generate, packCode, placedFields, valuesCode } from "./shape-code.js";

export interface DispatchCode {
  /** Takes the record at the head, and returns what the handler does. */
  dispatch(shape: number, source: Queue, host: object, self: object, port: number): unknown;
}

export class Dispatcher {
  /** 1 at the number of each shape that the chain takes. With a buffer of its own, its address is a constant to V8. */
  readonly takes = new Uint8Array(new ArrayBuffer(Packing.writtenShapes));
  readonly chain: Chain<DispatchCode> = { next: undefined };
  private chainEnd = this.chain;
  private readonly receive: FieldwiseReceive;
  /** For each literal, the shape that it has while its fields are all small integers, and that shape's number. */
  private readonly literals: { shape: Shape; known: { number: number } }[];

  constructor(private readonly fieldwise: Fieldwise) {
    this.literals = fieldwise.literals.map((literal) => ({ shape: withIntegers(literal), known: { number: 0 } }));
    this.receive = fieldwise.create(
      ...this.literals.map(({ shape, known }) => generate<Sender>(senderCode(shape), { known })),
    );
  }

  learn(shape: Shape, number: number): void {
    if (!isFlat(shape)) return;
    for (const { shape: own, known } of this.literals) {
      if (JSON.stringify(own) === JSON.stringify(shape)) known.number = number;
    }
    const chain: Chain<DispatchCode> = { next: undefined };
    this.chainEnd.next = generate(dispatchCode(shape, number, this.fieldwise.reads), { chain, receive: this.receive });
    this.chainEnd = chain;
    this.takes[number] = 1;
  }
}

export function dispatcherFor(algorithm: Algorithm): Dispatcher | undefined {
  const fieldwise = fieldwiseOf(algorithm);
  return fieldwise && new Dispatcher(fieldwise);
}

function withIntegers({ type, keys }: Literal): Shape {
  return { type, keys, fields: keys.filter((key) => key !== "type").map((key) => ({ key, kind: "int" })) };
}

/** Any other values, and the first message of the shape, go by `self.send`. */
function senderCode(shape: Shape): string {
  const variables = new Map(placedFields(shape).map(({ key, variable }) => [key, variable]));
  const parameters = ["host", "port", ...variables.values()];
  const entries = shape.keys.map(
    (key) => `${JSON.stringify(key)}: ${variables.get(key) ?? JSON.stringify(shape.type)}`,
  );
  return `const asObject = (${parameters}) => host.self.send(port, { ${entries} });
    return (${parameters}) => {
      const shape = known.number;
      if (shape === 0 || !(${fitsCode(shape)})) return asObject(${parameters});
      const queue = host.address(port);
      ${packCode(shape, "shape")}
      host.router.sentByShape[shape]++;
    };`;
}

function dispatchCode(shape: Shape, number: number, reads: readonly string[]): string {
  const size = recordWords(shape);
  const values = valuesCode(shape);
  const copies = Array.from({ length: size - Word.fields }, (_, field) => Word.fields + field).map(
    (word) => `words[at + ${word}] = taken[head - ${size - word}];`,
  );
  return `const relay = (host, port) => {
      const queue = host.address(port), words = queue.words, at = queue.tail;
      const { sentByShape } = host.router, taken = host.source.words, head = host.source.head;
      queue.tail = at + ${size};
      words[at + ${Word.shape}] = ${number};
      ${copies.join("\n")}
      sentByShape[${number}]++;
    };
    return {
      dispatch(shape, source, host, self, port) {
        if (shape !== ${number}) return chain.next.dispatch(shape, source, host, self, port);
        const words = source.words, at = source.head;
        source.head = at + ${size};
        return receive(self, port, host, relay, ${reads.map((key) => values.get(key) ?? "undefined")});
      },
    };`;
}
