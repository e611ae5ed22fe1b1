import { type Delay, sampleDelay, toMicrosecond } from "../model/delay.js";
import { type Faults, type Partition, separatorOf } from "../model/faults.js";
import { draw, Purpose, streamKey } from "../model/random.js";
import type { LinkRule, Setup } from "../model/setup.js";

export type Chances = Pick<Faults, "drop" | "duplicate" | "until">;

export type LinkAction = "deliver" | "drop" | "duplicate";

interface ActivePartition {
  readonly separates: (from: number, to: number) => boolean;
  readonly at: number;
  readonly healAt: number;
}

/** What the model says of each message. Draws depend on the seed, the link and the message's place on it alone. */
export class Rules {
  /** The links that the controller holds. */
  readonly held = new Set<number>();
  /** The controller can change these in mid-run. */
  chances: Chances;
  private partitions: readonly ActivePartition[] = [];
  private readonly slow: Map<number, Delay>;
  private readonly keys: Record<"delay" | "drop" | "duplicate" | "slow", number>;

  constructor(private readonly setup: Setup) {
    const key = (purpose: keyof typeof Purpose): number => streamKey(setup.seed, Purpose[purpose]);
    this.keys = {
      delay: key("delay"),
      drop: key("drop"),
      duplicate: key("duplicate"),
      slow: key("slow"),
    };
    this.chances = setup.faults;
    this.slow = new Map(setup.faults.slow.map(({ process, delay }) => [process, delay]));
    this.setPartitions(setup.faults.partitions);
  }

  isFifo(process: number, port: number): boolean {
    const { links, channels } = this.setup;
    return (links.length === 0 ? channels : this.setting("channels", process, port)) === "fifo";
  }

  isHeld(link: number): boolean {
    return this.held.size > 0 && this.held.has(link);
  }

  /** Milliseconds; undefined where no delay is set. `place` is as `Links.placeOf` gives it. */
  delayOf(process: number, port: number, place: number): number | undefined {
    const { setup } = this;
    const delay = setup.links.length === 0 ? setup.delay : this.setting("delay", process, port);
    if (!delay && this.slow.size === 0) return undefined;
    const link = setup.network.link(process, port);
    const lag = this.lagOf(process, link + (place < 0 ? ~place : place));
    return delay ? toMicrosecond(sampleDelay(delay, draw(this.keys.delay, link, place)) + (lag ?? 0)) : lag;
  }

  /** How late a slow process is on some `occasion`. */
  lagOf(process: number, occasion: number): number | undefined {
    const delay = this.slow.size > 0 ? this.slow.get(process) : undefined;
    return delay && toMicrosecond(sampleDelay(delay, draw(this.keys.slow, process, occasion)));
  }

  /** Whether the network leaves every message alone. */
  get reliable(): boolean {
    return this.chances.drop === 0 && this.chances.duplicate === 0 && this.partitions.length === 0;
  }

  /** What the network does to a message whose turn has come. */
  actionOn(process: number, port: number, place: number, now: number): LinkAction {
    const { drop, duplicate, until = Infinity } = this.chances;
    if (this.isPartitioned(process, port, now)) return "drop";
    if (now >= until || place < 0) return "deliver";
    const link = this.setup.network.link(process, port);
    if (draw(this.keys.drop, link, place) < drop) return "drop";
    return draw(this.keys.duplicate, link, place) < duplicate ? "duplicate" : "deliver";
  }

  isPartitioned(process: number, port: number, now: number): boolean {
    const from = this.setup.network.neighbour(process, port);
    return this.partitions.some(({ at, healAt, separates }) => at <= now && now < healAt && separates(from, process));
  }

  setPartitions(partitions: readonly Partition<number>[]): void {
    this.partitions = partitions.map((partition) => ({
      separates: separatorOf(partition),
      at: partition.at ?? 0,
      healAt: partition.healAt ?? Infinity,
    }));
  }

  slowDown(process: number, delay: Delay | undefined): void {
    if (delay) this.slow.set(process, delay);
    else this.slow.delete(process);
  }

  private setting<Key extends "channels" | "delay">(key: Key, to: number, port: number): LinkRule<number, Delay>[Key] {
    const { links, network } = this.setup;
    for (let at = links.length - 1; at >= 0; at--) {
      const rule = links[at];
      const from = network.neighbour(to, port);
      if (rule[key] !== undefined && (rule.to ?? to) === to && (rule.from ?? from) === from) return rule[key];
    }
    return this.setup[key];
  }
}
