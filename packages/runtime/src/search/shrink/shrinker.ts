import { type Intervention, interventionsIn } from "../../choosers/interventions.js";
import type { Judgement } from "../../judge/verdict.js";
import type { Algorithm, Setup } from "../../model/index.js";
import {
  alarmsMayBeLate,
  allowsInputs,
  hasFaults,
  inputValues,
  isFault,
  optionsOf,
  sameValue,
} from "../../model/index.js";
import { type Budget, NO_FAULTS } from "../budget.js";
import { explore } from "../explore/explore.js";
import { walk } from "../explore/path.js";
import { shortest } from "../explore/shortest.js";
import { Space } from "../explore/space.js";
import { sample, stepLimit } from "../sample/sample.js";
import { caseAt, countCases, everyNetwork, hasInputs, LARGEST_SHAPE, namesProcesses, type Scope } from "../scope.js";
import { calmed, fails, runInRounds, type Trial } from "../trial.js";
import { compare, type Measure, measure } from "./measure.js";
import { carryOut, planOf } from "./plan.js";
import { simplify } from "./simplify.js";
import { slice } from "./slice.js";

export interface Shrinking {
  /** Whether the network has to stay as it is. */
  readonly fixed: boolean;
  /** Whether partitions may be swapped for others, and not just removed. */
  readonly anyPartitions: boolean;
  readonly seed: number;
  readonly trial: Trial;
}

/** Effort is counted in steps and states, not in time, so that a seed always gives the same story. */
const EFFORT = { runs: 200, rivals: 12, cases: 4000, states: 30_000, bytes: 2 ** 25 };
const STEPS = { onSample: 150_000, onPlans: 300_000, onSetUp: 30 };

const LOOPS_SOUGHT_UP_TO = 64;
/** Up to this size, every network is searched whole. */
const SMALL = 4;

/** The simplest failure found, starting from `trial`. */
export function shrinkTrial(algorithm: Algorithm, { trial, fixed, anyPartitions, seed }: Shrinking): Trial {
  const shrinker = new Shrinker(algorithm, trial, seed, failsLike(trial.result));
  // Out of lock step, a trial's steps hold its faults, and so need no names.
  const free = !fixed && !namesProcesses(trial.setup.rounds ? trial.setup : withoutFaults(trial));
  if (free) shrinker.removeProcesses();
  if (trial.setup.rounds) {
    shrinker.removeGivenFaults();
    shrinker.removeInterventions();
  } else {
    shrinker.offer(shrinker.best);
    shrinker.simplify();
    if (!shrinker.findShortest(free)) shrinker.startAfresh(anyPartitions);
  }
  shrinker.simplifyInputs();
  return shrinker.best;
}

/** The same verdict, and the same error or the same first property. */
function failsLike(first: Judgement): (judgement: Judgement) => boolean {
  const causes = ({ error, failed }: Judgement): readonly string[] =>
    error ? [error.message.replace(/\d+/g, "")] : failed;
  const [wanted] = causes(first);
  return (judgement) => judgement.verdict === first.verdict && causes(judgement).includes(wanted);
}

export interface LoopSearch {
  readonly setup: Setup;
  readonly budget: Budget;
  readonly fixed: boolean;
}

/** A loop that can go on for ever with the job not done, on the smallest network found that has one. */
export function findLoop(algorithm: Algorithm, { setup, budget, fixed }: LoopSearch): Trial | undefined {
  if (setup.rounds) return undefined;
  const calm = withoutFaults({ setup, timed: false });
  const smaller = fixed || namesProcesses(calm) ? [] : casesUpTo(algorithm, calm, setup.network.n - 1);
  for (const cases of [smaller, calm.network.n <= LOOPS_SOUGHT_UP_TO ? [calm] : []]) {
    let maxStates = EFFORT.states;
    for (const each of cases) {
      const options = { budget, maxStates, maxBytes: EFFORT.bytes, reduce: true };
      const { path, states, stopped } = explore(algorithm, each, options);
      if (path?.loopFrom !== undefined) return walk(algorithm, each, path);
      maxStates -= states;
      if (stopped) break;
    }
  }
  return undefined;
}

function withoutFaults({ setup, timed }: Pick<Trial, "setup" | "timed">): Setup {
  const calm = calmed(setup, timed);
  return { ...calm, faults: { ...calm.faults, partitions: [] } };
}

/** The networks that `check` would itself grow, each with as many initiators as the set-up. It must name no processes. */
function scopesUpTo(algorithm: Algorithm, setup: Setup, n: number): Scope[] {
  const initiators = setup.initiators?.length;
  const scopes: Scope[] = [];
  for (let size = initiators ?? 1; size <= Math.min(n, LARGEST_SHAPE); size++)
    scopes.push(everyNetwork(algorithm, optionsOf(setup), size, initiators));
  return scopes.filter((scope) => hasInputs(algorithm, scope));
}

function casesUpTo(algorithm: Algorithm, setup: Setup, n: number): Setup[] {
  return scopesUpTo(algorithm, setup, Math.min(n, SMALL)).flatMap((sampled) => {
    const scope = { ...sampled, everyInput: true };
    const length = Math.min(countCases(algorithm, scope), EFFORT.cases);
    return Array.from({ length }, (_, at) => caseAt(algorithm, scope, at) ?? []).flat();
  });
}

class Shrinker {
  private size: Measure;
  private samples = 0;

  constructor(
    private readonly algorithm: Algorithm,
    public best: Trial,
    private readonly seed: number,
    private readonly wanted: (judgement: Judgement) => boolean,
  ) {
    this.size = measure(algorithm, this.best);
  }

  /** Searches smaller networks, smallest first, with the faults that the failure has now. */
  removeProcesses(): void {
    const { algorithm, best } = this;
    const setup = best.setup.rounds ? best.setup : withoutFaults(best);
    const budget = setup.rounds && hasFaults(setup.faults) ? NO_FAULTS : this.size.faults;
    for (const scope of scopesUpTo(algorithm, setup, setup.network.n - 1)) {
      const { n } = scope.model.network;
      // A failure that needs the right faults at the right time is far rarer than one that needs an order.
      const runs = Math.min(EFFORT.runs, 8 * n * n) * (best.timed && !setup.rounds ? 32 : 1);
      this.sampleUntil(scope, budget, runs, 1);
      if (this.size.n === n) return;
    }
  }

  removeGivenFaults(): void {
    const offerWith = (change: (faults: Setup["faults"]) => Partial<Setup["faults"]>): void => {
      const { setup } = this.best;
      const milder = { ...setup, faults: { ...setup.faults, ...change(setup.faults) } };
      this.offer(runInRounds(this.algorithm, milder, { maxSteps: stepLimit(this.algorithm, setup.network) }));
    };
    const given = this.best.setup.faults;
    if (given.drop > 0) offerWith(() => ({ drop: 0 }));
    if (given.duplicate > 0) offerWith(() => ({ duplicate: 0 }));
    for (const crash of given.crashes)
      offerWith(({ crashes }) => ({ crashes: crashes.filter((each) => each !== crash) }));
    for (const cut of given.partitions)
      offerWith(({ partitions }) => ({ partitions: partitions.filter((each) => each !== cut) }));
  }

  /** In rounds: the faults and choices that a search has put in, each in turn. */
  removeInterventions(): void {
    if (hasFaults(this.best.setup.faults)) return;
    let kept = this.interventions();
    for (const each of kept.slice(0, EFFORT.runs)) {
      const milder = each.choices?.some(Boolean) ? [{ ...each, choices: each.choices.map(() => 0) }] : [];
      for (const instead of each.cut || isFault(each.kind) ? [[], milder] : [milder]) {
        const fewer = kept.flatMap((other) => (other === each ? instead : other));
        if (!this.offer(this.inRounds(this.best.setup, fewer))) continue;
        kept = fewer;
        break;
      }
    }
  }

  /** Tries the first values for the inputs that the user left open: for all at once, and then for each. */
  simplifyInputs(): void {
    const { algorithm } = this;
    const { inputs, openInputs } = this.best.setup;
    if (!inputs || !openInputs) return;
    const values = inputValues(algorithm);
    const keeps = (simpler: readonly unknown[]): boolean => {
      const { setup } = this.best;
      if (sameValue(simpler, setup.inputs) || !allowsInputs(algorithm, setup, simpler))
        return sameValue(simpler, setup.inputs);
      if (setup.rounds) return this.offer(this.inRounds({ ...setup, inputs: simpler }, this.interventions()));
      const plan = planOf(algorithm, this.best);
      return this.offer(
        carryOut(algorithm, { ...plan, setup: { ...plan.setup, inputs: simpler } }, this.stepsAllowed()),
      );
    };
    if (keeps(inputs.map(() => values[0]))) return;
    for (let at = 0; at < Math.min(inputs.length, EFFORT.runs); at++)
      values.slice(0, 4).some((value) => keeps((this.best.setup.inputs ?? inputs).with(at, value)));
  }

  private interventions(): Intervention[] {
    const { events, whole = events } = this.best;
    return interventionsIn(whole.map(({ step, time }) => ({ ...step, time })));
  }

  private inRounds(setup: Setup, interventions: readonly Intervention[]): Trial {
    return runInRounds(this.algorithm, setup, { maxSteps: stepLimit(this.algorithm, setup.network), interventions });
  }

  /** Edits the execution's own steps, for as long as that helps. */
  simplify(): void {
    const { algorithm } = this;
    let effort = STEPS.onPlans + 30 * this.size.steps;
    for (let before: Measure | undefined; effort > 0 && (!before || compare(this.size, before) < 0);) {
      before = this.size;
      const maxSteps = this.stepsAllowed();
      const keeps: Parameters<typeof simplify>[1] = (plan) => {
        const trial = carryOut(algorithm, plan, maxSteps);
        effort -= trial.events.length + plan.steps.length + STEPS.onSetUp;
        return this.offer(trial);
      };
      simplify(planOf(algorithm, this.best), keeps, () => effort > 0);
    }
  }

  /** Where there are few enough states, finds the very shortest failure. False if there are too many. */
  findShortest(free: boolean): boolean {
    const { algorithm } = this;
    const { setup } = this.best;
    const { horizon } = algorithm.problem;
    const needsClock = this.best.timed && (!alarmsMayBeLate(algorithm, setup) || horizon !== undefined);
    if (needsClock || setup.faults.partitions.length > 0) return false;
    const calm = calmed(setup, false);
    const small = free ? casesUpTo(algorithm, calm, setup.network.n) : [];
    let left = EFFORT.states;
    // Of equally simple failures the last is kept, so the ring 1, 2, 3 goes last.
    for (const each of [calm, ...small.reverse()]) {
      if (each.network.n > this.size.n) continue;
      const space = new Space(algorithm, each, { budget: this.size.faults, timed: false, ordered: true });
      const { path, states } = shortest(space, this.wanted, { maxStates: left, maxBytes: EFFORT.bytes });
      if (path) this.offer(walk(algorithm, each, path));
      left -= states;
      if (left <= 0) return false;
    }
    return true;
  }

  /** Editing cannot bring a failure forward to an earlier election, say, but a new run can. */
  startAfresh(anyPartitions: boolean): void {
    const before = this.best;
    // Without each kind of fault in turn, since what this execution needs, another may not.
    for (const kind of ["partitions", "drops", "duplicates", "overdue", undefined] as const) {
      if (kind && this.size.faults[kind] === 0) continue;
      const setup =
        anyPartitions || kind === "partitions" ? withoutFaults(this.best) : calmed(this.best.setup, this.best.timed);
      const budget = { ...this.size.faults, ...(kind && { [kind]: 0 }), ...(!anyPartitions && { partitions: 0 }) };
      this.sampleUntil({ model: optionsOf(setup), vary: "nothing" }, budget, 15 * EFFORT.runs, EFFORT.rivals);
    }
    if (this.best !== before) this.simplify();
  }

  /** Offers sampled runs until so many have failed as wanted. */
  private sampleUntil(scope: Scope, budget: Budget, runs: number, failures: number): void {
    let effort = 0;
    const seed = this.seed + ++this.samples;
    for (let run = 0, found = 0; run < runs && effort < STEPS.onSample && found < failures; run++) {
      const { events, whole = events, timed } = this.best;
      // Runs that stop early leave room for more of them, and their failures are the short ones.
      const brief = this.best.result.ending === "cut" && timed && run % 16 > 0;
      const maxSteps = brief ? Math.min(whole.length, 16 * scope.model.network.n) : this.stepsAllowed();
      const trial = sample(this.algorithm, { scope, budget, seed, runs, maxSteps, timed }, run);
      effort += trial.events.length + STEPS.onSetUp;
      if (fails(trial) && this.wanted(trial.result)) found++;
      this.offer(trial);
    }
  }

  /** A much longer run is no gain, and may have no end. */
  private stepsAllowed(): number {
    const { events, whole = events } = this.best;
    return 2 * whole.length + 10;
  }

  /** Keeps the trial if it fails as wanted, and is no less simple. */
  offer(trial: Trial): boolean {
    if (!fails(trial) || !this.wanted(trial.result)) return false;
    const sliced = slice(this.algorithm, trial);
    const size = measure(this.algorithm, sliced);
    if (compare(size, this.size) > 0) return false;
    this.best = sliced;
    this.size = size;
    return true;
  }
}
