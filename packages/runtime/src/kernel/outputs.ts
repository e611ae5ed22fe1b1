import { type Claim, copyValue, entryOf, sameValue } from "../model/index.js";
import type { ProcessTable } from "./table.js";

export interface Retraction {
  readonly process: number;
  readonly first: unknown;
  readonly second: unknown;
}

export interface OutputData {
  readonly decisions: readonly unknown[];
  readonly claims: ReadonlyMap<number, readonly Claim[]>;
  /** Of the processes that tried to change a decision, the one with the lowest index. */
  readonly retraction: Retraction | undefined;
}

export const NO_CLAIMS: readonly Claim[] = [];

/** A block's irrevocable outputs. */
export class Outputs implements OutputData {
  readonly decisions: unknown[] = [];
  readonly claims = new Map<number, Claim[]>();
  retraction: Retraction | undefined = undefined;

  constructor(private readonly table: ProcessTable) {}

  decisionOf(process: number): unknown {
    return decisionIn(this, this.table, process);
  }

  decide(process: number, decision: unknown): void {
    if (decision === undefined) throw new TypeError("decide needs a value, such as { leader: id }");
    const first = this.decisionOf(process);
    if (first === undefined) {
      // A million processes that decide alike share one copy.
      if (!sameValue(decision, this.decisions.at(-1))) this.decisions.push(copyValue(decision));
      this.table.decisions[process] = this.decisions.length;
    } else if (!sameValue(first, decision) && process < (this.retraction?.process ?? Infinity)) {
      this.retraction = { process, first, second: copyValue(decision) };
    }
  }

  claimsOf(process: number): readonly Claim[] {
    return this.claims.get(process) ?? NO_CLAIMS;
  }

  /** Takes back what the process has put out, for a search that runs it again. */
  reset(process: number): void {
    this.table.decisions[process] = 0;
    this.claims.delete(process);
    this.retraction = undefined;
  }

  claim(process: number, claim: Claim): void {
    entryOf(this.claims, process, () => []).push(copyValue(claim));
  }
}

export function decisionIn({ decisions }: OutputData, table: ProcessTable, process: number): unknown {
  const position = table.decisions[process];
  return position === 0 ? undefined : decisions[position - 1];
}
