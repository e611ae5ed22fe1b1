// Holds monitors against every order of a run's claims that its causes, and its times, allow.
import { type Claim, copied, entryOf, hashValue, mix, sameValue, withoutNotes } from "../model/index.js";
import { CLOCKS_PER_MOMENT, clocksOf, join, type TracedStep } from "./causal-order.js";
import type { MonitorStates, Monitors } from "./monitors.js";
import type { PropertyFailure } from "./verdict.js";

export interface JudgedOrders {
  readonly judged: number;
  readonly complete: boolean;
  readonly failures: readonly PropertyFailure[];
  /** Of a failure: the least cut that has its claims, and the processes of their steps in order. */
  readonly bad?: { readonly firstBad: number[]; readonly claimOrder: number[] };
}

interface Claiming {
  readonly step: TracedStep;
  readonly claims: readonly Claim[];
}

/** One order of some of the claims. */
interface Prefix {
  /** By process, how many of its steps with claims it has. */
  readonly counts: readonly number[];
  readonly states: MonitorStates;
  readonly last?: { readonly step: TracedStep; readonly before: Prefix };
}

/** A monitor with a larger state takes more of the budget for each step. */
const VALUES_PER_MOMENT = 32;

/** `steps` are in one order that could have happened. About `most` steps with claims are folded, in all. */
export function judgeOrders(monitors: Monitors, steps: readonly TracedStep[], n: number, most: number): JudgedOrders {
  const inOrder = claimingSteps(steps, n);
  const first: Prefix = { counts: new Array(n).fill(0), states: monitors.initial };
  let [judged, spent] = [0, 0];
  let failing: { prefix: Prefix; failures: readonly PropertyFailure[] } | undefined;
  const extend = (before: Prefix, { step, claims }: Claiming, counts = before.counts): Prefix => {
    const copiedBefore = copied.values;
    const { states, failures } = monitors.after(before.states, step.process, claims);
    const prefix = { counts, states, last: { step, before } };
    if (failures.length > 0) failing = { prefix, failures };
    judged++;
    spent += Math.max(1, (copied.values - copiedBefore) / VALUES_PER_MOMENT);
    return prefix;
  };
  for (let [at, prefix] = [0, first]; at < inOrder.length && !failing; at++) prefix = extend(prefix, inOrder[at]);
  spent = 0;
  const isAffordable = steps.length <= CLOCKS_PER_MOMENT * most;
  const clocks = isAffordable && !failing ? clocksOf(steps, n) : undefined;
  const byProcess = Array.from({ length: n }, (): Claiming[] => []);
  for (const claiming of inOrder) byProcess[claiming.step.process].push(claiming);
  const claimants = [...byProcess.keys()].filter((process) => byProcess[process].length > 0);
  // Orders that have the same claims, and leave the monitors alike, go on alike.
  let level = clocks ? [first] : [];
  while (clocks && level.length > 0 && !failing && spent <= most) {
    const next = new Map<number, Prefix[]>();
    for (const prefix of level) {
      const upcoming = claimants.flatMap((process) => byProcess[process][prefix.counts[process]] ?? []);
      for (const claiming of upcoming) {
        const { process, position } = claiming.step;
        const waits = ({ step }: Claiming): boolean =>
          step.process !== process && clocks[n * position + step.process] >= step.ordinal;
        if (failing || spent > most || upcoming.some(waits)) continue;
        const longer = extend(prefix, claiming, prefix.counts.with(process, prefix.counts[process] + 1));
        const alike = entryOf(next, mix(hashValue(longer.counts), hashValue(longer.states)), () => []);
        const isKnown = ({ counts, states }: Prefix): boolean =>
          sameValue([counts, states], [longer.counts, longer.states], true);
        if (!alike.some(isKnown)) alike.push(longer);
      }
    }
    level = [...next.values()].flat();
  }
  if (!failing) return { judged, complete: clocks !== undefined && spent <= most, failures: [] };
  return { judged, complete: false, failures: failing.failures, bad: placeOf(failing.prefix, steps, n, clocks) };
}

function claimingSteps(steps: readonly TracedStep[], n: number): Claiming[] {
  const counts = new Int32Array(n);
  return steps.flatMap((step) => {
    const { process, snapshot } = step;
    if (!snapshot || snapshot.claimCount === counts[process]) return [];
    const claims = withoutNotes(snapshot.claims.slice(counts[process], snapshot.claimCount));
    counts[process] = snapshot.claimCount;
    return claims.length > 0 ? { step, claims } : [];
  });
}

/** Without `clocks`, the order is that of `steps`. */
function placeOf(
  prefix: Prefix,
  steps: readonly TracedStep[],
  n: number,
  clocks: Int32Array | undefined,
): JudgedOrders["bad"] {
  const order: TracedStep[] = [];
  for (let { last } = prefix; last; last = last.before.last) order.push(last.step);
  const firstBad = new Array<number>(n).fill(0);
  if (clocks) for (const { position } of order) join(firstBad, 0, clocks, n * position, n);
  else for (const { process } of steps.slice(0, order[0].position + 1)) firstBad[process]++;
  return { firstBad, claimOrder: order.reverse().map(({ process }) => process) };
}
