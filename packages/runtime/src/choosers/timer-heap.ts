interface Entry<Item> {
  readonly due: number;
  readonly order: number;
  readonly item: Item;
}

function before<Item>(one: Entry<Item>, other: Entry<Item>): boolean {
  return one.due < other.due || (one.due === other.due && one.order < other.order);
}

/** Items by due time, and those due together in the order added. Items that are `gone` fall out. */
export class TimerHeap<Item extends { readonly gone: boolean }> {
  private readonly heap: Entry<Item>[] = [];
  private added = 0;

  add(due: number, item: Item): void {
    const { heap } = this;
    const entry = { due, order: this.added++, item };
    let at = heap.length;
    for (; at > 0 && before(entry, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = entry;
  }

  /** Undefined when empty. */
  nextDue(): number | undefined {
    const { heap } = this;
    while (heap.length > 0 && heap[0].item.gone) this.removeFirst();
    return heap.length > 0 ? heap[0].due : undefined;
  }

  takeDue(now: number): Item | undefined {
    const due = this.nextDue();
    return due !== undefined && due <= now ? this.removeFirst() : undefined;
  }

  private removeFirst(): Item {
    const { heap } = this;
    const { item } = heap[0];
    const last = heap.pop() as Entry<Item>;
    if (heap.length === 0) return item;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && before(heap[child + 1], heap[child])) child++;
      if (!before(heap[child], last)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return item;
  }
}
