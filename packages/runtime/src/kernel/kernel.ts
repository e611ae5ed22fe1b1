import { hasMessage, type InFlight, type Setup, type Step, type Transit, transit } from "../model/index.js";
import { type Alarm, mustPrecede } from "./alarms.js";
import type { Clock } from "./clock.js";
import type { Host } from "./host.js";
import { Links, Slot } from "./links.js";
import { type LinkAction, Rules } from "./rules.js";
import type { Arriving } from "./snapshot.js";
import { allows, type Cells, type Obstacle, obstacleTo } from "./steps.js";

/** A chooser that keeps messages and alarms for later. Messages are known by their slots. */
export interface Listener {
  arrived(slot: number): void;
  /** Or an action has been enabled. */
  alarmSet(alarm: Alarm): void;
  /** The message is about to leave its link. */
  leaving?(slot: number): void;
  released?(link: number): void;
}

/** A block's cells. It says which steps they can take, and takes the one that it is given. */
export class Kernel implements Cells {
  readonly links: Links;
  readonly rules: Rules;
  listener: Listener | undefined = undefined;

  /** Counting a message's rank takes time on a long link, so without `exactRanks` any overtake has rank 1. */
  constructor(
    readonly host: Host,
    readonly setup: Setup,
    readonly clock: Clock,
    private readonly exactRanks: boolean,
  ) {
    this.links = new Links(setup.network, host.router.codec);
    this.rules = new Rules(setup);
  }

  statusOf(process: number): number {
    return this.host.status[process];
  }

  alarmsOf(process: number): readonly Alarm[] {
    return this.host.alarms.of(process);
  }

  isEnabled(process: number, action: number): boolean {
    return this.host.actions?.isEnabled(process, action) === true;
  }

  degreeOf(process: number): number {
    return this.setup.network.degree(process);
  }

  holdsMessage(process: number, port: number, rank: number): boolean {
    return this.slotAt(process, port, rank) !== 0;
  }

  isFifo(process: number, port: number): boolean {
    return this.rules.isFifo(process, port);
  }

  slotAt(process: number, port: number, rank: number): number {
    const { network } = this.setup;
    return port >= 0 && port <= network.degree(process) ? this.links.at(network.link(process, port), rank) : 0;
  }

  allows(step: Step, now?: number): boolean {
    return step.process >= 0 && step.process < this.setup.network.n && allows(this, step, now);
  }

  /** Takes a step that is allowed. */
  take(step: Step): void {
    const { kind, process, port, rank, time } = step;
    this.host.time = time;
    this.host.prepare(step);
    if (hasMessage(kind)) this.settle(this.slotAt(process, port, rank), kind as LinkAction);
    else this.host.perform(step);
    this.collect();
  }

  /** As `take`, for a message that is known by its slot. The caller then calls `collect`. */
  settle(slot: number, action: LinkAction): void {
    const { links, host } = this;
    const rank = links.isOldest(slot) ? 0 : this.exactRanks ? links.rankOf(slot) : 1;
    const sequence = links.words[slot + Slot.sequence];
    if (action === "duplicate") {
      const copy = links.duplicate(slot);
      this.listener?.arrived(copy);
    } else this.listener?.leaving?.(slot);
    const source = links.turnTo(slot, action === "duplicate");
    if (action !== "duplicate") links.remove(slot);
    host.settle(source, action, rank, sequence);
  }

  /** Takes in the messages and alarms that steps have made since the last call. */
  collect(): void {
    const { inbox } = this.host.router;
    while (inbox.head < inbox.tail) {
      const slot = this.links.add(inbox);
      this.listener?.arrived(slot);
    }
    this.collectAlarms();
  }

  collectAlarms(): void {
    const { fresh } = this.host;
    while (fresh.size > 0) {
      const alarm = fresh.take();
      this.listener?.alarmSet(alarm);
    }
  }

  obstacleTo(slot: number): Obstacle {
    const { words } = this.links;
    return obstacleTo(this, words[slot + Slot.process], words[slot + Slot.port], this.links.isOldest(slot));
  }

  /** The delay that the set-up gives the message, if it gives one. */
  delayOf(slot: number): number | undefined {
    if (!this.rules.delays) return undefined;
    const { words } = this.links;
    return this.rules.delayOf(words[slot + Slot.process], words[slot + Slot.port], this.links.placeOf(slot));
  }

  /** What the set-up's faults do to the message, now that its turn has come. If nothing, what a search has `wanted`. */
  actionOn(slot: number, wanted: LinkAction = "deliver"): LinkAction {
    const { links, rules } = this;
    if (rules.reliable && wanted === "deliver") return wanted;
    const [process, port] = [links.words[slot + Slot.process], links.words[slot + Slot.port]];
    const given = rules.actionOn(process, port, links.placeOf(slot), this.clock);
    return given === "deliver" && port < this.degreeOf(process) ? wanted : given;
  }

  /** An alarm that has to ring before this one, which is or would be late. */
  alarmBefore(alarm: Alarm): Alarm | undefined {
    const alarms = this.alarmsOf(alarm.process);
    const rank = alarms.indexOf(alarm);
    return alarms.find((other, at) => at !== rank && mustPrecede(other, alarm, at < rank));
  }

  typeIn(slot: number): string | undefined {
    return this.host.router.codec.shapes[this.links.words[slot + Slot.shape] - 1]?.type;
  }

  hold(link: number, held: boolean): void {
    if (held) this.rules.held.add(link);
    else if (this.rules.held.delete(link)) this.listener?.released?.(link);
  }

  transitIn(slot: number): Transit {
    const { words } = this.links;
    const [process, port, sequence] = [Slot.process, Slot.port, Slot.sequence].map((word) => words[slot + word]);
    return transit(this.setup.network, process, port, sequence, this.links.messageIn(slot));
  }

  /** The messages on the links that end at the process, by port, then age. */
  towards(process: number): Arriving[] {
    const { links, setup } = this;
    const all: Arriving[] = [];
    for (let port = 0; port <= setup.network.degree(process); port++)
      for (const slot of links.on(setup.network.link(process, port)))
        all.push({ port, message: links.messageIn(slot) });
    return all;
  }

  /** By receiver, then port, then age. */
  inFlight(most = Infinity): InFlight[] {
    const listed: InFlight[] = [];
    for (const [rank, slot] of this.links.all()) {
      const held = this.rules.isHeld(this.links.words[slot + Slot.link]);
      const deliverable = this.obstacleTo(slot) !== "earlier message";
      if (listed.push({ ...this.transitIn(slot), rank, held, deliverable }) >= most) break;
    }
    return listed;
  }
}
