// What the library does on threads that are already running.
import { generate, observe as observeRuns, type Run, run, ThreadPool, type Verdict } from "ringleader";
import { hirschbergSinclair } from "ringleader/algorithms";
import { showCount } from "ringleader/internal";
import { quantile } from "../statistics.js";
import { type Comparison, compare, type Sample } from "./compare.js";
import { type Lab, scaled, type Workload } from "./lab.js";
import { type HopTimes, relay } from "./relay.js";

/** Each setting keeps its own threads, from its warm-up to its last repeat. */
async function compareWarm(
  lab: Lab,
  settings: readonly { label: string; take(pool: ThreadPool): Promise<Sample> }[],
): Promise<Comparison> {
  const pools = settings.map(() => new ThreadPool());
  const contenders = settings.map(({ label, take }, at) => ({ label, take: () => take(pools[at]) }));
  return compare(contenders, lab).finally(() => Promise.all(pools.map((pool) => pool.close())));
}

function expect(verdict: Verdict, result: Run): Run {
  if (result.verdict === verdict) return result;
  throw new Error(`the verdict was ${result.verdict}. ${result.problems.join(" ")}`);
}

export const latency: Workload = {
  name: "latency",
  summary: "percentiles of the time that one message takes from handler to handler",
  quick: 0.25,
  async measure(lab) {
    const { seed, signal } = lab;
    const hops = scaled(lab, 20_000);
    const settings = [1, 2, 8].map((threads) => ({
      label: threads === 1 ? "within a thread" : `round ${threads} threads`,
      async take(pool: ThreadPool): Promise<Sample> {
        const network = generate({ n: Math.max(2, threads), seed });
        const options = { network, initiators: [1], threads, pool, signal, maxSteps: hops, states: true };
        const { outcome } = expect("limit", await run(relay, options));
        const times = outcome.processes.flatMap(({ state }) => state as HopTimes);
        const [p50Us, p90Us, p99Us, p999Us] = [0.5, 0.9, 0.99, 0.999].map((share) => quantile(times, share));
        return { messages: times.length, p50Us, p90Us, p99Us, p999Us };
      },
    }));
    return { title: "one message at a time round a ring", ...(await compareWarm(lab, settings)), ratios: [] };
  },
};

export const observe: Workload = {
  name: "observe",
  summary: "recorded runs a second of hirschberg-sinclair, n=8, on threads that are reused",
  quick: 0.2,
  async measure(lab) {
    const { seed, signal } = lab;
    const runs = scaled(lab, 1000);
    const network = generate({ n: 8, order: "random", seed });
    let warm = false;
    async function take(pool: ThreadPool): Promise<Sample> {
      // Nine threads each optimise their own code, which takes some thousands of runs.
      const options = { network, seed, pool, signal, runs: warm ? runs : 4 * runs };
      warm = true;
      const begun = performance.now();
      const { distinct, problems } = await observeRuns(hirschbergSinclair, options);
      if (problems.length > 0) throw new Error(problems.join(" "));
      return { runsPerSecond: (1000 * options.runs) / (performance.now() - begun), distinct };
    }
    const comparison = await compareWarm(lab, [{ label: `${showCount(runs)} runs`, take }]);
    return { title: "hirschberg-sinclair, random, n=8, recorded", ...comparison, ratios: [] };
  },
};
