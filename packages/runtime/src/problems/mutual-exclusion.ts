import type { Claim, ClaimOccasion, Finding, Outcome, Problem } from "../model/index.js";
import { always, noLivingProcess, processesWhere, showValue, sometimes } from "../model/index.js";
import { claimsMade, countClaims, isIdle, type Progress, progressOf, readingNoState, someProcess } from "./parts.js";

export interface MutualExclusionOptions {
  /** When every request has to be served. By default, always. */
  readonly progress?: Progress;
}

/** Each process claims `{ section: "request" }`, then `"enter"` and, in a later step, `"exit"`, as often as it likes. */
export function mutualExclusion({ progress = "always" }: MutualExclusionOptions = {}): Problem {
  return {
    name: "mutual exclusion",
    misuseIn,
    workload: claimsMade("entries to the critical section", "processes that enter the critical section", isEntry),
    properties: readingNoState([
      always("at most one process is in the critical section", atMostOneInside),
      ...progressOf(progress, "every request is served", allServed),
      sometimes("one process waits while another is in the critical section", (outcome) =>
        ["request", "enter"].every((section) => someProcess(outcome, (process) => isAt(outcome, process, section))),
      ),
    ]),
    summarise: (outcome) => ({ facts: { Entries: countClaims(outcome, isEntry) } }),
  };
}

const hasSection = (claim: Claim): boolean => claim?.section !== undefined;
const isEntry = (claim: Claim): boolean => claim?.section === "enter";

function isAt(outcome: Outcome, process: number, section: string): boolean {
  return outcome.claims(process).findLast(hasSection)?.section === section && outcome.alive(process);
}

function misuseIn({ section }: Claim, { earlier, ofThisStep }: ClaimOccasion): string | undefined {
  if (section === undefined) return undefined;
  if (section !== "request" && section !== "enter" && section !== "exit")
    return `section must be "request", "enter" or "exit", not ${showValue(section)}`;
  const at = earlier.findLastIndex(hasSection);
  const last = earlier[at]?.section;
  if (section === "request") return last === "enter" ? 'claim "exit" before the next "request"' : undefined;
  const needed = section === "enter" ? "request" : "enter";
  if (last !== needed) return `claim { section: "${needed}" } before each "${section}"`;
  if (section === "enter" || at < ofThisStep) return undefined;
  return 'claim "exit" in a later step than "enter", or no overlap with another process could be seen: exit in an action, in an alarm, or on a message that the process sends to itself';
}

function atMostOneInside(outcome: Outcome): Finding {
  const [one, other] = processesWhere(outcome, (process) => isAt(outcome, process, "enter"));
  return other === undefined || `${outcome.network.name(one)} and ${outcome.network.name(other)} are both in it`;
}

function allServed(outcome: Outcome): Finding {
  const noneAt = (section: string, complaint: string): Finding =>
    noLivingProcess(outcome, (process) => isAt(outcome, process, section), complaint);
  const findings = [
    noneAt("enter", "never left the critical section"),
    noneAt("request", "made a request, but never entered the critical section"),
  ];
  return findings.find((finding) => finding !== true) ?? (!isIdle(outcome, hasSection) || "no process made a request");
}
