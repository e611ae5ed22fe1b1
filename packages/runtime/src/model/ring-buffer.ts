/** A first-in, first-out queue. */
export class RingBuffer<Item> {
  size = 0;
  private slots: (Item | undefined)[] = new Array(16).fill(undefined);
  private head = 0;

  push(item: Item): void {
    if (this.size === this.slots.length) {
      const { slots, head } = this;
      this.slots = slots.slice(head).concat(slots.slice(0, head), new Array(this.size).fill(undefined));
      this.head = 0;
    }
    this.slots[(this.head + this.size++) & (this.slots.length - 1)] = item;
  }

  /** Takes the item at `position`, and the first one takes its place. The queue must be longer than that. */
  take(position = 0): Item {
    const { slots, head } = this;
    const at = (head + position) & (slots.length - 1);
    const item = slots[at] as Item;
    slots[at] = slots[head];
    slots[head] = undefined;
    this.head = (head + 1) & (slots.length - 1);
    this.size--;
    return item;
  }
}
