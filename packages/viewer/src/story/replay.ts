import { type Algorithm, type Recording, Simulation, type Step, type StepEvent } from "ringleader/core";
import { TimelineBuilder } from "./builder.js";
import type { Timeline } from "./timeline.js";

/** Replays a recording, and keeps up to `most` steps after the first `skip`. Throws if a step differs. */
export function replayTimeline(algorithm: Algorithm, recording: Recording, skip: number, most: number): Timeline {
  let onStep = (_event: StepEvent): void => {};
  const simulation = new Simulation(algorithm, recording, { onStep: (event) => onStep(event) });
  let skipped = 0;
  while (skipped < skip && simulation.step()) skipped++;
  const builder = new TimelineBuilder(algorithm, simulation);
  onStep = (event) => builder.add(event);
  while (builder.length < most && simulation.step());
  onStep = () => {};
  const continues = simulation.step();
  // A recording's own verdict may have missed a moment at which a property failed.
  const replayed = continues ? undefined : simulation.result();
  const corrects = replayed?.verdict === "violated" && recording.result.verdict !== "error";
  const { verdict, problems, failed, moments } = corrects ? replayed : recording.result;
  const judged = { ...recording, result: { ...recording.result, verdict, problems, failed } };
  const badCut = skipped === 0 ? moments?.firstBad : undefined;
  return { algorithm, recording: judged, skipped, continues, badCut, ...builder.asEarlyAsPossible(badCut) };
}

/** Has a fresh simulation take the steps that come before the timeline's window. */
export function takeSkipped({ algorithm, recording, skipped }: Timeline, simulation: Simulation): void {
  const replay = new Simulation(algorithm, recording, { onStep: ({ step }) => takeIfAllowed(simulation, step) });
  for (let taken = 0; taken < skipped; taken++) replay.step();
}

/** Only a failure stops a recorded step: on threads, other processes may have gone on after one. */
export function takeIfAllowed(simulation: Simulation, step: Step): void {
  if (simulation.allows(step)) simulation.take(step);
}

/** The real engine, moved to any position of a timeline. Going back means starting again. */
export class Cursor {
  private simulation: Simulation | undefined;
  private position = 0;

  constructor(private readonly timeline: Timeline) {}

  /** The steps that it would take to get there. */
  distanceTo(position: number): number {
    return this.simulation && position >= this.position ? position - this.position : this.timeline.skipped + position;
  }

  /** Goes at most so many of the timeline's steps toward the position. */
  approach(position: number, most: number): void {
    this.at(Math.min(position, (position < this.position ? 0 : this.position) + most));
  }

  /** Take no steps on it. */
  at(position: number): Simulation {
    const { algorithm, recording, moments } = this.timeline;
    if (!this.simulation || position < this.position) {
      this.simulation = new Simulation(algorithm, recording.setup);
      this.position = 0;
      takeSkipped(this.timeline, this.simulation);
    }
    for (; this.position < position; this.position++) takeIfAllowed(this.simulation, moments[this.position].event.step);
    return this.simulation;
  }
}

/** The position at which a property that has failed broke; undefined if that is outside the window. */
export function positionThatBroke(timeline: Timeline, property: string): number | undefined {
  const cursor = new Cursor(timeline);
  const fails = (position: number): boolean => cursor.at(position).result().failed.includes(property);
  const firstBad = timeline.badCut?.reduce((sum, steps) => sum + steps, 0);
  if (firstBad !== undefined && firstBad <= timeline.moments.length && fails(firstBad)) return firstBad;
  let [holds, broken] = [0, timeline.moments.length];
  if (timeline.skipped > 0 && fails(0)) return undefined;
  // What is judged only when the run is over breaks at its last step.
  if (!fails(broken)) return timeline.continues ? undefined : broken;
  while (broken - holds > 1) {
    const middle = (holds + broken) >>> 1;
    if (fails(middle)) broken = middle;
    else holds = middle;
  }
  return broken;
}
