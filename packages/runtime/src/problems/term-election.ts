import type { Claim, Finding, Outcome, Problem } from "../model/index.js";
import { eventually, processesWhere, showValue, stably } from "../model/index.js";
import { checkHorizon, claimsWith, readingNoState } from "./parts.js";
import { livingClaimants, type RepeatedElectionOptions } from "./standing-election.js";

/** A process's word that `leader` leads `term`. After a restart it claims a `leader` of null: it no longer leads. */
export type TermClaim = { readonly term: number; readonly leader: number | null };

/** At most one leader a term; and once faults stop, a leader emerges wherever a majority can talk. Reads `TermClaim`s. */
export function termElection({ horizon, announcement = [] }: RepeatedElectionOptions): Problem {
  return {
    name: "election by terms",
    winner: "any",
    announcement,
    horizon: checkHorizon(horizon),
    misuseIn: misuseOfTerm,
    properties: readingNoState([
      stably("always", "at most one leader a term", oneLeaderATerm),
      eventually("a leader emerges once faults stop", leaderEmerges),
    ]),
    summarise(outcome) {
      const terms = latestTerms(outcome);
      const latest = terms.reduce((one, other) => Math.max(one, other));
      const leaders = livingClaimants(outcome, claimsOf).filter((process) => terms[process] === latest);
      return { leaders: leaders.map((process) => outcome.network.ids[process]) };
    },
  };
}

export function misuseOfTerm({ term, leader }: Claim): string | undefined {
  const namesLeader = typeof leader === "number" && Number.isFinite(term);
  if (leader === undefined || leader === null || namesLeader) return undefined;
  return `name a leader with { term, leader }, where the term is a number and the leader is an id, not ${showValue({ term, leader })}`;
}

const claimsOf = claimsWith<TermClaim>("term", "leader");

function leadersNamedBy(outcome: Outcome, process: number): TermClaim[] {
  return claimsOf(outcome, process).filter(({ leader }) => typeof leader === "number");
}

/** For each process, the latest term whose leader it has named. */
function latestTerms(outcome: Outcome): number[] {
  return Array.from(outcome.network.ids, (_, process) =>
    leadersNamedBy(outcome, process).reduce((latest, { term }) => Math.max(latest, term), -Infinity),
  );
}

export function oneLeaderATerm(outcome: Outcome): Finding {
  const leaders = new Map<number, number | null>();
  for (let process = 0; process < outcome.network.n; process++) {
    for (const { term, leader } of leadersNamedBy(outcome, process)) {
      const rival = leaders.get(term) ?? leader;
      if (rival !== leader) return `${rival} and ${leader} both lead term ${term}`;
      leaders.set(term, leader);
    }
  }
  return true;
}

/** A leader counts until a successor is named, so an election that is under way at the horizon is no failure. */
function leaderEmerges(outcome: Outcome): Finding {
  const alive = processesWhere(outcome, outcome.alive);
  const terms = latestTerms(outcome);
  const majority = (agrees: (process: number) => boolean): boolean =>
    alive.filter(agrees).length > outcome.network.n / 2;
  const couldWin = (candidate: number): boolean =>
    majority((voter) => !outcome.severed(candidate, voter) && !outcome.severed(voter, candidate));
  const leads = (leader: number): boolean =>
    majority((follower) => !outcome.severed(leader, follower) && terms[follower] <= terms[leader]);
  const isLed = livingClaimants(outcome, claimsOf).some(leads);
  return isLed || !alive.some(couldWin) || "a majority is alive and connected, but nobody leads it";
}
