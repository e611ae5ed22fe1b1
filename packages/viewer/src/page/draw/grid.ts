import type { Point } from "../../content.js";
import { countWhile, type Moment, type Timeline } from "../../story/timeline.js";
import { clipped, textWidth } from "./svg.js";

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const AXIS_HEIGHT = 30;
const MARGIN = 22;
const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Where things are in the whole space-time diagram. It fills the room given, and grows past it where it must. */
export class Grid {
  readonly gutter: number;
  readonly laneHeight: number;
  readonly columnWidth: number;
  readonly width: number;
  readonly height: number;
  readonly nameSize: number;
  /** Of an event's dot. */
  readonly radius: number;
  private readonly top: number;

  constructor(
    readonly timeline: Timeline,
    room: Pick<Box, "width" | "height">,
    zoom: number,
  ) {
    const { n } = timeline.recording.setup.network;
    // A spare column takes the messages that are still in flight at the end.
    const columns = (timeline.moments.at(-1)?.column ?? 0) + 1.5;
    this.laneHeight = clamp((room.height - AXIS_HEIGHT - 10) / n, 9.5, 150);
    this.nameSize = clamp(this.laneHeight * 0.85, 9, 16);
    const widest = timeline.lanes.reduce(
      (most, _, lane) => Math.max(most, textWidth(this.name(lane), this.nameSize)),
      0,
    );
    this.gutter = widest + 22;
    this.columnWidth = zoom * clamp((room.width - this.gutter - MARGIN) / columns, 20, 150);
    this.radius = clamp(Math.min(this.laneHeight, this.columnWidth) / 7, 2.2, 6);
    this.width = Math.max(room.width, this.gutter + MARGIN + columns * this.columnWidth - 0.01);
    this.height = Math.max(room.height, AXIS_HEIGHT + 10 + n * this.laneHeight - 0.01);
    this.top = (AXIS_HEIGHT + this.height - n * this.laneHeight) / 2;
  }

  name(lane: number): string {
    return clipped(this.timeline.recording.setup.network.name(lane), 14);
  }

  x(column: number): number {
    return this.gutter + MARGIN + column * this.columnWidth;
  }

  y(lane: number): number {
    return this.top + (lane + 0.5) * this.laneHeight;
  }

  at({ column, lane }: Moment): Point {
    return [this.x(column), this.y(lane)];
  }

  lanesIn({ y, height }: Box): number[] {
    const first = Math.max(0, Math.floor((y - this.top) / this.laneHeight));
    const end = Math.min(this.timeline.lanes.length, Math.ceil((y + height - this.top) / this.laneHeight));
    return Array.from({ length: end - first }, (_, at) => first + at);
  }

  /** The range of `moments` that lies in the box's columns. */
  range(moments: readonly Moment[], { x, width }: Box): [first: number, end: number] {
    const before = (edge: number): number => countWhile(moments, ({ column }) => this.x(column) < edge);
    return [before(x), before(x + width)];
  }

  /** Those moments, and `spare` more on the left. */
  within(moments: readonly Moment[], box: Box, spare = 0): readonly Moment[] {
    const [first, end] = this.range(moments, box);
    return moments.slice(Math.max(0, first - spare), end);
  }
}
