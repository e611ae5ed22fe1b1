import type { LinkAction } from "../../kernel/index.js";
import type { Cut, Network, Random } from "../../model/index.js";
import type { Budget } from "../budget.js";
import { anyScale } from "./scale.js";

/** What is left of a budget of faults, which one run spends at random. */
export class Spending {
  /** The chance of a fault at each opportunity. */
  readonly rate: number;
  private readonly left: Record<keyof Budget, number>;

  constructor(
    budget: Budget,
    private readonly network: Network,
    private readonly random: Random,
  ) {
    this.rate = anyScale(random, 0.02 / (network.n + network.edges), 0.4);
    // One kind of fault often hides another, so some runs go without it.
    this.left = { ...budget };
    for (const kind of ["drops", "duplicates", "crashes", "overdue"] as const) {
      if (random.below(4) === 0) this.left[kind] = 0;
    }
  }

  spends(kind: keyof Budget, chance: number = this.rate): boolean {
    if (this.left[kind] === 0 || this.random.next() >= chance) return false;
    this.left[kind]--;
    return true;
  }

  onMessage(): LinkAction {
    return this.spends("drops") ? "drop" : this.spends("duplicates") ? "duplicate" : "deliver";
  }

  /** Most often at the first send, which may be a broadcast. Half of the cuts let it reach just one neighbour. */
  cutAt(process: number): Cut {
    const { random } = this;
    const ports = Array.from({ length: this.network.degree(process) }, (_, port) => port);
    const send = random.below(2) === 0 ? 0 : random.below(ports.length + 1);
    const [share, only] = [random.below(2) * random.next(), random.below(ports.length)];
    return { send, ports: ports.filter((port) => (share === 0 ? port === only : random.next() < share)) };
  }
}
