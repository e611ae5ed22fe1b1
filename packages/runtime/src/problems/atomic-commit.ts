import type { Finding, Outcome, Problem } from "../model/index.js";
import { atEnd, sometimes, stably } from "../model/index.js";
import {
  allAgree,
  allDecide,
  decided,
  decisionsFit,
  firstProcess,
  type Progress,
  progressOf,
  readingNoState,
} from "./parts.js";

export interface AtomicCommitOptions {
  /** When everyone has to decide. By default, always. */
  readonly progress?: Progress;
  /** Whether a timeout may abort a transaction that everyone voted for, though nothing failed. False by default. */
  readonly timeouts?: boolean;
}

/** Each process's input is its vote, true or false, and it decides `{ commit }`. */
export function atomicCommit({ progress = "always", timeouts = false }: AtomicCommitOptions = {}): Problem {
  return {
    name: "atomic commit",
    properties: readingNoState([
      stably("always", "each decision is commit or abort", (outcome) =>
        decisionsFit(outcome, "{ commit: true } or { commit: false }", ({ commit }) => typeof commit === "boolean"),
      ),
      stably("always", "agreement", (outcome) => allAgree(outcome, (process) => decided(outcome, process, "commit"))),
      stably("always", "a commit needs every vote to be yes", commitsWithEveryVote),
      ...progressOf(progress, "everyone decides", (outcome) => allDecide(outcome)),
      ...(timeouts ? [] : [{ ...atEnd("an abort needs a no vote or a fault", abortsWithReason), faultless: true }]),
      sometimes("the transaction commits", (outcome) => outcome.network.n > 1 && firstToDecide(outcome, true) >= 0),
    ]),
  };
}

const firstToDecide = (outcome: Outcome, commit: boolean): number =>
  firstProcess(outcome, (process) => decided(outcome, process, "commit") === commit);

function firstAgainst(outcome: Outcome): number {
  return firstProcess(outcome, (process) => {
    const vote = outcome.input(process);
    if (typeof vote !== "boolean") throw new Error("the votes are the inputs, so declare inputs: [true, false]");
    return !vote;
  });
}

function commitsWithEveryVote(outcome: Outcome): Finding {
  const { network } = outcome;
  const [committed, against] = [firstToDecide(outcome, true), firstAgainst(outcome)];
  return committed < 0 || against < 0 || `${network.name(committed)} committed, but ${network.name(against)} voted no`;
}

function abortsWithReason(outcome: Outcome): Finding {
  const aborted = firstToDecide(outcome, false);
  if (aborted < 0 || firstAgainst(outcome) >= 0) return true;
  return `${outcome.network.name(aborted)} aborted, though everyone voted yes and nothing failed`;
}
