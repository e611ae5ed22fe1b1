import { awaitsStart } from "../kernel/index.js";
import { Word } from "../wire/queue.js";
import { ArrivalChooser, PATIENCE } from "./by-arrival.js";

/** For threads, where no delay is set. A message that no rule holds up is delivered from the inbox, and spared its link. */
export class PromptChooser extends ArrivalChooser {
  /** Timers that fall due as fast as they are taken must not keep the inbox waiting for ever. */
  private isInboxOwed = false;

  override advance(untilSteps: number): void {
    const { kernel, ready } = this;
    const { host } = kernel;
    const { inbox } = host.router;
    if (this.isPastHorizon()) return;
    for (kernel.collectAlarms(); host.steps < untilSteps && host.failures === 0; kernel.collectAlarms()) {
      if ((ready.size === 0 || this.isInboxOwed) && inbox.head < inbox.tail) {
        this.isInboxOwed = false;
        host.drain(inbox, Math.min(untilSteps - host.steps, PATIENCE), this.turnToNext);
        if (this.isRefillDue()) this.refill();
        continue;
      }
      if (ready.size > 0 || this.refill()) this.perform(ready.take());
      else return;
      if (this.isRefillDue()) this.isInboxOwed = this.refill();
    }
  }

  /** Puts messages on their links until one at the head of the inbox can be delivered. */
  private readonly turnToNext = (): boolean => {
    const { links, rules, clock, host } = this.kernel;
    const { inbox } = host.router;
    while (inbox.head < inbox.tail) {
      const process = inbox.words[inbox.head];
      const port = inbox.words[inbox.head + Word.port];
      const link = host.network.link(process, port);
      const place = links.nextPlace(link);
      const isFree = links.oldest(link) === 0 && !awaitsStart(host.status[process]);
      const isHeld = !isFree || this.holdsBack(process, port, link, place, false);
      if (!isHeld && rules.actionOn(process, port, place, clock) === "deliver") {
        links.pass(link);
        host.sequence = place;
        return true;
      }
      this.arrived(links.add(inbox));
    }
    return false;
  };
}
