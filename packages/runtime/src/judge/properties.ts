import type { Algorithm } from "../model/algorithm.js";
import { messageOf } from "../model/errors.js";
import type { Outcome, Property } from "../model/problem.js";
import type { Verdict } from "../model/result.js";

export interface PropertyJudgement {
  readonly verdict: Verdict;
  readonly failures: readonly { readonly property: string; readonly sentence: string }[];
}

/** Judges the algorithm's properties. Before the run is `over`, only safety can fail, and otherwise it is `limit`. */
export function judge(algorithm: Algorithm, outcome: Outcome, over: boolean): PropertyJudgement {
  const properties = [...algorithm.problem.properties, ...(algorithm.properties ?? [])];
  const failures: { property: string; sentence: string }[] = [];
  let broken = false;
  const fails = (kind: Property["kind"]): boolean => {
    const before = failures.length;
    for (const property of properties) {
      if (property.kind !== kind) continue;
      const fail = (why: string): number =>
        failures.push({ property: property.name, sentence: `"${property.name}" ${why}.` });
      try {
        const finding: unknown = property.check(outcome);
        if (finding === false) fail("fails");
        else if (typeof finding === "string") fail(`fails: ${finding.replace(/\.$/, "")}`);
        else if (finding !== true) throw new TypeError(`it returned ${finding}, not true, false or a string`);
      } catch (error) {
        broken = true;
        fail(`could not be judged: ${messageOf(error)}`);
      }
    }
    return failures.length > before;
  };
  const unsafe = fails("always");
  const unfinished = over && fails("eventually");
  const wrong = unsafe || (over && !unfinished && fails("atEnd"));
  const verdict = broken ? "error" : wrong ? "violated" : unfinished ? "stuck" : over ? "ok" : "limit";
  return { verdict, failures };
}
