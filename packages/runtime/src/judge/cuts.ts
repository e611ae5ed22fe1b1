// Judges `always` properties at every consistent cut of a run: Cooper and Marzullo's "possibly".
// A cut is how many steps each process has taken. It is consistent if it holds the causes of all its steps.

import { Host, type Snapshot, Status, snapshotOf } from "../kernel/index.js";
import type { Algorithm, Moments, Property } from "../model/index.js";
import { CLOCKS_PER_MOMENT, causalOrder, clocksOf, join, type TracedRun, type TracedStep } from "./causal-order.js";
import { MomentJudge, type View } from "./moments.js";
import { Monitors } from "./monitors.js";
import { judgeOrders } from "./orders.js";
import { Traffic } from "./traffic.js";
import type { PropertyFailure } from "./verdict.js";

export interface JudgedCuts {
  readonly moments: Moments;
  /** Those at the first bad cut. */
  readonly failures: readonly PropertyFailure[];
}

/** By `always` properties and monitors. The failures of the first come first. */
export function judgeMoments(algorithm: Algorithm, properties: readonly Property[], run: TracedRun): JudgedCuts {
  const invariants = properties.filter(({ kind }) => kind === "always");
  const monitors = Monitors.of(algorithm, run.setup);
  const { most } = run;
  const none: JudgedCuts = { moments: { judged: 0, most, complete: true }, failures: [] };
  const cuts = invariants.length > 0 ? judgeCuts(algorithm, invariants, run) : none;
  if (!monitors || cuts.failures.length > 0) return cuts;
  const { steps, whole } = causalOrder(run, false);
  const { judged, complete, failures, bad } = judgeOrders(monitors, steps, run.setup.network.n, most);
  const moments = { judged: cuts.moments.judged + judged, most, complete: cuts.moments.complete && complete && whole };
  return { moments: { ...moments, ...bad }, failures };
}

function judgeCuts(algorithm: Algorithm, properties: readonly Property[], run: TracedRun): JudgedCuts {
  const { most } = run;
  const judge = new MomentJudge(algorithm, run.setup, properties);
  const host = Host.alone(algorithm, run.setup);
  let order: ReturnType<typeof causalOrder> | undefined;
  let firsts: Snapshot[] = [];
  for (let readsStates: boolean | undefined; ;) {
    const { partsRead } = judge;
    if (readsStates !== partsRead > 0) {
      readsStates = partsRead > 0;
      firsts = Array.from(run.setup.network.ids, (_, process) =>
        snapshotOf(host, process, readsStates ? undefined : {}),
      );
      order = undefined;
    }
    const search = new CutSearch(judge, firsts, most);
    // Most properties show at once what they read, and ordering the steps is the dear part.
    if (search.judgeAt(search.firstViews, search.badCut)) {
      order ??= causalOrder(run, readsStates);
      const traces = run.traces.flatMap(({ processes }) => processes);
      search.judgeAll(
        order.steps,
        judge.readsTraffic ? new Traffic(run.setup.network, traces, order.steps) : undefined,
      );
    }
    if (judge.partsRead > partsRead) continue;
    const { judged, exhausted, failures, badCut } = search;
    const firstBad = failures.length > 0 && { firstBad: badCut };
    const complete = !firstBad && !exhausted && order?.whole === true;
    return { moments: { judged, most, complete, ...firstBad }, failures };
  }
}

/** A cut, with those of its visible steps that no other one follows. */
interface Antichain {
  readonly cut: readonly number[];
  readonly members: readonly TracedStep[];
}

/** One pass, which holds for as long as the properties read nothing new. */
class CutSearch {
  judged = 0;
  exhausted = false;
  failures: readonly PropertyFailure[] = [];
  badCut: number[];
  readonly firstViews: readonly View[];
  private readonly partsRead: number;
  /** By process: its visible steps; its view after each; and by the number of its steps, how many of them are visible. */
  private readonly visible: TracedStep[][];
  private readonly views: View[][];
  private readonly visibleAmong: number[][];
  /** By position, how many steps up to there are visible. */
  private readonly visibleUpTo: number[] = [];
  private claims = 0;
  private spent = 0;
  private traffic: Traffic | undefined;

  constructor(
    private readonly judge: MomentJudge,
    firsts: readonly Snapshot[],
    private readonly most: number,
  ) {
    this.partsRead = judge.partsRead;
    this.firstViews = firsts.map((snapshot) => ({ snapshot }));
    this.visible = firsts.map(() => []);
    this.views = this.firstViews.map((view) => [view]);
    this.visibleAmong = firsts.map(() => [0]);
    this.badCut = firsts.map(() => 0);
  }

  /** False if the pass ends here. */
  judgeAt(views: readonly View[], cut: readonly number[]): boolean {
    this.judged++;
    this.spent += this.costOfMoment;
    this.failures = this.judge.failuresAt(views, (process) => this.traffic?.towards(process, cut) ?? []);
    return this.failures.length === 0 && this.judge.partsRead === this.partsRead;
  }

  judgeAll(steps: readonly TracedStep[], traffic: Traffic | undefined): void {
    this.traffic = traffic;
    for (const step of steps) this.note(step);
    const stride = Math.ceil(((this.visibleUpTo.at(-1) ?? 0) * this.costOfMoment) / this.most);
    if (!this.judgeInOrder(steps, stride)) return;
    this.exhausted = stride > 1 || steps.length > CLOCKS_PER_MOMENT * this.most;
    const bad = this.exhausted ? undefined : this.judgeOtherCuts(steps);
    if (!bad || this.failures.length === 0) return;
    const inCut = steps.filter(({ process, ordinal }) => ordinal <= bad[process]);
    this.judgeInOrder(inCut, 1);
  }

  /** A property may read through all the claims, and finding what is in flight goes through all the messages. */
  private get costOfMoment(): number {
    return 1 + (this.claims + (this.traffic?.size ?? 0)) / (16 * (this.views.length + 8));
  }

  private note(step: TracedStep): void {
    const { process } = step;
    const views = this.views[process];
    const before = views[views.length - 1].snapshot;
    const { snapshot = before } = step;
    const isVisible = this.judge.isVisible(before, snapshot);
    if (isVisible) {
      views.push({ snapshot });
      this.visible[process].push(step);
      this.claims += snapshot.claimCount - before.claimCount;
    }
    this.visibleAmong[process].push(views.length - 1);
    this.visibleUpTo.push((this.visibleUpTo.at(-1) ?? 0) + Number(isVisible));
  }

  /** After every so many visible steps, and before each crash, which may hide what was wrong. */
  private judgeInOrder(steps: readonly TracedStep[], stride: number): boolean {
    const views = [...this.firstViews];
    let unjudged = 0;
    this.badCut.fill(0);
    for (const { process, ordinal } of steps) {
      const view = this.views[process][this.visibleAmong[process][ordinal]];
      const crashes = view.snapshot.status & ~views[process].snapshot.status & Status.crashed;
      if (crashes && unjudged > 0 && this.spent < 2 * this.most && !this.judgeAt(views, this.badCut)) return false;
      this.badCut[process] = ordinal;
      if (view === views[process]) continue;
      views[process] = view;
      if (++unjudged < stride) continue;
      unjudged = 0;
      if (!this.judgeAt(views, this.badCut)) return false;
    }
    return true;
  }

  /**
   * Each cut is the causal past of one set of concurrent steps. The smaller sets come first, since most violations
   * take only two or three processes. Gives the cut at which it had to end.
   */
  private judgeOtherCuts(steps: readonly TracedStep[]): number[] | undefined {
    const n = this.views.length;
    const clocks = clocksOf(steps, n);
    const queue: Antichain[] = [{ cut: this.views.map(() => 0), members: [] }];
    for (const { cut, members } of queue) {
      for (let process = (members.at(-1)?.process ?? -1) + 1; process < n; process++) {
        const visible = this.visible[process];
        for (let at = this.visibleAmong[process][cut[process]]; at < visible.length; at++) {
          const clockAt = n * visible[at].position;
          if (members.some((member) => clocks[clockAt + member.process] >= member.ordinal)) break;
          const larger = { cut: [...cut], members: [...members, visible[at]] };
          join(larger.cut, 0, clocks, clockAt, n);
          queue.push(larger);
          if (this.wasInOrder(larger)) continue;
          this.exhausted = this.spent >= this.most;
          if (this.exhausted) return undefined;
          const views = larger.cut.map((count, each) => this.views[each][this.visibleAmong[each][count]]);
          if (!this.judgeAt(views, larger.cut)) return larger.cut;
        }
      }
    }
    return undefined;
  }

  private wasInOrder({ cut, members }: Antichain): boolean {
    const last = members.reduce((latest, { position }) => Math.max(latest, position), 0);
    return cut.reduce((sum, count, process) => sum + this.visibleAmong[process][count], 0) === this.visibleUpTo[last];
  }
}
