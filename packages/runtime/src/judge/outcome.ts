import { decisionIn, NO_CLAIMS, type OutputData } from "../kernel/outputs.js";
import { type ProcessTable, Status } from "../kernel/table.js";
import type { Algorithm } from "../model/algorithm.js";
import { separatorOf } from "../model/faults.js";
import type { Network } from "../model/network.js";
import type { Outcome, ProcessOutcome } from "../model/problem.js";
import type { Claim, Decision } from "../model/self.js";
import type { Setup } from "../model/setup.js";
import { ownerOf, type Placement } from "../wire/placement.js";

/** What follows from the set-up, and from each process's status and outputs. Make a new one for each moment. */
export abstract class BaseOutcome implements Outcome {
  readonly network: Network;
  readonly anonymous: boolean;
  private listed: ProcessOutcome[] | undefined = undefined;
  private separators: readonly Outcome["severed"][] | undefined = undefined;

  constructor(
    algorithm: Algorithm,
    private readonly setup: Setup,
  ) {
    this.network = setup.network;
    this.anonymous = algorithm.anonymous === true;
  }

  abstract decision(process: number): Decision | undefined;
  abstract claims(process: number): readonly Claim[];
  abstract state(process: number): unknown;
  protected abstract status(process: number): number;

  get processes(): readonly ProcessOutcome[] {
    if (this.listed) return this.listed;
    const listed: ProcessOutcome[] = [];
    for (let process = 0; process < this.network.n; process++) listed.push(this.describe(process));
    this.listed = listed;
    return listed;
  }

  initiator(process: number): boolean {
    return (this.status(process) & Status.notInitiator) === 0;
  }

  alive(process: number): boolean {
    return (this.status(process) & Status.crashed) === 0;
  }

  halted(process: number): boolean {
    return (this.status(process) & Status.halted) !== 0;
  }

  severed(from: number, to: number): boolean {
    this.separators ??= this.setup.faults.partitions.filter(({ healAt }) => healAt === undefined).map(separatorOf);
    return this.separators.some((separates) => separates(from, to));
  }

  protected describe(process: number, state: () => unknown = () => this.state(process)): ProcessOutcome {
    return {
      id: this.network.ids[process],
      name: this.network.name(process),
      initiator: this.initiator(process),
      alive: this.alive(process),
      halted: this.halted(process),
      decision: this.decision(process),
      claims: this.claims(process),
      get state() {
        return state();
      },
    };
  }
}

/** The end of a run, read straight from the table and the blocks' outputs. */
export class TableOutcome extends BaseOutcome {
  constructor(
    algorithm: Algorithm,
    setup: Setup,
    private readonly table: ProcessTable,
    private readonly placement: Placement,
    private readonly outputs: readonly OutputData[],
    readonly state: (process: number) => unknown,
  ) {
    super(algorithm, setup);
  }

  decision(process: number): Decision | undefined {
    return decisionIn(this.outputs[ownerOf(this.placement, process)], this.table, process) as Decision | undefined;
  }

  claims(process: number): readonly Claim[] {
    return this.outputs[ownerOf(this.placement, process)].claims.get(process) ?? NO_CLAIMS;
  }

  protected status(process: number): number {
    return this.table.status[process];
  }
}
