import type { RoundPolicy } from "../../choosers/interventions.js";
import type { LockstepChooser } from "../../choosers/lockstep.js";
import { crashesIn, type Random, type Setup } from "../../model/index.js";
import type { Budget } from "../budget.js";
import type { Attempt } from "../trial.js";
import { anyScale } from "./scale.js";
import { Spending } from "./spending.js";

/** Spends a budget of faults in synchronous rounds. */
export class RoundAdversary {
  private readonly spending: Spending;
  /** The chance of a crash in a step that is no delivery: in most algorithms, those are the steps that send. */
  private readonly crashRate: number;
  /** The processes that a broadcast has reached, although a crash cut it. Lower bounds rest on chains of those. */
  private readonly knowing = new Set<number>();

  constructor(
    private readonly setup: Setup,
    budget: Budget,
    private readonly random: Random,
  ) {
    this.spending = new Spending(budget, setup.network, random);
    this.crashRate = anyScale(random, 0.25 / setup.network.n ** 2, 0.5);
  }

  readonly policy: RoundPolicy = (process, _round, isMessage) => {
    const { spending } = this;
    const action = isMessage ? spending.onMessage() : undefined;
    const rate = isMessage ? spending.rate / 4 : this.knowing.has(process) ? 0.5 : this.crashRate;
    return { action, cut: spending.spends("crashes", rate) ? spending.cutAt(process) : undefined };
  };

  /** After a step, or before the first. */
  readonly interfere = ({ simulation, events }: Attempt): void => {
    const { random, spending } = this;
    const chooser = simulation.block.chooser as LockstepChooser;
    const event = events.at(-1);
    if (!event && spending.spends("crashes", spending.rate / 2))
      chooser.scheduleLifecycle({ kind: "crash", process: random.below(this.setup.network.n), due: 0 });
    if (!event || !crashesIn(event.step)) return;
    for (const { receiver } of event.sent) this.knowing.add(receiver);
    const due = event.time + Math.ceil(anyScale(random, 1 / 2, 8));
    if (spending.spends("restarts", 0.8))
      chooser.scheduleLifecycle({ kind: "restart", process: event.step.process, due });
  };
}
