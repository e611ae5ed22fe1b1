const PAGE_BITS = 10;
const PAGE_SIZE = 1 << PAGE_BITS;

/** An array whose pages are made on first use: a thread pays only for its own processes. */
export class Paged<Item> {
  private readonly pages: (Item | undefined)[][];
  private readonly pageSize: number;
  private readonly blank: undefined[];

  constructor(length: number) {
    this.pageSize = Math.min(length, PAGE_SIZE);
    this.blank = this.newPage();
    this.pages = new Array((length >>> PAGE_BITS) + 1).fill(this.blank);
  }

  get(index: number): Item | undefined {
    return this.pages[index >>> PAGE_BITS][index & (PAGE_SIZE - 1)];
  }

  set(index: number, item: Item | undefined): void {
    const page = index >>> PAGE_BITS;
    if (this.pages[page] === this.blank) this.pages[page] = this.newPage();
    this.pages[page][index & (PAGE_SIZE - 1)] = item;
  }

  *entries(): Generator<[number, Item]> {
    for (const [number, page] of this.pages.entries()) {
      if (page === this.blank) continue;
      for (const [at, item] of page.entries()) if (item !== undefined) yield [number * PAGE_SIZE + at, item];
    }
  }

  private newPage(): undefined[] {
    return new Array(this.pageSize).fill(undefined);
  }
}
