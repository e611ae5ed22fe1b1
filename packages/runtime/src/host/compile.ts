// Generates the code that packs, unpacks and hashes messages. Straight-line code for each shape is several times
// faster than a loop over keys. Users' text enters it only through JSON.stringify, as string literals.
import type { Message } from "../model/algorithm.js";
import { mix } from "../model/random.js";
import { copyValue, hashText, hashValue } from "../model/value.js";
import { DEPTH, HEADER_WORDS, PORT, type Queue, SHAPE, TO } from "./queue.js";
import { FIELD_WORDS, type FieldKind, recordWords, type Shape } from "./shape.js";

/** The number of the shape that keeps a whole message in one box. The others count from 1. */
export const WHOLE = 0;
/** Shapes with a lower number are written; further ones are only read, from other threads. */
export const WRITTEN_SHAPES = 64;

export interface Compiled {
  /** Packs the message and returns its shape's number, or -1 if no shape fits. */
  write(queue: Queue, to: number, port: number, depth: number, message: Message): number;
  /** Takes the queue's oldest record, and returns a new message. */
  read(queue: Queue): Message;
  /** As `hashValue`. */
  hash(shape: number, message: Message): number;
}

interface FieldCode {
  fits(value: string, key: string): string;
  write(value: string, at: number): string;
  read(at: number): string;
}

const FIELD_CODE: Readonly<Record<FieldKind, FieldCode>> = {
  int: {
    fits: (value) => `typeof ${value} === "number" && (${value} | 0) === ${value}`,
    write: (value, at) => `words[at + ${at}] = ${value};`,
    read: (at) => `words[at + ${at}]`,
  },
  number: {
    fits: (value) => `typeof ${value} === "number"`,
    // Adding 0 turns -0 into 0, as the int kind does.
    write: (value, at) => `float[0] = ${value} + 0; words[at + ${at}] = halves[0]; words[at + ${at + 1}] = halves[1];`,
    read: (at) => `(halves[0] = words[at + ${at}], halves[1] = words[at + ${at + 1}], float[0])`,
  },
  boolean: {
    fits: (value) => `typeof ${value} === "boolean"`,
    write: (value, at) => `words[at + ${at}] = ${value} ? 1 : 0;`,
    read: (at) => `words[at + ${at}] !== 0`,
  },
  boxed: {
    fits: (_value, key) => `Object.hasOwn(message, ${key})`,
    write: (value) => `queue.boxes.push(${value});`,
    read: () => "queue.takeBox()",
  },
};

interface PlacedField {
  readonly key: string;
  readonly literal: string;
  readonly kind: FieldKind;
  readonly variable: string;
  readonly at: number;
}

function place({ fields }: Shape): PlacedField[] {
  let end = HEADER_WORDS;
  return fields.map(({ key, kind }, index) => {
    end += FIELD_WORDS[kind];
    return { key, kind, literal: JSON.stringify(key), variable: `field${index}`, at: end - FIELD_WORDS[kind] };
  });
}

function writeCode(shape: Shape, number: number): string {
  const fields = place(shape);
  const fits = fields.map(({ kind, variable, literal }) => FIELD_CODE[kind].fits(variable, literal));
  const boxed = fields.filter(({ kind }) => kind === "boxed");
  return `if (type === ${JSON.stringify(shape.type)} && keys === ${shape.keys.length}) {
    ${fields.map(({ variable, literal }) => `let ${variable} = message[${literal}];`).join("\n")}
    if (${fits.join(" && ") || "true"}) {
      ${boxed.map(({ variable }) => `${variable} = copyValue(${variable});`).join("\n")}
      const at = queue.reserve(${recordWords(shape)}), words = queue.words;
      words[at + ${TO}] = to; words[at + ${PORT}] = port; words[at + ${SHAPE}] = ${number}; words[at + ${DEPTH}] = depth;
      ${fields.map(({ kind, variable, at }) => FIELD_CODE[kind].write(variable, at)).join("\n")}
      return ${number};
    }
  }`;
}

function readCode(shape: Shape, number: number): string {
  const values = new Map(place(shape).map(({ key, kind, at }) => [key, FIELD_CODE[kind].read(at)]));
  const entries = shape.keys.map((key) => `${JSON.stringify(key)}: ${values.get(key) ?? JSON.stringify(shape.type)}`);
  return `case ${number}: queue.head = at + ${recordWords(shape)}; return { ${entries.join(", ")} };`;
}

function hashCode(shape: Shape, number: number): string {
  const terms = place(shape).map(({ key, literal }) => ` + mix(${hashText(key)}, hashValue(message[${literal}]))`);
  return `case ${number}: return (${hashValue({ type: shape.type })}${terms.join("")}) | 0;`;
}

const float = new Float64Array(1);
const HELPERS = { copyValue, hashValue, mix, float, halves: new Int32Array(float.buffer) };

export function compile(shapes: readonly Shape[]): Compiled {
  const each = (code: (shape: Shape, number: number) => string, count: number = shapes.length): string =>
    shapes
      .slice(0, count)
      .map((shape, index) => code(shape, index + 1))
      .join("\n");
  const source = `"use strict";
    const { ${Object.keys(HELPERS).join(", ")} } = helpers;
    return {
      write(queue, to, port, depth, message) {
        let keys = 0;
        for (const key in message) keys++;
        if (keys === 0) return -1;
        const type = message.type;
        ${each(writeCode, WRITTEN_SHAPES - 1)}
        return -1;
      },
      read(queue) {
        const words = queue.words, at = queue.head;
        switch (words[at + ${SHAPE}]) {
          ${each(readCode)}
          default: queue.head = at + ${HEADER_WORDS}; return queue.takeBox();
        }
      },
      hash(shape, message) {
        switch (shape) {
          ${each(hashCode)}
          default: return hashValue(message);
        }
      },
    };`;
  return new Function("helpers", source)(HELPERS);
}
