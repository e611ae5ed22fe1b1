import { InputError, withRoom } from "../../model/index.js";
import { Column } from "./layout.js";

/** What is wrong inside a recording, in words that can follow `it is damaged:`. */
export class Damage extends InputError {
  constructor(readonly flaw: string) {
    super(`The recording is damaged: ${flaw}.`);
  }
}

/** Twice the difference of two such numbers is still exact. */
const LARGEST_BY_DIFFERENCE = 2 ** 50;

export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(1024);

  bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  varint(value: number): void {
    this.reserve(8);
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.buffer[this.length++] = (rest & 127) | 128;
    this.buffer[this.length++] = rest;
  }

  json(value: unknown): void {
    const text = new TextEncoder().encode(JSON.stringify(value));
    this.varint(text.length);
    this.reserve(text.length);
    this.buffer.set(text, this.length);
    this.length += text.length;
  }

  column(numbers: Int32Array | Float64Array): void {
    if (numbers.length > 1 && numbers.every((each) => Object.is(each, numbers[0]))) {
      this.varint(Column.constant);
      this.floats(numbers.subarray(0, 1));
    } else if (numbers instanceof Int32Array || numbers.every(suitsDifferences)) {
      this.varint(Column.differences);
      for (let at = 0; at < numbers.length; at++) {
        const difference = at === 0 ? numbers[0] : numbers[at] - numbers[at - 1];
        this.varint(difference < 0 ? -2 * difference - 1 : 2 * difference);
      }
    } else {
      this.varint(Column.floats);
      this.floats(numbers);
    }
  }

  private floats(numbers: Int32Array | Float64Array): void {
    this.reserve(8 * numbers.length);
    const view = new DataView(this.buffer.buffer, this.length);
    for (let at = 0; at < numbers.length; at++) view.setFloat64(8 * at, numbers[at], true);
    this.length += 8 * numbers.length;
  }

  private reserve(count: number): void {
    this.buffer = withRoom(this.buffer, this.length + count);
  }
}

function suitsDifferences(number: number): boolean {
  return Number.isInteger(number) && Math.abs(number) <= LARGEST_BY_DIFFERENCE && !Object.is(number, -0);
}

/** Reads `bytes` from `at` to `end`, and throws `Damage` rather than pass the end. */
export class ByteReader {
  at = 0;
  end: number;

  constructor(private readonly bytes: Uint8Array) {
    this.end = bytes.length;
  }

  byte(): number {
    if (this.at >= this.end) throw new Damage("one of its parts ends too soon");
    return this.bytes[this.at++];
  }

  varint(): number {
    let byte = this.byte();
    let value = byte & 127;
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
      if (!(value <= Number.MAX_SAFE_INTEGER)) throw new Damage("one of its numbers is too large");
    }
    return value;
  }

  /** A count of things that take at least a byte each, so that it is safe to allocate for. */
  count(): number {
    return this.fitting(this.varint());
  }

  take(count: number): Uint8Array {
    this.at += this.fitting(count);
    return this.bytes.subarray(this.at - count, this.at);
  }

  json(): unknown {
    const text = this.take(this.varint());
    try {
      return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(text));
    } catch {
      throw new Damage("a part that should be JSON is not");
    }
  }

  column(count: number): Float64Array {
    const kind = this.varint();
    if (kind === Column.constant) return new Float64Array(count).fill(this.floats(1)[0]);
    if (kind === Column.floats) return this.floats(count);
    if (kind !== Column.differences) throw new Damage("one of its columns is of no known kind");
    const numbers = new Float64Array(count);
    for (let at = 0, last = 0; at < count; at++) {
      const zigzag = this.varint();
      last += zigzag & 1 ? -(zigzag + 1) / 2 : zigzag / 2;
      numbers[at] = last;
    }
    return numbers;
  }

  private floats(count: number): Float64Array {
    const { buffer, byteOffset } = this.take(8 * count);
    const view = new DataView(buffer, byteOffset);
    return new Float64Array(count).map((_, at) => view.getFloat64(8 * at, true));
  }

  private fitting(count: number): number {
    if (count > this.end - this.at) throw new Damage("one of its parts claims more bytes than there are");
    return count;
  }
}
