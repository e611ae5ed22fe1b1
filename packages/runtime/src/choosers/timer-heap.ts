/** Items by due time, and those due together in the order added. */
export class TimerHeap<Item> {
  // Three lists, so that an entry is no object.
  private readonly dues: number[] = [];
  private readonly orders: number[] = [];
  private readonly items: Item[] = [];
  private added = 0;

  /** An item falls out when it comes to the top and `discards` says so. */
  constructor(private readonly discards?: (item: Item) => boolean) {}

  add(due: number, item: Item): void {
    const { dues } = this;
    let at = dues.length;
    for (; at > 0 && due < dues[(at - 1) >> 1]; at = (at - 1) >> 1) this.move((at - 1) >> 1, at);
    dues[at] = due;
    this.orders[at] = this.added++;
    this.items[at] = item;
  }

  /** Undefined when empty. */
  nextDue(): number | undefined {
    while (this.items.length > 0 && this.discards?.(this.items[0])) this.take();
    return this.items.length > 0 ? this.dues[0] : undefined;
  }

  hasDue(now = Infinity): boolean {
    const due = this.nextDue();
    return due !== undefined && due <= now;
  }

  /** The first item, of a heap that has one. */
  take(): Item {
    const { items } = this;
    const [first] = items;
    const last = items.length - 1;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && this.isBefore(child + 1, child)) child++;
      if (!this.isBefore(child, last)) break;
      this.move(child, at);
      at = child;
    }
    this.move(last, at);
    this.dues.pop();
    this.orders.pop();
    items.pop();
    return first;
  }

  private isBefore(one: number, other: number): boolean {
    const { dues, orders } = this;
    return dues[one] < dues[other] || (dues[one] === dues[other] && orders[one] < orders[other]);
  }

  private move(from: number, to: number): void {
    this.dues[to] = this.dues[from];
    this.orders[to] = this.orders[from];
    this.items[to] = this.items[from];
  }
}
