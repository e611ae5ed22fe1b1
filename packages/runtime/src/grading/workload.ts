// A submission makes its own requests and tells its own lies, so it could pass by doing less than the reference.
import { type RunOptions, run } from "../api/run.js";
import type { Run } from "../engines/conclude.js";
import { type Algorithm, counted, entryOf, type StepEvent, showCount } from "../model/index.js";

/** What the problem counted in one run, on `n` processes. */
export interface Work {
  readonly n: number;
  readonly counts: Readonly<Record<string, number>>;
}

/** What the reference does in fewer runs than this, an honest submission could miss by chance. */
const OFTEN = 10;

/** The runs that it takes on each size to tell less work from bad luck. Few have a traitor for commander, and small ones are cheap. */
export const runsToCompareWork = (n: number): number => (n < 10 ? 150 : OFTEN);

export async function runCountingWork(algorithm: Algorithm, options: RunOptions): Promise<{ result: Run; work: Work }> {
  const { workload } = algorithm.problem;
  const steps: StepEvent[] = [];
  const onStep = workload?.readsSteps ? (event: StepEvent): number => steps.push(event) : undefined;
  const result = await run(algorithm, { ...options, onStep });
  return {
    result,
    work: { n: result.n, counts: workload?.count(result.outcome, result.messages.byType, steps) ?? {} },
  };
}

/** On each size, a submission's best run must match the reference's worst, and do once what the reference does often. */
export function tellShortfall(reference: readonly Work[], submission: readonly Work[]): string | undefined {
  const bySize = new Map<number, Work[]>();
  for (const work of reference) entryOf(bySize, work.n, () => []).push(work);
  for (const [n, runs] of bySize) {
    for (const what of Object.keys(runs[0].counts)) {
      const amounts = runs.map(({ counts }) => counts[what]);
      if (amounts.filter((amount) => amount > 0).length < OFTEN) continue;
      const least = Math.min(...amounts);
      const best = Math.max(...submission.filter((work) => work.n === n).map(({ counts }) => counts[what]));
      if (best >= Math.max(1, least)) continue;
      const has = best === 0 ? `no run of it has any ${what}` : `the number of ${what} is at most ${showCount(best)}`;
      const asked =
        least === 0 ? "many of the reference's runs do" : `each run of the reference has at least ${showCount(least)}`;
      return `It does less than the exercise asks. On ${counted(n, "process", "processes")}, ${has}, but ${asked}.`;
    }
  }
  return undefined;
}
