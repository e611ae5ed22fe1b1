import type { Delay, Faults, LinkRule, Partition, Quantiles, Setup } from "../model/index.js";
import {
  draw,
  hasDelays,
  Purpose,
  quantilesOf,
  reorders,
  separatorOf,
  streamKey,
  toMicrosecond,
} from "../model/index.js";
import type { Clock } from "./clock.js";

export type LinkAction = "deliver" | "drop" | "duplicate";

/** What the model says of each message. Draws depend on the seed, the link and the message's place on it alone. */
export class Rules {
  /** The links that the controller holds. */
  readonly held = new Set<number>();
  /** Whether the network leaves every message alone, and whether it delays any. */
  reliable = true;
  delays = false;
  private readonly fifo: boolean;
  private readonly quantiles = new Map<Delay | undefined, Quantiles>();
  private readonly delay: Quantiles | undefined;
  private faults!: Faults;
  private partitions!: readonly (Partition<number> & { readonly separates: ReturnType<typeof separatorOf> })[];
  private slow!: Map<number, Quantiles>;
  private readonly keys: Record<"delay" | "drop" | "duplicate" | "slow" | "action", number>;

  constructor(private readonly setup: Setup) {
    const key = (purpose: keyof typeof Purpose): number => streamKey(setup.seed, Purpose[purpose]);
    this.keys = {
      delay: key("delay"),
      drop: key("drop"),
      duplicate: key("duplicate"),
      slow: key("slow"),
      action: key("action"),
    };
    for (const { delay } of [setup, ...setup.links]) if (delay) this.quantiles.set(delay, quantilesOf(delay));
    this.delay = this.quantiles.get(setup.delay);
    this.fifo = !reorders(setup);
    this.setFaults(setup.faults);
  }

  /** The controller can change them in mid-run. */
  setFaults(faults: Faults): void {
    this.faults = faults;
    this.partitions = faults.partitions.map((partition) => ({ ...partition, separates: separatorOf(partition) }));
    this.slow = new Map(faults.slow.map(({ process, delay }) => [process, quantilesOf(delay)]));
    this.reliable = faults.drop === 0 && faults.duplicate === 0 && faults.partitions.length === 0;
    this.delays = hasDelays({ ...this.setup, faults });
  }

  isFifo(process: number, port: number): boolean {
    return this.fifo || (this.setup.links.length > 0 && this.setting("channels", process, port) === "fifo");
  }

  isHeld(link: number): boolean {
    return this.held.size > 0 && this.held.has(link);
  }

  /** Milliseconds; undefined where no delay is set. `place` is as `Links.placeOf` gives it. */
  delayOf(process: number, port: number, place: number): number | undefined {
    const { setup } = this;
    const delay = setup.links.length === 0 ? this.delay : this.quantiles.get(this.setting("delay", process, port));
    if (!delay && this.slow.size === 0) return undefined;
    const link = setup.network.link(process, port);
    const lag = this.lagOf(process, link + (place < 0 ? ~place : place));
    return delay ? toMicrosecond(delay(draw(this.keys.delay, link, place)) + (lag ?? 0)) : lag;
  }

  /** How long an action waits once it is enabled: as long as a message would, or else no message could come first. */
  waitOf(process: number, occasion: number): number {
    const wait = this.delay?.(draw(this.keys.action, process, occasion)) ?? 0;
    return toMicrosecond(wait + (this.lagOf(process, occasion) ?? 0));
  }

  /** How late a slow process is on some `occasion`. */
  lagOf(process: number, occasion: number): number | undefined {
    const delay = this.slow.size > 0 ? this.slow.get(process) : undefined;
    return delay && toMicrosecond(delay(draw(this.keys.slow, process, occasion)));
  }

  /** What the network does to a message whose turn has come. Real time is slow to read, so the clock is asked last. */
  actionOn(process: number, port: number, place: number, clock: Pick<Clock, "time">): LinkAction {
    if (this.reliable) return "deliver";
    if (this.partitions.length > 0 && this.isPartitioned(process, port, clock)) return "drop";
    if (place < 0 || port === this.setup.network.degree(process)) return "deliver";
    const { drop, duplicate, until } = this.faults;
    const link = this.setup.network.link(process, port);
    const drops = drop > 0 && draw(this.keys.drop, link, place) < drop;
    if (!drops && !(duplicate > 0 && draw(this.keys.duplicate, link, place) < duplicate)) return "deliver";
    if (until !== undefined && clock.time() >= until) return "deliver";
    return drops ? "drop" : "duplicate";
  }

  isPartitioned(process: number, port: number, clock: Pick<Clock, "time">): boolean {
    const from = this.setup.network.otherEnd(process, port);
    let now: number | undefined;
    for (const { separates, at = 0, healAt = Infinity } of this.partitions) {
      if (!separates(from, process)) continue;
      now ??= clock.time();
      if (at <= now && now < healAt) return true;
    }
    return false;
  }

  private setting<Key extends "channels" | "delay">(key: Key, to: number, port: number): LinkRule<number, Delay>[Key] {
    const { links, network } = this.setup;
    for (let at = links.length - 1; at >= 0; at--) {
      const rule = links[at];
      const from = network.otherEnd(to, port);
      if (rule[key] !== undefined && (rule.to ?? to) === to && (rule.from ?? from) === from) return rule[key];
    }
    return this.setup[key];
  }
}
