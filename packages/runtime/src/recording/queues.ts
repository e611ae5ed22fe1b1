import type { Network } from "../model/network.js";
import type { Step, StepEvent, Transit } from "../model/step.js";

interface Place<Item> {
  readonly item: Item;
  newer: Place<Item> | undefined;
}

/** Follows a run's events, and keeps an item of the caller's for each message in flight, in the order of its link. */
export class LinkQueues<Item> {
  private readonly oldest: (Place<Item> | undefined)[];
  private readonly newest: (Place<Item> | undefined)[];

  constructor(private readonly network: Network) {
    this.oldest = new Array(2 * network.edges);
    this.newest = new Array(2 * network.edges);
  }

  send({ receiver, port }: Transit, item: Item): void {
    const link = this.network.link(receiver, port);
    this.join(link, this.newest[link], { item, newer: undefined });
  }

  /** Does to the link what a delivery, a drop or a duplication did, and returns the message that it did it to. */
  settle({ kind, process, port, rank }: Step, copy: (original: Item) => Item): Item {
    const link = this.network.link(process, port);
    let older: Place<Item> | undefined;
    let place = this.oldest[link] as Place<Item>;
    for (let passed = 0; passed < rank; passed++) [older, place] = [place, place.newer as Place<Item>];
    const { item, newer } = place;
    if (kind === "duplicate") this.join(link, place, { item: copy(item), newer });
    else this.join(link, older, newer);
    return item;
  }

  /** The messages that a step passes, the oldest first. */
  ahead({ process, port, rank }: Step): Item[] {
    return itemsFrom(this.oldest[this.network.link(process, port)], rank);
  }

  all(): Item[] {
    return this.oldest.flatMap((place) => itemsFrom(place, Infinity));
  }

  private join(link: number, older: Place<Item> | undefined, place: Place<Item> | undefined): void {
    if (older) older.newer = place;
    else this.oldest[link] = place;
    if (!place?.newer) this.newest[link] = place ?? older;
  }
}

function itemsFrom<Item>(first: Place<Item> | undefined, most: number): Item[] {
  const items: Item[] = [];
  for (let place = first; place && items.length < most; place = place.newer) items.push(place.item);
  return items;
}

/** Whether the step's message reached its process, and so is a cause of the step. */
export function isReceipt({ kind, fate }: StepEvent): boolean {
  return kind === "deliver" && fate !== "lost";
}
