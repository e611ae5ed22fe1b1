// What a user who is the scheduler can pick, and what the set-up's planned faults make of it.
import type { Simulation, Step, StepEvent } from "ringleader/core";
import { crashesIn, Rules, toMicrosecond } from "ringleader/internal/core";
import { beginAlike, Cursor, stepsUpTo, type TimedStep, timeAt } from "./history.js";
import { type Flight, flightsAt, lookAt, type Timeline } from "./timeline.js";

/** What a step would come to. */
export interface Preview {
  readonly event: StepEvent;
  /** The ports of each of its sends and broadcasts. */
  readonly sends: readonly (readonly number[])[];
}

/** The choices at one position. Ask it before the engine moves again. */
export class Steering {
  /** On threads, other processes may have gone on after a failure, but no branch can. */
  readonly hasFailed: boolean;
  private readonly now: number;
  private readonly rules: Rules;
  private readonly flights: Map<number, Flight[]>;
  private readonly planned: readonly TimedStep[];

  constructor(
    private readonly timeline: Timeline,
    private readonly position: number,
    readonly engine: Simulation,
  ) {
    const { history, moments, skipped, recording } = timeline;
    this.hasFailed = moments.some(({ index, event }) => event.failed && skipped + index < position);
    this.now = timeAt(history, position);
    this.rules = new Rules(recording.setup);
    this.flights = flightsAt(timeline, position - skipped);
    this.planned = this.plannedToCome();
  }

  allows(step: Step): boolean {
    return !this.hasFailed && this.engine.allows(step);
  }

  /** What processes can do next. */
  choices(): Step[] {
    return this.engine.choices().filter((step) => this.allows(step));
  }

  /** What can be done to them, and to the messages among `choices`. */
  faults(choices: readonly Step[]): Step[] {
    const drops = choices.filter(({ kind }) => kind === "deliver").map((step): Step => ({ ...step, kind: "drop" }));
    const lifecycles = (["restart", "crash"] as const).flatMap((kind) =>
      this.timeline.lanes.map((_, process): Step => ({ kind, process, port: 0, rank: 0 })),
    );
    return [...lifecycles, ...drops].filter((step) => this.allows(step));
  }

  /** A message to a process that has halted or crashed runs none. */
  runsHandler({ process }: Step): boolean {
    const { role, halted } = lookAt(this.timeline, this.position - this.timeline.skipped, process);
    return role !== "crashed" && !halted;
  }

  actionName(rank: number): string {
    return Object.keys(this.timeline.algorithm.actions ?? {})[rank];
  }

  flightOf({ process, port, rank }: Step): Flight | undefined {
    return this.flights.get(this.engine.setup.network.link(process, port))?.[rank];
  }

  /**
   * The steps that picking one leads to. The clock moves to when it is due, and planned crashes and restarts on the way
   * come first. They stop at one that leaves the step impossible. A delivery across a partition becomes a drop.
   */
  stepsFor(picked: Step): TimedStep[] {
    const { history } = this.timeline;
    const next = history.step(this.position);
    if (next && beginAlike(next, picked)) return [{ ...next, choices: picked.choices, cut: picked.cut }];
    const { kind, process, port } = picked;
    const time = Math.max(this.now, this.dueTime(picked));
    const before = this.plannedUntil(time);
    const preventing =
      kind === "deliver" || kind === "drop" ? -1 : before.findIndex((each) => each.process === process);
    if (preventing >= 0) return before.slice(0, preventing + 1);
    const isCut = kind === "deliver" && this.rules.isPartitioned(process, port, { time: () => time });
    return [...before, { ...picked, kind: isCut ? "drop" : kind, time, at: time }];
  }

  /** Runs the history again, and then the step. Undefined if planned faults keep it from happening. */
  preview(picked: Step): Preview | undefined {
    let event: StepEvent | undefined;
    const onStep = (latest: StepEvent): void => {
      event = latest;
    };
    const steps = this.stepsFor(picked);
    const simulation = new Cursor(this.timeline.history, { onStep }).at(this.position);
    for (const step of steps) simulation.take(step);
    return event && beginAlike(event.step, picked) ? { event, sends: simulation.sends } : undefined;
  }

  /** The planned crashes and restarts that are due by then, and find their process up or down as they need. */
  plannedUntil(time = this.now): TimedStep[] {
    const lastKinds = new Map<number, Step["kind"]>();
    return this.planned.filter((step) => {
      const last = lastKinds.get(step.process);
      const happens = step.at <= time && (last ? last !== step.kind : this.allows(step));
      if (happens) lastKinds.set(step.process, step.kind);
      return happens;
    });
  }

  private dueTime(step: Step): number {
    const { kind, process, port, rank } = step;
    if (kind === "alarm") return this.engine.alarms(process)[rank].due;
    const flight = kind === "deliver" ? this.flightOf(step) : undefined;
    if (!flight?.sent) return 0;
    return toMicrosecond(flight.sent.time + (this.rules.delayOf(process, port, flight.transit.sequence) ?? 0));
  }

  private plannedToCome(): TimedStep[] {
    const { history, recording } = this.timeline;
    const { crashes } = recording.setup.faults;
    const taken: TimedStep[] = [];
    for (const step of crashes.length > 0 ? stepsUpTo(history, this.position) : []) {
      if (step.kind === "restart") taken.push(step);
      if (crashesIn(step)) taken.push({ ...step, kind: "crash" });
    }
    const toCome = (kind: Step["kind"], process: number, due = Infinity): TimedStep[] => {
      const at = toMicrosecond(due);
      const isPast = (step: TimedStep): boolean =>
        step.process === process && (step.kind === kind ? step.at >= at : step.at > at);
      const time = Math.max(at, this.now);
      return taken.some(isPast) ? [] : [{ kind, process, port: 0, rank: 0, time, at: time }];
    };
    return crashes
      .flatMap(({ process, at, restartAt }) => [
        ...toCome("crash", process, at),
        ...toCome("restart", process, restartAt),
      ])
      .filter(({ at }) => at < Infinity)
      .sort((one, other) => one.at - other.at);
  }
}
