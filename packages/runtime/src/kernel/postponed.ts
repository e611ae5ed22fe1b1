import type { Message } from "../model/algorithm.js";
import { Paged } from "./paged.js";
import { Status } from "./table.js";

export interface Waiting {
  readonly port: number;
  readonly message: Message;
  next: Waiting | undefined;
}

/** The messages that each process has put aside, oldest first. Linked, since a hub can hold very many. */
export class Postponed {
  private readonly lists: Paged<{ first: Waiting | undefined; last: Waiting }>;

  constructor(private readonly status: Uint8Array) {
    this.lists = new Paged(status.length);
  }

  first(process: number): Waiting | undefined {
    return this.lists.get(process)?.first;
  }

  add(process: number, port: number, message: Message): void {
    const waiting: Waiting = { port, message, next: undefined };
    const list = this.lists.get(process);
    if (list) {
      list.last.next = waiting;
      list.last = waiting;
    } else this.lists.set(process, { first: waiting, last: waiting });
    this.status[process] |= Status.postponing;
  }

  /** Removes `waiting`, which follows `previous`. */
  remove(process: number, waiting: Waiting, previous: Waiting | undefined): void {
    const list = this.lists.get(process);
    if (!list) return;
    if (previous) {
      previous.next = waiting.next;
      if (list.last === waiting) list.last = previous;
    } else list.first = waiting.next;
    if (!list.first) this.clear(process);
  }

  clear(process: number): void {
    if ((this.status[process] & Status.postponing) === 0) return;
    this.lists.set(process, undefined);
    this.status[process] &= ~Status.postponing;
  }

  *of(process: number): Generator<Waiting> {
    for (let waiting = this.first(process); waiting; waiting = waiting.next) yield waiting;
  }

  *all(): Generator<[number, Waiting]> {
    for (const [process] of this.lists.entries()) for (const waiting of this.of(process)) yield [process, waiting];
  }
}
