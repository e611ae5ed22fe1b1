import { causalPast, type Simulation, type Step } from "ringleader/core";
import type { PaneContent } from "../content.js";
import type { Turn } from "../story/branch.js";
import { timelineOf } from "../story/builder.js";
import { Cursor, type History, sameStep, type TimedStep } from "../story/history.js";
import { Steering } from "../story/steering.js";
import type { Moment, Timeline } from "../story/timeline.js";
import type { Tree, TreeNode } from "../story/tree.js";

/** The engine follows at once over so many steps. Over more, it waits until the position rests. */
const NEAR_STEPS = 300;
/** Then it catches up by so many at a time, so that the slider still answers. */
const STRIDE = 2000;

/** A place in a tree of histories. */
export interface Place {
  readonly node: TreeNode;
  /** From the history's beginning. */
  readonly position: number;
  /** Where the window is to begin, if that leaves the position in it. */
  readonly from: number;
}

/** What one pane shows: a window on one of the tree's histories, and a position in it. */
export class Session {
  node!: TreeNode;
  timeline!: Timeline;
  position = 0;
  /** Trails `position` while a step is animated. */
  shown = 0;
  private cursor!: Cursor;

  constructor(
    readonly content: PaneContent,
    readonly tree: Tree,
    readonly windowSteps: number,
    place: Place,
  ) {
    this.go(place);
  }

  get history(): History {
    return this.node.history;
  }

  /** The window's first and last positions. */
  get start(): number {
    return this.timeline.skipped;
  }

  get end(): number {
    return this.start + this.timeline.moments.length;
  }

  /** The step last taken. */
  get moment(): Moment | undefined {
    return this.momentAt(this.position - 1);
  }

  /** Undefined outside the window. */
  momentAt(index: number): Moment | undefined {
    return this.timeline.moments[index - this.start];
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

  steering(): Steering {
    return new Steering(this.timeline, this.position, this.engineAt(this.position));
  }

  past(): number[] {
    return this.moment ? causalPast({ steps: this.timeline.moments }, this.moment.index) : [];
  }

  go({ node = this.node, position: wanted = this.position, from = this.start }: Partial<Place>): void {
    const { history } = node;
    const { windowSteps } = this;
    const position = Math.max(0, Math.min(history.length, wanted));
    const isNear = from <= position && position <= from + windowSteps && from < history.length;
    const moved = position > from ? Math.min(position - 1, history.length - windowSteps) : position - windowSteps;
    const start = history.length <= windowSteps ? 0 : isNear ? from : Math.max(0, moved);
    if (node !== this.node || start !== this.start) this.timeline = timelineOf(history, start, windowSteps);
    if (node !== this.node) this.cursor = new Cursor(history);
    this.node = node;
    this.position = this.shown = position;
  }

  /** A single step is animated. */
  seek(position: number, node = this.node): void {
    const before = this.position;
    this.go({ node, position });
    if (Math.abs(this.position - before) === 1 && before >= this.start && before <= this.end) this.shown = before;
  }

  /** Takes a step that the model allows, and gives the steps that came of it. If they come next anyway, nothing branches. */
  pick(step: Step): TimedStep[] {
    const { history, position } = this;
    const steps = this.steering().stepsFor(step);
    const comeNext = steps.every(
      (each, at) => position + at < history.length && sameStep(each, history.step(position + at)),
    );
    this.seek(position + steps.length, comeNext ? this.node : this.tree.turn(this.node, { position, steps }));
    return steps;
  }

  /** Branches here, and stays here. */
  turn(turn: Omit<Turn, "position">): void {
    this.go({ node: this.tree.turn(this.node, { position: this.position, ...turn }) });
  }
}
