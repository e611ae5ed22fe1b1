import type { Upcoming } from "../../choosers/by-priority.js";
import { draw, hashText, mix, type Network, type Random } from "../../model/index.js";
import { anyScale } from "./scale.js";

/** What a walk may treat alike: any steps with the same key are all slow, or all quick. */
const GROUPINGS: readonly ((step: Upcoming, network: Network) => number)[] = [
  ({ link = 0 }) => link,
  ({ link = 0, type = "" }) => mix(link, hashText(type)),
  ({ process }) => process,
  ({ process, type = "" }) => mix(process, hashText(type)),
];

/**
 * A random walk, with no regard for the clock: each step waits for some number of others, and an alarm rings when its
 * turn comes. Some groups of messages are far slower than the rest, and now and then other groups are.
 */
export class Walk {
  private readonly grouping: (typeof GROUPINGS)[number];
  private readonly slowShare: number;
  private readonly slowness: number;
  private readonly changeRate: number;
  private readonly alarmKey: number;
  private slowKey: number;

  constructor(
    private readonly random: Random,
    private readonly network: Network,
  ) {
    this.grouping = GROUPINGS[random.below(GROUPINGS.length)];
    this.slowShare = random.below(8) === 0 ? 0 : 0.1 + 0.5 * random.next();
    this.slowness = anyScale(random, 4, 256);
    this.changeRate = random.below(4) === 0 ? 0 : anyScale(random, 1 / 128, 1 / 4);
    this.alarmKey = random.below(2 ** 30);
    this.slowKey = random.below(2 ** 30);
  }

  /** In steps. */
  waitOf(step: Upcoming): number {
    const { random, network } = this;
    if (random.next() < this.changeRate) this.slowKey = random.below(2 ** 30);
    const usual = 2 * network.n * random.next();
    if (step.kind === "message")
      return draw(this.slowKey, this.grouping(step, network), 0) < this.slowShare ? usual * this.slowness : usual;
    if (step.kind === "start") return random.below(2) === 0 ? usual : usual * anyScale(random, 1, 16);
    // Each name has a pace of its own, since one alarm may be a heartbeat and another a timeout.
    return usual * 2 ** Math.floor(1 + 4 * draw(this.alarmKey, hashText(step.alarm ?? ""), 0));
  }
}
