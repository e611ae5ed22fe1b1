/** Roughly what an entry takes besides its key, and what each character of a key stands for. */
const [ENTRY_BYTES, CHARACTER_BYTES] = [500, 6];

/** Numbers things by their keys. Keys are compared whole, so two things are never mistaken for one. */
export class Interner<Item> {
  readonly items: Item[] = [];
  /** An estimate. */
  bytes = 0;
  private readonly byKey = new Map<string, Item>();

  /** A thing with no key is like no other. */
  intern(key: string | undefined, make: (id: number) => Item): Item {
    let item = key === undefined ? undefined : this.byKey.get(key);
    if (item !== undefined) return item;
    item = make(this.items.length);
    this.items.push(item);
    if (key !== undefined) this.byKey.set(key, item);
    this.bytes += ENTRY_BYTES + CHARACTER_BYTES * (key?.length ?? 100);
    return item;
  }
}
