// Generates the code that packs, unpacks and hashes messages. Straight-line code for each shape is several times
// faster than a loop over keys. Users' text enters it only through JSON.stringify, as string literals.
import { copyValue, hashText, hashValue, type Message, mix } from "../model/index.js";
import { type Queue, Word } from "./queue.js";
import { type FieldKind, fieldWords, packList, recordWords, type Shape } from "./shape.js";

/**
 * The code for one shape, which hands other shapes on to the next in a chain. A new shape thus leaves the code for
 * the earlier ones, and every call between them, as the optimiser knows it.
 */
export interface ShapeCode {
  /** Completes the record at the tail, and returns the shape's number; undefined if no shape fits. */
  write(queue: Queue, message: Message, type: unknown, keys: number): number | undefined;
  /** Takes the record at the head, and returns a new message. */
  read(queue: Queue, shape: number): Message;
  /** As `hashValue`. */
  hash(message: Message, shape: number): number;
}

export interface Chain<Code> {
  next: Code | undefined;
}

interface FieldCode {
  fits(value: string, key: string, at: number): string;
  write(value: string, at: number): string;
  read(at: number): string;
}

const FIELD_CODE: Readonly<Record<Exclude<FieldKind, number>, FieldCode>> = {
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
    fits: (value, key) => `(${value} !== undefined || Object.hasOwn(message, ${key}))`,
    write: (value) => `queue.putBox(${value});`,
    read: () => "queue.takeBox()",
  },
};

function codeFor(kind: FieldKind): FieldCode {
  if (typeof kind !== "number") return FIELD_CODE[kind];
  return {
    fits: (value, _key, at) => `packList(${value}, ${kind}, queue.words, queue.tail + ${at})`,
    write: () => "",
    read: (at) => `[${Array.from({ length: kind }, (_, item) => `words[at + ${at + item}]`)}]`,
  };
}

interface PlacedField {
  readonly key: string;
  readonly literal: string;
  readonly kind: FieldKind;
  readonly variable: string;
  readonly at: number;
}

export function placedFields({ fields }: Shape): PlacedField[] {
  let end: number = Word.fields;
  return fields.map(({ key, kind }, index) => {
    end += fieldWords(kind);
    return { key, kind, literal: JSON.stringify(key), variable: `field${index}`, at: end - fieldWords(kind) };
  });
}

/** Each field's value is in its `variable`. */
export function fitsCode(shape: Shape): string {
  const fits = placedFields(shape).map(({ kind, variable, literal, at }) => codeFor(kind).fits(variable, literal, at));
  return fits.join(" && ") || "true";
}

/** Completes the record at the tail of `queue` with the fields' variables. */
export function packCode(shape: Shape, number: number | string): string {
  return `const words = queue.words, at = queue.tail;
    queue.tail = at + ${recordWords(shape)};
    words[at + ${Word.shape}] = ${number};
    ${placedFields(shape)
      .map(({ kind, variable, at }) => codeFor(kind).write(variable, at))
      .join("\n")}`;
}

/** By key, the values of the record at `at` in `words`. */
export function valuesCode(shape: Shape): Map<string, string> {
  const values = new Map(placedFields(shape).map(({ key, kind, at }) => [key, codeFor(kind).read(at)]));
  return values.set("type", JSON.stringify(shape.type));
}

function writeCode(shape: Shape, number: number): string {
  const fields = placedFields(shape);
  const boxed = fields.filter(({ kind }) => kind === "boxed");
  return `if (keys === ${shape.keys.length} && type === ${JSON.stringify(shape.type)}) {
    ${fields.map(({ variable, literal }) => `let ${variable} = message[${literal}];`).join("\n")}
    if (${fitsCode(shape)}) {
      ${boxed.map(({ variable }) => `if (typeof ${variable} !== "string") ${variable} = copyValue(${variable});`).join("\n")}
      ${packCode(shape, number)}
      return ${number};
    }
  }`;
}

function readCode(shape: Shape): string {
  const values = valuesCode(shape);
  return `const words = queue.words, at = queue.head;
    queue.head = at + ${recordWords(shape)};
    return { ${shape.keys.map((key) => `${JSON.stringify(key)}: ${values.get(key)}`).join(", ")} };`;
}

function hashCode(shape: Shape): string {
  const terms = placedFields(shape).map(({ key, kind, literal }) => {
    const value = kind === "int" ? `message[${literal}]` : `hashValue(message[${literal}])`;
    return ` + mix(${hashText(key)}, ${value})`;
  });
  return `return (${hashValue({ type: shape.type })}${terms.join("")}) | 0;`;
}

const float = new Float64Array(1);
const HELPERS = { copyValue, hashValue, packList, mix, float, halves: new Int32Array(float.buffer) };
let compilations = 0;

/** Runs the body of a function, in which the helpers and all of `given` have their names. */
export function generate<Result>(body: string, given: object): Result {
  const scope = { ...HELPERS, ...given };
  // The count keeps V8 from sharing one compiled function, and what it has learnt of its calls, between chains.
  return new Function(...Object.keys(scope), `"use strict"; // ${compilations++}\n${body}`)(...Object.values(scope));
}

/** A shape that is not `written` is only read, as it comes from other threads. */
export function compile(shape: Shape, number: number, written: boolean, chain: Chain<ShapeCode>): ShapeCode {
  const body = `return {
    write(queue, message, type, keys) {
      ${written ? writeCode(shape, number) : ""}
      return chain.next?.write(queue, message, type, keys);
    },
    read(queue, shape) {
      if (shape !== ${number}) return chain.next.read(queue, shape);
      ${readCode(shape)}
    },
    hash(message, shape) {
      if (shape !== ${number}) return chain.next.hash(message, shape);
      ${hashCode(shape)}
    },
  };`;
  return generate(body, { chain });
}
