import type { Allocate } from "../kernel/index.js";
import { InputError } from "../model/index.js";
import type { Script } from "./script.js";

const FIRST_PAGE_WORDS = 256;
const LARGEST_PAGE_WORDS = 2 ** 20;

/**
 * A block's script bytes in the order written, as pairs of words: the process, then up to three bytes under their count.
 * Appending to one stream is far cheaper than keeping one for each process. A count of 0 ends a page.
 */
export class Journal {
  readonly pages: Int32Array[] = [];
  private page: Int32Array = new Int32Array(0);
  private used = 0;

  constructor(private readonly allocate: Allocate) {}

  /** `bytes` holds `count` bytes, the first lowest. */
  append(process: number, bytes: number, count: number): void {
    if (this.used === this.page.length) this.turnPage();
    const { page, used } = this;
    page[used] = process;
    page[used + 1] = bytes | (count << 24);
    this.used = used + 2;
  }

  appendVarint(process: number, value: number): void {
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.append(process, (rest % 128) | 128, 1);
    this.append(process, rest, 1);
  }

  private turnPage(): void {
    const words = Math.min(Math.max(4 * this.page.length, FIRST_PAGE_WORDS), LARGEST_PAGE_WORDS);
    this.page = new Int32Array(this.allocate(4 * words));
    this.pages.push(this.page);
    this.used = 0;
  }
}

/** Sorts journals' pages by process. */
export function scriptOf(n: number, pages: readonly Int32Array[]): Script {
  const offsets = new Uint32Array(n + 1);
  let total = 0;
  for (const page of pages) total += measure(page, offsets);
  if (total >= 2 ** 31) throw new InputError("The run is too long to record: its steps take over 2 GB.");
  for (let process = 0; process < n; process++) offsets[process + 1] += offsets[process];
  const bytes = new Uint8Array(total);
  const cursors = offsets.slice();
  for (const page of pages) scatter(page, cursors, bytes);
  return { offsets, bytes };
}

function measure(page: Int32Array, sizes: Uint32Array): number {
  let total = 0;
  for (let at = 0; at < page.length && page[at + 1] !== 0; at += 2) {
    const count = page[at + 1] >>> 24;
    sizes[page[at] + 1] += count;
    total += count;
  }
  return total;
}

function scatter(page: Int32Array, cursors: Uint32Array, bytes: Uint8Array): void {
  for (let at = 0; at < page.length && page[at + 1] !== 0; at += 2) {
    const word = page[at + 1];
    const count = word >>> 24;
    const cursor = cursors[page[at]];
    cursors[page[at]] = cursor + count;
    bytes[cursor] = word;
    if (count > 1) bytes[cursor + 1] = word >>> 8;
    if (count > 2) bytes[cursor + 2] = word >>> 16;
  }
}
