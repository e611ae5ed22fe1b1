import { withRoom } from "../model/index.js";

/** The most due times whose lists are remembered. */
const MOST_RECENT = 1 << 15;

/**
 * Items by due time, and those due together in the order added. Such items form one list in the heap,
 * so a million messages that are due within a few thousand microseconds cost little more than a queue.
 */
export class TimerHeap<Item> {
  /** The heap: each list's due time, its age, and its first node. */
  private dues = new Float64Array(8);
  private ages = new Float64Array(8);
  private firsts = new Int32Array(8);
  private lists = 0;
  private listsMade = 0;
  /** By node: its item, and the next node of its list or of the free ones. No node is 0. */
  private readonly items: (Item | undefined)[] = [undefined];
  private nexts = new Int32Array(8);
  private free = 0;
  /** By a hash of a due time: that time, and the last node of its newest list, if that is still in the heap. */
  private recentDues = new Float64Array(8);
  private recentLasts = new Int32Array(8);

  /** An item falls out when it comes to the top and `discards` says so. */
  constructor(private readonly discards?: (item: Item) => boolean) {}

  add(due: number, item: Item): void {
    const node = this.newNode(item);
    const place = this.placeOf(due);
    const last = this.recentDues[place] === due ? this.recentLasts[place] : 0;
    this.recentDues[place] = due;
    this.recentLasts[place] = node;
    if (last !== 0) this.nexts[last] = node;
    else this.addList(due, node);
  }

  /** Undefined when empty. */
  nextDue(): number | undefined {
    return this.hasDue() ? this.dues[0] : undefined;
  }

  hasDue(now = Infinity): boolean {
    while (this.lists > 0 && this.discards?.(this.items[this.firsts[0]] as Item)) this.take();
    return this.lists > 0 && this.dues[0] <= now;
  }

  /** The first item, of a heap that has one. */
  take(): Item {
    const node = this.firsts[0];
    const item = this.items[node] as Item;
    const next = this.nexts[node];
    this.items[node] = undefined;
    this.nexts[node] = this.free;
    this.free = node;
    if (next !== 0) this.firsts[0] = next;
    else this.removeFirstList(node);
    return item;
  }

  private newNode(item: Item): number {
    const node = this.free || this.items.length;
    if (this.free === 0) this.nexts = withRoom(this.nexts, node + 1);
    this.free = this.nexts[node];
    this.nexts[node] = 0;
    this.items[node] = item;
    return node;
  }

  private placeOf(due: number): number {
    return (due * 1001.3) & (this.recentDues.length - 1);
  }

  private addList(due: number, node: number): void {
    if (this.lists === this.dues.length) this.grow();
    let at = this.lists++;
    for (; at > 0 && due < this.dues[(at - 1) >> 1]; at = (at - 1) >> 1) this.move((at - 1) >> 1, at);
    this.dues[at] = due;
    this.ages[at] = this.listsMade++;
    this.firsts[at] = node;
  }

  private grow(): void {
    this.dues = withRoom(this.dues, this.lists + 1);
    this.ages = withRoom(this.ages, this.lists + 1);
    this.firsts = withRoom(this.firsts, this.lists + 1);
    if (this.recentDues.length >= MOST_RECENT) return;
    this.recentDues = new Float64Array(4 * this.recentDues.length);
    this.recentLasts = new Int32Array(this.recentDues.length);
  }

  private removeFirstList(lastNode: number): void {
    const place = this.placeOf(this.dues[0]);
    if (this.recentLasts[place] === lastNode) this.recentLasts[place] = 0;
    const last = --this.lists;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && this.isBefore(child + 1, child)) child++;
      if (!this.isBefore(child, last)) break;
      this.move(child, at);
      at = child;
    }
    this.move(last, at);
  }

  private isBefore(one: number, other: number): boolean {
    const { dues, ages } = this;
    return dues[one] < dues[other] || (dues[one] === dues[other] && ages[one] < ages[other]);
  }

  private move(from: number, to: number): void {
    this.dues[to] = this.dues[from];
    this.ages[to] = this.ages[from];
    this.firsts[to] = this.firsts[from];
  }
}
