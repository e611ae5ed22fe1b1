import type { Host } from "../host/host.js";
import { DEPTH, PORT, SHAPE, TO } from "../host/queue.js";
import { NOTHING_PENDING, type Pending } from "./pending.js";
import { type Roster, START_BATCH } from "./roster.js";
import type { Scheduler, SchedulerOptions } from "./scheduler.js";

/** Steps after which more initiators start even if messages never let up. */
const PATIENCE = 2 ** 20;

/** Delivers messages as they come, for runs in which no rule could say otherwise. */
export class DirectScheduler implements Scheduler {
  private readonly host: Host;
  private readonly starters: Roster;
  private lastStarted = 0;

  constructor({ host, roster }: SchedulerOptions) {
    this.host = host;
    this.starters = roster();
  }

  advance(untilSteps: number): void {
    const { host } = this;
    const { inbox } = host.post;
    while (host.steps < untilSteps && host.failures === 0) {
      const idle = inbox.head === inbox.tail;
      if ((idle || host.steps - this.lastStarted > PATIENCE) && !this.startSome(untilSteps) && idle) return;
      this.deliverSome(untilSteps - host.steps);
    }
  }

  pending(): Pending {
    return NOTHING_PENDING;
  }

  private deliverSome(steps: number): void {
    const { host } = this;
    const { inbox, codec } = host.post;
    for (let left = steps | 0; left > 0 && inbox.head < inbox.tail && host.failures === 0; left--) {
      const { words, head } = inbox;
      const process = words[head + TO];
      if (host.mustStart(process)) host.start(process);
      else
        host.deliver(
          process,
          words[head + PORT],
          codec.compiled.read(inbox),
          words[head + SHAPE],
          words[head + DEPTH],
          0,
          0,
        );
    }
  }

  private startSome(untilSteps: number): boolean {
    const { host } = this;
    const before = host.steps;
    const until = Math.min(untilSteps, before + START_BATCH);
    while (host.steps < until && host.failures === 0) {
      const process = this.starters.nextToStart();
      if (process < 0) break;
      host.start(process);
    }
    this.lastStarted = host.steps;
    return host.steps > before;
  }
}
