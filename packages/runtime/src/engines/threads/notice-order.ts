import type { Notices } from "../job.js";
import type { NoticeMessage } from "./protocol.js";
import type { SharedCounters } from "./shared-counters.js";

/** Passes threads' notices on in the order of their events' numbers, which respects causality. */
export class NoticeOrder {
  /** Those that came before the ones that they follow, by the number of their first event. */
  private readonly early = new Map<number, Notices>();
  private nextEvent = 0;

  constructor(private readonly listen: (notices: Notices) => void) {}

  add({ notices, first }: NoticeMessage, counters: SharedCounters): void {
    if (notices.events.length === 0) this.listen(notices);
    else this.early.set(first, notices);
    for (let next = this.early.get(this.nextEvent); next; next = this.early.get(this.nextEvent)) {
      this.early.delete(this.nextEvent);
      this.nextEvent = (this.nextEvent + next.events.length) | 0;
      counters.readEvents(next.events.length);
      this.listen(next);
    }
  }
}
