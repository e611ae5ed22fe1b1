import type { Claim, ClaimOccasion, Finding, Outcome, Problem } from "../model/index.js";
import { atEnd, monitor, noLivingProcess, sameValue, showValue, sometimes } from "../model/index.js";
import { afterClaim, atFirst } from "./linearizability.js";
import { claimsMade, countClaims, isIdle, type Progress, progressOf, readingNoState, someProcess } from "./parts.js";

export interface RegisterOptions {
  /** What it holds before any write. Null by default. */
  readonly initial?: unknown;
  /** When every operation has to return. By default, always. */
  readonly progress?: Progress;
}

/**
 * A client claims `{ register: "write", value }` or `{ register: "read" }` as it begins an operation, and
 * `{ register: "return" }` as it ends it, with the `value` of a read.
 */
export function linearizableRegister({ initial = null, progress = "always" }: RegisterOptions = {}): Problem {
  return {
    name: "linearizable register",
    misuseIn,
    workload: claimsMade("completed operations", "processes that complete an operation", isReturn),
    properties: readingNoState([
      monitor("the operations are linearizable", atFirst(initial), afterClaim),
      // After a restart, a client may well begin anew.
      { ...atEnd("a client has one operation at a time", oneAtATime), faultless: true },
      ...progressOf(progress, "every operation returns", allReturn),
      sometimes("a read returns what only another process wrote", (outcome) =>
        someProcess(outcome, (process) => readsFromOthers(outcome.claims(process), initial)),
      ),
    ]),
    summarise: (outcome) => ({ facts: { Operations: countClaims(outcome, isReturn) } }),
  };
}

const isOfRegister = (claim: Claim): boolean => claim?.register !== undefined;
const isReturn = (claim: Claim): boolean => claim?.register === "return";
const isBusy = (claims: readonly Claim[]): boolean =>
  (claims.findLast(isOfRegister)?.register ?? "return") !== "return";

function misuseIn({ register, value }: Claim, { earlier }: ClaimOccasion): string | undefined {
  if (register === undefined || register === "read") return undefined;
  if (register === "write") return value === undefined ? 'begin a write with { register: "write", value }' : undefined;
  if (register !== "return") return `register must be "read", "write" or "return", not ${showValue(register)}`;
  if (!isBusy(earlier)) return 'claim a "read" or a "write" before each "return"';
  const lacksValue = value === undefined && earlier.findLast(isOfRegister)?.register === "read";
  return lacksValue ? 'end a read with { register: "return", value }' : undefined;
}

function allReturn(outcome: Outcome): Finding {
  if (isIdle(outcome, isOfRegister)) return "no process began an operation";
  return noLivingProcess(
    outcome,
    (process) => isBusy(outcome.claims(process)),
    "began an operation that never returned",
  );
}

function oneAtATime(outcome: Outcome): Finding {
  const overlaps = (process: number): boolean =>
    outcome
      .claims(process)
      .filter(isOfRegister)
      .some((claim, at) => isReturn(claim) !== (at % 2 === 1));
  return noLivingProcess(outcome, overlaps, "began an operation before the last one had returned");
}

function readsFromOthers(claims: readonly Claim[], initial: unknown): boolean {
  const own = claims.filter(isOfRegister);
  const known = [initial, ...own.flatMap(({ register, value }) => (register === "write" ? [value] : []))];
  return own.some(
    (claim, at) =>
      isReturn(claim) && own[at - 1].register === "read" && !known.some((value) => sameValue(value, claim.value)),
  );
}
