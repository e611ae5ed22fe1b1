import type { Transit } from "ringleader/core";
import { showCount } from "ringleader/internal/core";
import type { Point } from "../content.js";
import { countWhile, lastColumn, type Moment, type Timeline } from "../story/timeline.js";
import { shortNameWithId, textWidth } from "./text.js";
import { shortTerms } from "./words.js";

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const AXIS_HEIGHT = 30;
export const TIME_SIZE = 12;
export const TERMS_SIZE = 11;
const MARGIN = 22;
/** By how much of a lane a message falls short that is lost, or never delivered. */
const SHORTFALL = 0.3;
/** On a ring of so many, the link that closes it leaves the diagram at one edge and comes back at the other. */
const WRAPS_FROM = 4;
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
    leastColumn = 20,
  ) {
    const { network, rounds } = timeline.recording.setup;
    const { n } = network;
    // A spare column takes the messages that are still in flight at the end.
    const columns = lastColumn(timeline) + 1.5;
    this.laneHeight = clamp((room.height - AXIS_HEIGHT - 10) / n, 9.5, 150);
    this.nameSize = clamp(Math.min(this.laneHeight * 0.85, network.names ? room.width / 55 : Infinity), 9, 16);
    const widest = timeline.lanes.reduce(
      (most, _, lane) =>
        Math.max(
          most,
          textWidth(this.name(lane), this.nameSize),
          ...this.terms(lane).map((line) => textWidth(line, TERMS_SIZE) / 1.12),
        ),
      0,
    );
    // The names are bold.
    this.gutter = Math.max(rounds ? 42 : 0, 1.12 * widest + 20);
    // Every round has room for its number.
    const round = rounds ? textWidth(showCount(timeline.moments.at(-1)?.time ?? 0), TIME_SIZE) + 6 : 0;
    this.columnWidth = zoom * clamp((room.width - this.gutter - MARGIN) / columns, Math.max(leastColumn, round), 150);
    this.radius = clamp(Math.min(this.laneHeight, this.columnWidth) / 7, 2.2, 6);
    this.width = Math.max(room.width, this.gutter + MARGIN + columns * this.columnWidth - 0.01);
    this.height = Math.max(room.height, AXIS_HEIGHT + 10 + n * this.laneHeight - 0.01);
    this.top = (AXIS_HEIGHT + this.height - n * this.laneHeight) / 2;
  }

  name(lane: number): string {
    return shortNameWithId(this.timeline.recording.setup.network, lane);
  }

  /** The lines under the name, where lanes have room for them: its role and its input. */
  terms(lane: number): string[] {
    const lines = shortTerms(this.timeline.recording.setup, lane);
    return this.laneHeight >= this.nameSize + (lines.length + 0.5) * TERMS_SIZE ? lines : [];
  }

  x(column: number): number {
    return this.gutter + MARGIN + column * this.columnWidth;
  }

  y(lane: number): number {
    return this.top + (lane + 0.5) * this.laneHeight;
  }

  /** Where what outlasts the last step ends, such as a message that is still in flight. */
  get xOfEnd(): number {
    return this.x(lastColumn(this.timeline) + 1.2);
  }

  columnAt(x: number): number {
    return (x - this.x(0)) / this.columnWidth;
  }

  /** A step that loses a message is drawn where the message ends. */
  at({ column, lane, flight, loss }: Moment): Point {
    return [this.x(column), flight && loss ? this.shortOf(flight.transit) : this.y(lane)];
  }

  /** The y at which a message ends that is lost, or never delivered. */
  shortOf(transit: Transit): number {
    return this.y(transit.receiver - this.directionOf(transit) * SHORTFALL);
  }

  wraps({ sender, receiver }: Transit): boolean {
    const { kind, n } = this.timeline.recording.setup.network;
    return kind === "ring" && n >= WRAPS_FROM && Math.abs(sender - receiver) === n - 1;
  }

  /** 1 for a message that goes down, and -1 for one that goes up. */
  directionOf(transit: Transit): number {
    return Math.sign(transit.receiver - transit.sender) * (this.wraps(transit) ? -1 : 1);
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
