import type { Delay, Faults, LinkRule, Partition, Setup } from "../model/index.js";
import { draw, Purpose, sampleDelay, separatorOf, streamKey, toMicrosecond } from "../model/index.js";

export type LinkAction = "deliver" | "drop" | "duplicate";

/** What the model says of each message. Draws depend on the seed, the link and the message's place on it alone. */
export class Rules {
  /** The links that the controller holds. */
  readonly held = new Set<number>();
  private faults!: Faults;
  private partitions!: readonly (Partition<number> & { readonly separates: ReturnType<typeof separatorOf> })[];
  private slow!: Map<number, Delay>;
  private readonly keys: Record<"delay" | "drop" | "duplicate" | "slow", number>;

  constructor(private readonly setup: Setup) {
    const key = (purpose: keyof typeof Purpose): number => streamKey(setup.seed, Purpose[purpose]);
    this.keys = { delay: key("delay"), drop: key("drop"), duplicate: key("duplicate"), slow: key("slow") };
    this.setFaults(setup.faults);
  }

  /** The controller can change them in mid-run. */
  setFaults(faults: Faults): void {
    this.faults = faults;
    this.partitions = faults.partitions.map((partition) => ({ ...partition, separates: separatorOf(partition) }));
    this.slow = new Map(faults.slow.map(({ process, delay }) => [process, delay]));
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
    return this.faults.drop === 0 && this.faults.duplicate === 0 && this.partitions.length === 0;
  }

  /** What the network does to a message whose turn has come. */
  actionOn(process: number, port: number, place: number, now: number): LinkAction {
    const { drop, duplicate, until = Infinity } = this.faults;
    if (this.isPartitioned(process, port, now)) return "drop";
    if (now >= until || place < 0) return "deliver";
    const link = this.setup.network.link(process, port);
    if (draw(this.keys.drop, link, place) < drop) return "drop";
    return draw(this.keys.duplicate, link, place) < duplicate ? "duplicate" : "deliver";
  }

  isPartitioned(process: number, port: number, now: number): boolean {
    const from = this.setup.network.neighbour(process, port);
    const lasts = ({ at = 0, healAt = Infinity }: Partition<number>): boolean => at <= now && now < healAt;
    return this.partitions.some((partition) => lasts(partition) && partition.separates(from, process));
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
