import type { Host } from "../kernel/index.js";
import { type Chooser, NOTHING_PENDING, type Pending } from "./chooser.js";
import { type ProcessCursor, START_BATCH, START_PATIENCE } from "./process-cursor.js";

/** Delivers messages as they come, for runs in which no rule could say otherwise. It spares them the links. */
export class DirectChooser implements Chooser {
  private readonly host: Host;
  private lastStarted = 0;

  constructor(private readonly starters: ProcessCursor) {
    this.host = starters.host;
  }

  advance(untilSteps: number): void {
    const { host } = this;
    const { inbox } = host.router;
    while (host.steps < untilSteps && host.failures === 0) {
      const idle = inbox.head === inbox.tail;
      if ((idle || host.steps - this.lastStarted > START_PATIENCE) && !this.startSome(untilSteps) && idle) return;
      host.drain(inbox, untilSteps - host.steps);
    }
  }

  pending(): Pending {
    return NOTHING_PENDING;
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
