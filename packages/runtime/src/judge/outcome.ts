import { decisionIn, type OutputData } from "../kernel/outputs.js";
import { type ProcessTable, Status } from "../kernel/table.js";
import { separatorOf } from "../model/faults.js";
import type { Network } from "../model/network.js";
import type { Outcome, ProcessOutcome } from "../model/problem.js";
import type { Claim, Decision } from "../model/self.js";
import type { Setup } from "../model/setup.js";
import { ownerOf, type Placement } from "../wire/placement.js";

const NO_CLAIMS: readonly Claim[] = [];

/** An outcome read straight from the table and the blocks' outputs. Make a new one after further steps. */
export class TableOutcome implements Outcome {
  private listed: ProcessOutcome[] | undefined = undefined;
  readonly network: Network;
  private readonly cuts: readonly Outcome["severed"][];

  constructor(
    { network, faults }: Setup,
    readonly anonymous: boolean,
    private readonly table: ProcessTable,
    private readonly placement: Placement,
    private readonly outputs: readonly OutputData[],
    readonly state: (process: number) => unknown,
  ) {
    this.network = network;
    this.cuts = faults.partitions.filter(({ healAt }) => healAt === undefined).map(separatorOf);
  }

  get processes(): readonly ProcessOutcome[] {
    const { network, state } = this;
    this.listed ??= Array.from(network.ids, (id, process) => ({
      id,
      name: network.name(process),
      initiator: this.initiator(process),
      alive: this.alive(process),
      halted: this.halted(process),
      decision: this.decision(process),
      claims: this.claims(process),
      get state() {
        return state(process);
      },
    }));
    return this.listed;
  }

  initiator(process: number): boolean {
    return (this.table.status[process] & Status.notInitiator) === 0;
  }

  alive(process: number): boolean {
    return (this.table.status[process] & Status.crashed) === 0;
  }

  halted(process: number): boolean {
    return (this.table.status[process] & Status.halted) !== 0;
  }

  severed(from: number, to: number): boolean {
    return this.cuts.some((separates) => separates(from, to));
  }

  decision(process: number): Decision | undefined {
    return decisionIn(this.outputs[ownerOf(this.placement, process)], this.table, process) as Decision | undefined;
  }

  claims(process: number): readonly Claim[] {
    return this.outputs[ownerOf(this.placement, process)].claims.get(process) ?? NO_CLAIMS;
  }
}
