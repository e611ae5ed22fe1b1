import type { Finding, Outcome, Problem } from "../model/index.js";
import { atEnd, eventually, noLivingProcess, processesWhere, stably } from "../model/index.js";
import { allDecide, decided, decisionsFit, firstProcess, readingNoState } from "./parts.js";

/** Each process decides `{ member: true }` or `{ member: false }`. */
export function maximalIndependentSet(): Problem {
  return {
    name: "maximal independent set",
    properties: readingNoState([
      stably("always", "each decision says whether the process is a member", (outcome) =>
        decisionsFit(outcome, "{ member: true } or { member: false }", ({ member }) => typeof member === "boolean"),
      ),
      stably("always", "the set is independent", isIndependent),
      eventually("everyone decides", (outcome) => allDecide(outcome)),
      atEnd("the set is maximal", (outcome) => {
        const couldJoin = (process: number): boolean =>
          !isMember(outcome, process) && memberBeside(outcome, process) < 0;
        return noLivingProcess(outcome, couldJoin, "could join the set, since no neighbour is a member");
      }),
    ]),
    summarise: (outcome) => ({
      facts: { Members: processesWhere(outcome, (process) => isMember(outcome, process)).length },
    }),
  };
}

const isMember = (outcome: Outcome, process: number): boolean => decided(outcome, process, "member") === true;

/** -1 where there is none. On a ring of one, a process is linked to itself. */
function memberBeside(outcome: Outcome, process: number): number {
  const { network } = outcome;
  for (let port = 0, degree = network.degree(process); port < degree; port++) {
    const neighbour = network.neighbour(process, port);
    if (neighbour !== process && isMember(outcome, neighbour)) return neighbour;
  }
  return -1;
}

function isIndependent(outcome: Outcome): Finding {
  const { network } = outcome;
  const one = firstProcess(outcome, (process) => isMember(outcome, process) && memberBeside(outcome, process) >= 0);
  return (
    one < 0 || `the neighbours ${network.name(one)} and ${network.name(memberBeside(outcome, one))} are both members`
  );
}
