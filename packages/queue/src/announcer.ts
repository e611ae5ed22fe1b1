import { setTimeout } from "node:timers/promises";
import type { QueueStatus } from "ringleader";
import { counted, QueueError, type QueueOptions } from "ringleader/internal";
import type { Connection } from "./connection.js";
import { ANNOUNCE_MS, ANNOUNCEMENTS, type Announcement, parseReply, type Reply, repliesTo } from "./protocol.js";

/** In announcements, and not in time, so that a command that was suspended does not take its workers for gone. */
const PATIENCE = { forAny: 5, forMatch: 7, forSilent: 10 };
const LOOK_MS = 20;

/** Tells the workers that a command has jobs for them, and knows from their replies which are there. */
export class Announcer {
  private readonly replies = new Map<string, Reply & { readonly round: number }>();
  private round = 0;
  private timer: NodeJS.Timeout | undefined;
  private unsubscribe: (() => void) | undefined;
  private reported: string | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly announcement: Announcement,
    private readonly options: QueueOptions,
  ) {}

  get status(): QueueStatus {
    const replies = [...this.replies.values()].filter(({ round }) => this.round - round < PATIENCE.forSilent);
    const working = replies.filter(({ threads }) => threads > 0);
    return {
      connected: this.connection.isUp,
      workers: working.length,
      threads: working.reduce((sum, { threads }) => sum + threads, 0),
      mismatches: [...new Set(replies.flatMap(({ mismatch }) => mismatch ?? []))].sort(),
    };
  }

  /** Resolves once a worker has agreed, or none has replied. Rejects if there are workers, and none can do the jobs. */
  async start(): Promise<void> {
    this.unsubscribe = await this.connection.subscribe(repliesTo(this.announcement.id), (message) => {
      const reply = parseReply(message);
      if (reply) this.replies.set(reply.worker, { ...reply, round: this.round });
    });
    this.timer = setInterval(() => this.announce(), ANNOUNCE_MS);
    this.announce();
    const patience = (): number => (this.status.mismatches.length > 0 ? PATIENCE.forMatch : PATIENCE.forAny);
    while (this.status.workers === 0 && this.round < patience()) {
      await setTimeout(LOOK_MS);
      this.options.signal?.throwIfAborted();
      if (!this.connection.isUp) this.report();
    }
    const { workers, mismatches } = this.status;
    if (workers === 0 && mismatches.length > 0) {
      const others = mismatches.length > 1 ? `, for ${counted(mismatches.length, "reason")}` : "";
      throw new QueueError(`No worker at ${this.connection.shown} can do these jobs${others}. ${mismatches[0]}`);
    }
    this.report();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.unsubscribe?.();
    await this.connection.publish(ANNOUNCEMENTS, { ...this.announcement, ended: true });
  }

  private announce(): void {
    if (this.connection.isUp) this.round++;
    // A server that refuses this refuses the jobs too, which is reported.
    this.connection.publish(ANNOUNCEMENTS, this.announcement).catch(() => undefined);
    if (this.reported !== undefined) this.report();
  }

  private report(): void {
    const { status } = this;
    const text = JSON.stringify(status);
    if (text !== this.reported) this.options.onQueue?.(status);
    this.reported = text;
  }
}
