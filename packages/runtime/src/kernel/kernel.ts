import type { Setup } from "../model/setup.js";
import { hasMessage, type InFlight, type Step, transit } from "../model/step.js";
import { copyValue } from "../model/value.js";
import { Word } from "../wire/queue.js";
import type { Alarm } from "./alarms.js";
import type { Host } from "./host.js";
import { Envelope, Links } from "./links.js";
import { Rules } from "./rules.js";
import { Status } from "./table.js";

/** A scheduler that keeps messages and alarms for later. */
export interface Listener {
  arrived(envelope: Envelope): void;
  alarmSet(alarm: Alarm): void;
  /** The envelope is about to leave its link. */
  leaving?(envelope: Envelope): void;
  released?(link: number): void;
}

/** The links that end in a block: which steps the model allows, and what each does to them. */
export class Channels {
  readonly links: Links;
  readonly rules: Rules;
  private listener: Listener | undefined;

  constructor(
    private readonly host: Host,
    setup: Setup,
  ) {
    this.links = new Links(setup.network);
    this.rules = new Rules(setup);
  }

  listen(listener: Listener): void {
    this.listener = listener;
  }

  /** Takes in the messages and alarms that steps have made since the last call. */
  collect(): void {
    const { inbox, codec } = this.host.post;
    while (inbox.head < inbox.tail) {
      const { words, head } = inbox;
      const message = codec.read(inbox, words[head + Word.shape]);
      const envelope = this.links.add(
        words[head + Word.to],
        words[head + Word.port],
        message,
        words[head + Word.shape],
        words[head + Word.depth],
      );
      this.listener?.arrived(envelope);
    }
    const { fresh } = this.host.alarms;
    if (fresh.length === 0) return;
    for (const alarm of fresh) this.listener?.alarmSet(alarm);
    fresh.length = 0;
  }

  allows({ kind, process, port, rank }: Step): boolean {
    const { host } = this;
    if (!(process >= 0 && process < host.network.n)) return false;
    if (hasMessage(kind)) {
      if (!this.links.at(process, port, rank)) return false;
      return kind !== "deliver" || (!host.mustStart(process) && this.inOrder(process, port, rank));
    }
    if (kind === "start") return host.mustStart(process);
    if (kind === "alarm") return rank < host.alarms.of(process).length;
    return ((host.status[process] & Status.crashed) !== 0) === (kind === "restart");
  }

  /** Takes a step that is allowed. */
  take({ kind, process, port, rank, time }: Step): void {
    const { host } = this;
    host.time = time;
    if (kind === "alarm") host.hear(host.alarms.of(process)[rank]);
    else if (kind === "start" || kind === "crash" || kind === "restart") host[kind](process);
    else this.settle(this.links.at(process, port, rank) as Envelope, kind);
    this.collect();
  }

  settle(envelope: Envelope, fate: "deliver" | "drop" | "duplicate"): void {
    const { process, port, link, sequence, message, shape, depth } = envelope;
    const rank = this.links.rankOf(envelope);
    if (fate === "duplicate") {
      const copy = new Envelope(process, port, link, sequence, copyValue(message), shape, depth);
      envelope.duplicated = copy.duplicated = true;
      this.links.insertAfter(envelope, copy);
      this.listener?.arrived(copy);
    } else {
      this.listener?.leaving?.(envelope);
      this.links.remove(envelope);
    }
    if (fate === "deliver") this.host.delivery.deliver(process, port, message, shape, depth, rank, sequence);
    else this.host.tamper(fate, process, port, message, shape, rank, sequence);
  }

  hold(link: number): void {
    this.rules.held.add(link);
  }

  release(link: number): void {
    if (this.rules.held.delete(link)) this.listener?.released?.(link);
  }

  /** By receiver, then port, then age. */
  inFlight(most: number): InFlight[] {
    const listed: InFlight[] = [];
    for (const [{ process, port, link, sequence, message }, rank] of this.links.all()) {
      if (listed.length >= most) break;
      const [held, deliverable] = [this.rules.isHeld(link), this.inOrder(process, port, rank)];
      listed.push({ ...transit(this.host.network, process, port, sequence, message), rank, held, deliverable });
    }
    return listed;
  }

  private inOrder(process: number, port: number, rank: number): boolean {
    return rank === 0 || !this.rules.isFifo(process, port);
  }
}
