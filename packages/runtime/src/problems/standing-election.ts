import type { Claim, ClaimOccasion, Finding, Outcome, Problem } from "../model/index.js";
import { always, demand, eventually, noLivingProcess, processesWhere, showValue } from "../model/index.js";
import { type ClaimsOf, checkHorizon, claimsWith, readingNoState } from "./parts.js";

export interface RepeatedElectionOptions {
  /** How long after the last fault the run is judged. */
  readonly horizon: number;
  /** The message types that only tell the result, such as heartbeats. */
  readonly announcement?: readonly string[];
}

export interface StandingElectionOptions extends RepeatedElectionOptions {
  /** Which living process must lead in the end. */
  readonly winner: "max" | "min";
}

/**
 * A process's word on who leads, until its next claim. `since` is `self.now`. After a restart it claims
 * `{ leader: null }` with no time, since it cannot know when it went down.
 */
export type LeaderClaim = { readonly leader: number | null; readonly since?: number };

/** Never two leaders at once; and once faults stop, the living follow the best of them. Reads `LeaderClaim`s. */
export function standingElection({ winner, horizon, announcement = [] }: StandingElectionOptions): Problem {
  demand(winner === "max" || winner === "min", 'A standing election needs winner: "max" or "min".');
  return {
    name: "standing election",
    winner,
    announcement,
    horizon: checkHorizon(horizon),
    misuseIn,
    properties: readingNoState([
      always("at most one leader at a time", oneLeaderAtATime),
      eventually("everyone follows the right leader once faults stop", (outcome) => allFollowBest(outcome, winner)),
    ]),
    summarise: (outcome) => ({
      leaders: livingClaimants(outcome, claimsOf).map((process) => outcome.network.ids[process]),
    }),
  };
}

/** Without its time, a claim to follow another, or nobody, would hide how long the process had led. */
function misuseIn({ leader, since }: Claim, { id, isRestart, earlier }: ClaimOccasion): string | undefined {
  const leads = (): boolean => earlier.findLast((claim) => claim?.leader !== undefined)?.leader === id;
  if (leader === null && since === undefined && !isRestart && leads())
    return "a leader steps down with { leader: null, since: self.now }: only a restart may leave out the time";
  const hasTime = Number.isFinite(since);
  const fits = (leader ?? null) === null ? hasTime || since === undefined : hasTime && typeof leader === "number";
  if (fits) return undefined;
  return `name a leader with { leader, since: self.now }, where the leader is an id, not ${showValue({ leader, since })}`;
}

const claimsOf = claimsWith<LeaderClaim>("leader", "since");

/** The living processes whose latest claim names themselves. */
export function livingClaimants(outcome: Outcome, claimsOf: ClaimsOf<Pick<LeaderClaim, "leader">>): number[] {
  const claimsToLead = (process: number): boolean =>
    claimsOf(outcome, process).at(-1)?.leader === outcome.network.ids[process];
  return processesWhere(outcome, outcome.alive).filter(claimsToLead);
}

interface Reign {
  readonly process: number;
  readonly from: number;
  readonly to: number;
}

/** A reign that a crash ended has no known length, so only its beginning counts. */
function reignsOf(outcome: Outcome, process: number): Reign[] {
  const claims = claimsOf(outcome, process);
  return claims.flatMap(({ leader, since: from }, at) => {
    if (leader !== outcome.network.ids[process] || from === undefined) return [];
    const stands = at === claims.length - 1 && outcome.alive(process);
    return { process, from, to: stands ? Infinity : (claims[at + 1]?.since ?? from) };
  });
}

function oneLeaderAtATime(outcome: Outcome): Finding {
  const { network } = outcome;
  const reigns = [...network.ids.keys()].flatMap((process) => reignsOf(outcome, process));
  reigns.sort((one, other) => one.from - other.from || one.to - other.to);
  const at = reigns.findIndex((reign, earlier) => reigns[earlier + 1]?.from < reign.to);
  return (
    at < 0 || `${network.name(reigns[at + 1].process)} took the lead while ${network.name(reigns[at].process)} had it`
  );
}

function allFollowBest(outcome: Outcome, winner: "max" | "min"): Finding {
  const alive = Array.from(outcome.network.ids).filter((_, process) => outcome.alive(process));
  if (alive.length === 0) return true;
  const best = alive.reduce((one, other) => Math[winner](one, other));
  const strays = (process: number): boolean => claimsOf(outcome, process).at(-1)?.leader !== best;
  return noLivingProcess(outcome, strays, `did not end up following ${best}`);
}
