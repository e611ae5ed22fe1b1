import type { Message } from "../model/index.js";
import { Paged } from "./paged.js";
import { Stall } from "./stall.js";
import { Status } from "./table.js";

export interface Waiting {
  readonly port: number;
  readonly message: Message;
  /** As it came, since the handler that takes the message may change it. */
  readonly type: string;
  next: Waiting | undefined;
}

/** A try that is watched takes as long as so many plain ones. */
const WATCH_COST = 256;
const SHORTEST_WATCHED = 32;

/** The messages that one process has put aside, oldest first. */
export class WaitingList {
  private first: Waiting | undefined = undefined;
  size = 0;
  /** Why its oldest messages need not be tried, if that is known. */
  private stall: Stall<Waiting> | undefined = undefined;
  /** Counts the tries that came to nothing. They pay for watching, which thus at most doubles the work. */
  private credit = 0;
  private last: Waiting | undefined = undefined;
  /** How many there are of each type, from when that is first asked. */
  private counts: Map<string, number> | undefined = undefined;

  add(port: number, message: Message): void {
    const waiting = { port, message, type: message.type, next: undefined };
    if (this.last) this.last.next = waiting;
    else this.first = waiting;
    this.last = waiting;
    this.size++;
    this.count(waiting, 1);
  }

  /** A short list is quicker to try than to count. */
  mayHold(type: string): boolean {
    if (!this.counts) {
      if (this.size < SHORTEST_WATCHED) return true;
      this.counts = new Map();
      for (let each = this.first; each; each = each.next) this.count(each, 1);
    }
    return (this.counts.get(type) ?? 0) > 0;
  }

  /** Has `receive` try them from the oldest, and takes out the first that it handles. Undefined if it handles none. */
  takeHandled<Self extends { readonly state: unknown }>(
    self: Self,
    mayWatch: boolean,
    receive: (self: Self, waiting: Waiting) => boolean,
  ): Waiting | undefined {
    let stall = mayWatch && this.size >= SHORTEST_WATCHED ? this.stallFor(self.state) : undefined;
    let before = stall?.last;
    for (let each = before ? before.next : this.first; each; before = each, each = each.next) {
      const waiting = each;
      if (stall?.last !== before || this.credit < WATCH_COST) stall = undefined;
      this.credit += stall ? -WATCH_COST : 1;
      if (stall ? stall.watch(waiting, self, (watched) => receive(watched, waiting)) : receive(self, waiting)) {
        this.remove(waiting, before);
        return waiting;
      }
    }
    return undefined;
  }

  private stallFor(state: unknown): Stall<Waiting> | undefined {
    if (this.stall?.holds(state)) return this.stall;
    if (this.credit < WATCH_COST * this.size) return undefined;
    this.stall = Stall.of(state);
    if (!this.stall) this.credit = 0;
    return this.stall;
  }

  private remove(waiting: Waiting, before: Waiting | undefined): void {
    if (before) before.next = waiting.next;
    else this.first = waiting.next;
    if (this.last === waiting) this.last = before;
    if (this.stall?.last === waiting) this.stall.last = before;
    this.size--;
    this.count(waiting, -1);
  }

  private count({ type }: Waiting, change: number): void {
    this.counts?.set(type, (this.counts.get(type) ?? 0) + change);
  }

  oldest(most = Infinity): Pick<Waiting, "port" | "message">[] {
    const listed = [];
    for (let each = this.first; each && listed.length < most; each = each.next)
      listed.push({ port: each.port, message: each.message });
    return listed;
  }
}

export class Postponed {
  readonly lists: Paged<WaitingList>;

  constructor(private readonly status: Uint8Array) {
    this.lists = new Paged(status.length);
  }

  of(process: number): Pick<Waiting, "port" | "message">[] {
    return this.lists.get(process)?.oldest() ?? [];
  }

  add(process: number, port: number, message: Message): void {
    if (!this.lists.get(process)) this.lists.set(process, new WaitingList());
    this.lists.get(process)?.add(port, message);
    this.status[process] |= Status.postponing;
  }

  clear(process: number): void {
    if (this.status[process] & Status.postponing) this.lists.set(process, undefined);
    this.status[process] &= ~Status.postponing;
  }
}
