import { type Delay, sampleDelay, toMicrosecond } from "../model/delay.js";
import { type Faults, type Partition, separatorOf } from "../model/faults.js";
import { draw, Purpose, streamKey } from "../model/random.js";
import type { LinkRule, Setup } from "../model/setup.js";

/** A message, as far as the rules care. */
export interface Addressed {
  readonly process: number;
  readonly port: number;
  readonly link: number;
  readonly sequence: number;
  readonly duplicated: boolean;
}

export type Chances = Pick<Faults, "drop" | "duplicate" | "until">;

interface Cut {
  readonly separates: (from: number, to: number) => boolean;
  readonly at: number;
  readonly healAt: number;
}

/** The share of messages held back on an undelayed non-FIFO link; smaller behind one that is already waiting. */
const HELD_BACK = { first: 0.4, further: 0.15 };

/** What the model says of each message. Draws depend on the seed, the link and the message's place on it alone. */
export class Rules {
  /** The links that the controller holds. */
  readonly held = new Set<number>();
  /** The controller can change these in mid-run. */
  chances: Chances;
  private cuts: readonly Cut[] = [];
  private readonly slow: Map<number, Delay>;
  private readonly keys: Record<"delay" | "holdBack" | "drop" | "duplicate" | "slow", number>;

  constructor(private readonly setup: Setup) {
    const key = (purpose: keyof typeof Purpose): number => streamKey(setup.seed, Purpose[purpose]);
    this.keys = {
      delay: key("delay"),
      holdBack: key("holdBack"),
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

  /** Milliseconds; undefined where no delay is set. */
  delayOf(message: Addressed): number | undefined {
    const { setup } = this;
    const delay = setup.links.length === 0 ? setup.delay : this.setting("delay", message.process, message.port);
    const lag = this.lagOf(message.process, message.link + message.sequence);
    if (!delay) return lag;
    return toMicrosecond(sampleDelay(delay, this.chance(this.keys.delay, message)) + (lag ?? 0));
  }

  /** How late a slow process is on some `occasion`. */
  lagOf(process: number, occasion: number): number | undefined {
    const delay = this.slow.size > 0 ? this.slow.get(process) : undefined;
    return delay && toMicrosecond(sampleDelay(delay, draw(this.keys.slow, process, occasion)));
  }

  holdsBack(message: Addressed, behindAnother: boolean): boolean {
    return this.chance(this.keys.holdBack, message) < (behindAnother ? HELD_BACK.further : HELD_BACK.first);
  }

  /** What the network does to a message whose turn has come. */
  fateOf(message: Addressed, clock: () => number): "deliver" | "drop" | "duplicate" {
    const { drop, duplicate, until = Infinity } = this.chances;
    if (drop === 0 && duplicate === 0 && this.cuts.length === 0) return "deliver";
    const now = clock();
    const from = this.setup.network.neighbour(message.process, message.port);
    if (this.cuts.some((cut) => cut.at <= now && now < cut.healAt && cut.separates(from, message.process)))
      return "drop";
    if (now >= until || message.duplicated) return "deliver";
    if (this.chance(this.keys.drop, message) < drop) return "drop";
    return this.chance(this.keys.duplicate, message) < duplicate ? "duplicate" : "deliver";
  }

  setPartitions(partitions: readonly Partition<number>[]): void {
    this.cuts = partitions.map((cut) => ({
      separates: separatorOf(cut),
      at: cut.at ?? 0,
      healAt: cut.healAt ?? Infinity,
    }));
  }

  slowDown(process: number, delay: Delay | undefined): void {
    if (delay) this.slow.set(process, delay);
    else this.slow.delete(process);
  }

  private chance(key: number, { link, sequence, duplicated }: Addressed): number {
    return draw(key, link, duplicated ? ~sequence : sequence);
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
