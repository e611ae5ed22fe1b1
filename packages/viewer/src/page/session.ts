import { type Algorithm, causalPast, type Recording, type Simulation, type Step } from "ringleader/core";
import { countSteps } from "ringleader/internal/core";
import type { PaneContent } from "../content.js";
import { branch, type Turn } from "../story/branch.js";
import { Cursor, replayTimeline } from "../story/replay.js";
import type { Moment, Timeline } from "../story/timeline.js";

/** The engine follows at once over so many steps. Over more, it waits until the position rests. */
const NEAR_STEPS = 300;
/** Then it catches up by so many at a time, so that the slider still answers. */
const STRIDE = 2000;

/** One recording on the page: where the user is in it, and the branch that they have made of it. */
export class Session {
  readonly totalSteps: number;
  recorded: Timeline;
  timeline: Timeline;
  position = 0;
  /** Trails `position` while a step is animated. */
  shown = 0;
  private cursor: Cursor;

  constructor(
    readonly content: PaneContent,
    private readonly algorithm: Algorithm,
    private readonly recording: Recording,
    readonly windowSteps: number,
    from: number,
  ) {
    this.totalSteps = countSteps(recording.script, recording.setup.network);
    this.recorded = this.timeline = this.windowAt(from);
    this.cursor = new Cursor(this.timeline);
  }

  get end(): number {
    return this.timeline.moments.length;
  }

  /** The step last taken. */
  get moment(): Moment | undefined {
    return this.timeline.moments[this.position - 1];
  }

  get engineIsNear(): boolean {
    return this.cursor.distanceTo(Math.max(0, this.position - 1)) <= NEAR_STEPS;
  }

  bringEngineNearer(): void {
    this.cursor.approach(Math.max(0, this.position - 1), STRIDE);
  }

  engineAt(position: number): Simulation {
    return this.cursor.at(position);
  }

  past(): number[] {
    return this.position === 0 ? [] : causalPast({ steps: this.timeline.moments }, this.position - 1);
  }

  /** A single step is animated. */
  seek(position: number): void {
    const { position: before } = this;
    this.position = Math.max(0, Math.min(this.end, position));
    this.shown = Math.abs(this.position - before) === 1 ? before : this.position;
  }

  /** Takes a step that the model allows. If it is the one that comes next anyway, nothing branches. */
  take(step: Step): void {
    const next = this.timeline.moments[this.position]?.event.step;
    const same = (["kind", "process", "port", "rank"] as const).every((key) => next?.[key] === step[key]);
    if (!same) this.turn({ step });
    this.seek(this.position + 1);
  }

  turn(turn: Turn): void {
    this.show(branch(this.timeline, this.position, turn));
  }

  leaveBranch(): void {
    this.position = Math.min(this.position, this.timeline.fork ?? this.position);
    this.show(this.recorded);
  }

  moveWindow(from: number): void {
    this.recorded = this.windowAt(from);
    this.position = 0;
    this.show(this.recorded);
  }

  private windowAt(from: number): Timeline {
    const skip = this.totalSteps <= this.windowSteps ? 0 : Math.max(0, Math.min(from, this.totalSteps - 1));
    return replayTimeline(this.algorithm, this.recording, skip, this.windowSteps);
  }

  private show(timeline: Timeline): void {
    this.timeline = timeline;
    this.shown = this.position;
    this.cursor = new Cursor(timeline);
  }
}
