import type { State } from "./space.js";

enum Page {
  bits = 10,
  rows = 1 << bits,
}

/** The states whose moves have yet to be tried, by their numbers. Each has, by process, the bits of the moves that are awake. */
export class Frontier {
  private readonly pages: Int32Array[] = [];
  private size = 0;
  /** The pages before this one have been let go of, to be used again. */
  private firstPage = 0;
  private readonly spare: Int32Array[] = [];
  private readonly width: number;

  constructor(private readonly n: number) {
    this.width = 2 * n + 1;
  }

  get bytes(): number {
    return 4 * Page.rows * this.width * (this.pages.length - this.firstPage + this.spare.length);
  }

  push(state: State, awake: Int32Array): void {
    const { n, pages, width } = this;
    const start = (this.size++ & (Page.rows - 1)) * width;
    if (start === 0) pages.push(this.spare.pop() ?? new Int32Array(Page.rows * width));
    const page = pages[pages.length - 1];
    for (let at = 0; at < n; at++) {
      page[start + 2 * at] = state[at];
      page[start + 2 * at + 1] = awake[at];
    }
    page[start + 2 * n] = state[n];
  }

  read(number: number, state: State, awake: Int32Array): void {
    const { n } = this;
    const page = this.pages[number >> Page.bits];
    const start = (number & (Page.rows - 1)) * this.width;
    for (let at = 0; at < n; at++) {
      state[at] = page[start + 2 * at];
      awake[at] = page[start + 2 * at + 1];
    }
    state[n] = page[start + 2 * n];
  }

  /** The states before this one will not be read again. */
  forgetBefore(number: number): void {
    while (this.firstPage < number >> Page.bits) this.spare.push(this.pages[this.firstPage++]);
  }
}
