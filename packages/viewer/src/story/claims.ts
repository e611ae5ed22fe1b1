// What one process's claims come to, by the conventions that the page draws.
import type { Claim } from "ringleader/core";

export type Section = "request" | "enter";

export interface ClaimsSoFar {
  readonly last?: Claim;
  /** The one that tells its role: the last, unless a leader of a term has been named and nothing has outdated that. */
  readonly ofRole?: Claim;
  /** Whether it waits for its critical section, or is in it. */
  readonly section?: Section;
  /** In how many snapshots it has recorded its state. */
  readonly snapshots: number;
}

export const NO_CLAIMS: ClaimsSoFar = { snapshots: 0 };
export const ROLE_FIELDS = ["role", "leader", "elected"];

export function withClaim(before: ClaimsSoFar, claim: Claim): ClaimsSoFar {
  const { section = before.section, snapshot, term } = claim ?? {};
  const led = before.ofRole?.leader === undefined ? undefined : before.ofRole.term;
  const isOtherNews = !ROLE_FIELDS.some((field) => field in Object(claim));
  const keepsRole = typeof led === "number" && isOtherNews && !(Number(term) > led);
  return {
    last: claim,
    ofRole: keepsRole ? before.ofRole : claim,
    section: section === "request" || section === "enter" ? section : undefined,
    snapshots: before.snapshots + Number(snapshot === "state"),
  };
}
