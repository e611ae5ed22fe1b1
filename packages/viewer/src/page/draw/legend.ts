import type { Point } from "../../content.js";
import type { Timeline } from "../../story/timeline.js";
import { clockFace } from "./diagram.js";
import { type Palette, typeColour } from "./palette.js";
import { roleStyle } from "./roles.js";
import { type Attributes, arrowhead, clipped, cross, disc, FONT, label, svg, textWidth } from "./svg.js";

const [SIZE, ROW, ICON] = [12.5, 22, 26];
const MOST_OF_A_KIND = 12;

interface Entry {
  readonly text: string;
  icon(at: Point): SVGElement;
}

/** The roles, the message types, and the kinds, fates and effects of steps that a run has in it. */
type Contents = Record<"roles" | "types" | "happenings", Set<string>>;

const contentsByTimeline = new WeakMap<Timeline, Contents>();

function contentsOf(timeline: Timeline): Contents {
  const known = contentsByTimeline.get(timeline);
  if (known) return known;
  const contents: Contents = { roles: new Set(), types: new Set(), happenings: new Set() };
  for (const { role } of timeline.firstLooks) contents.roles.add(role);
  for (const { transit } of timeline.flights) contents.types.add(transit.message.type);
  for (const { look, event } of timeline.moments) {
    contents.roles.add(look.role);
    contents.happenings.add(event.fate ?? event.kind);
    if (event.overtake) contents.happenings.add("overtake");
    if (event.halted) contents.happenings.add("halt");
  }
  contentsByTimeline.set(timeline, contents);
  return contents;
}

/** Only what the run has in it. */
function entriesOf(timeline: Timeline, palette: Palette): Entry[] {
  const contents = contentsOf(timeline);
  const { alarm, ink, paper } = palette;
  const path = (text: string, shape: (at: Point) => string, style: Attributes): Entry => ({
    text: clipped(text, 20),
    icon: (at) => svg("path", { d: shape(at), "stroke-width": 1.3, "stroke-linecap": "round", ...style }),
  });
  const arrow = ([x, y]: Point): string => `M${x - 10} ${y}h14${arrowhead([x, y], [x + 10, y], 7)}`;
  const first = (names: Set<string>): string[] => [...names].slice(0, MOST_OF_A_KIND);
  const roles = first(contents.roles).map((role) => {
    const { shape, paint } = roleStyle(palette, role);
    return path(role, (at) => shape(at, 6.5), paint);
  });
  const types = first(contents.types).map((type) => {
    const colour = typeColour(palette, type);
    return path(type, arrow, { fill: colour, stroke: colour, "stroke-width": 2 });
  });
  const happens = (...what: string[]): boolean => what.some((each) => contents.happenings.has(each));
  const hollow = { fill: paper, stroke: ink };
  const marks = [
    happens("overtake") && path("overtake", arrow, { fill: alarm, stroke: alarm, "stroke-width": 3 }),
    happens("halt") && path("halted", (at) => disc(at, 7) + disc(at, 4.8), hollow),
    happens("alarm") && path("alarm", (at) => clockFace(at, 6), hollow),
    happens("postponed", "late") && path("postponed or late", (at) => disc(at, 4.5), hollow),
    happens("drop", "lost") && path("lost", (at) => cross(at, 4.5), { stroke: alarm, "stroke-width": 2.2 }),
    happens("duplicate") &&
      path("duplicate", ([x, y]) => `M${x - 10} ${y}h20`, {
        stroke: ink,
        "stroke-width": 2,
        "stroke-dasharray": "1 5",
      }),
    timeline.recording.setup.faults.partitions.length > 0 &&
      path("partitioned", ([x, y]) => `M${x - 9} ${y - 7}h18v14h-18z`, { fill: alarm, opacity: 0.25 }),
  ];
  return [...roles, ...types, ...marks.filter((mark) => mark !== false)];
}

export function drawLegend(
  timeline: Timeline,
  palette: Palette,
  width: number,
): { drawing: SVGElement; height: number } {
  let [x, y] = [10, ROW / 2 + 3];
  const items = entriesOf(timeline, palette).flatMap(({ text, icon }) => {
    const length = ICON + textWidth(text, SIZE) + 6;
    if (x + length > width) [x, y] = [10, y + ROW];
    const name = label(text, [x + ICON, y], SIZE, { fill: palette.muted, "text-anchor": "start" });
    const drawn = [icon([x + ICON / 2 - 2, y]), name];
    x += length;
    return drawn;
  });
  const height = y + ROW / 2 + 3;
  const frame = { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": FONT };
  return { drawing: svg("svg", frame, svg("rect", { width, height, fill: palette.paper }), ...items), height };
}
