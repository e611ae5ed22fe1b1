import { entryOf } from "ringleader/internal/core";
import type { Point } from "../content.js";
import type { Look } from "../story/looks.js";
import { enters, markingsOf } from "../story/markings.js";
import type { Loss, Timeline } from "../story/timeline.js";
import { lossMark } from "./arrows.js";
import { clockFace } from "./diagram.js";
import { type Marking, stylesOf } from "./markings.js";
import { typeColour } from "./palette.js";
import { periodsOf } from "./periods.js";
import { styleOf } from "./roles.js";
import type { Scene } from "./scene.js";
import {
  type Attributes,
  arrowhead,
  cross,
  disc,
  type Figure,
  label,
  rectangle,
  square,
  svg,
  titled,
  zigzag,
} from "./svg.js";
import { shortened, textWidth } from "./text.js";
import { LOSSES } from "./words.js";

const [SIZE, ROW, ICON] = [12.5, 22, 26];
const MOST_OF_A_KIND = 16;

export type PictureKind = "diagram" | "network" | "both";

interface Entry {
  readonly text: string;
  /** Where the text is cut. */
  readonly whole?: string;
  shape(at: Point): string;
  readonly style: Attributes;
}

/** The roles, the message types, and the kinds, fates and effects of steps that a run has in it. */
interface Contents {
  readonly roles: Map<string, Look>;
  readonly types: Set<string>;
  readonly happenings: Set<string>;
  readonly losses: Set<Loss>;
}

const contentsByTimeline = new WeakMap<Timeline, Contents>();

function contentsOf(timeline: Timeline): Contents {
  const contents: Contents = { roles: new Map(), types: new Set(), happenings: new Set(), losses: new Set() };
  const { roles, types, happenings, losses } = contents;
  const noteLook = (look: Look): void => {
    // A role keeps a colour from `show` only if it always has that one.
    const keepsColour = (roles.get(look.role) ?? look).colour === look.colour;
    roles.set(look.role, keepsColour ? look : { ...look, colour: undefined });
    if (look.branches.length > 0) happenings.add("tree");
    if (look.section) happenings.add(look.section);
    if (look.fragment !== undefined) happenings.add("fragment");
  };
  timeline.firstLooks.forEach(noteLook);
  for (const { transit, ended } of timeline.flights) {
    types.add(transit.message.type);
    if (!ended) happenings.add("in flight");
  }
  for (const moment of timeline.moments) {
    const { look, event, loss } = moment;
    if (enters(moment)) happenings.add("enter");
    noteLook(look);
    happenings.add(event.fate ?? event.kind);
    for (const effect of ["overtake", "halted", "failed"] as const) if (event[effect]) happenings.add(effect);
    if (loss) losses.add(loss);
  }
  const { cuts, crossings, overlaps } = markingsOf(timeline);
  if (cuts.length > 0) happenings.add("cut");
  if (overlaps.length > 0) happenings.add("overlap");
  for (const crossing of crossings.values()) happenings.add(crossing);
  const { rounds } = timeline.recording.setup;
  if (rounds && periodsOf(timeline.moments).some(({ elapsed }) => elapsed > 1)) happenings.add("idle");
  return contents;
}

const arrow = ([x, y]: Point): string => `M${x - 10} ${y}h14${arrowhead([x, y], [x + 10, y], 7)}`;
const line = ([x, y]: Point): string => `M${x - 9} ${y}h18`;

const bar =
  (half: number): Entry["shape"] =>
  ([x, y]) =>
    rectangle(x - 9, y - half, x + 9, y + half);

function namedEntries(names: readonly string[], kind: string, iconOf: (name: string) => Omit<Entry, "text">): Entry[] {
  const first = names.slice(0, MOST_OF_A_KIND);
  const entries = shortened(first, 24).map((text, at) => ({ text, whole: first[at], ...iconOf(first[at]) }));
  const rest = names.slice(MOST_OF_A_KIND);
  const more = { text: `and ${rest.length} more ${kind}`, whole: rest.join(", "), shape: () => "", style: {} };
  return rest.length > 0 ? [...entries, more] : entries;
}

/** Only what the run has in it, and the picture shows. */
function entriesOf(scene: Scene, picture: PictureKind): Entry[] {
  const { roles, types, happenings, losses } = entryOf(contentsByTimeline, scene.timeline, () =>
    contentsOf(scene.timeline),
  );
  const { alarm, accent, ink, muted, paper, tints } = scene.palette;
  const { partitions } = scene.timeline.recording.setup.faults;
  const when = (shown: unknown, text: string, shape: Entry["shape"], style: Attributes): Entry[] =>
    shown ? [{ text, shape, style }] : [];
  const has = (...what: string[]): boolean => what.some((each) => happenings.has(each));
  const hollow = { fill: paper, stroke: ink };
  const red = { stroke: alarm, "stroke-width": 2 };
  const inNetwork = [
    ...when(has("halted"), "halted", (at) => disc(at, 7) + disc(at, 4.8), hollow),
    ...when(has("tree"), "tree edge", line, { stroke: ink, "stroke-width": 4 }),
    ...when(has("fragment"), "halo of a fragment", (at) => disc(at, 5), {
      ...{ fill: paper, stroke: tints[2], "stroke-width": 6 },
    }),
    ...when(
      partitions.some(({ oneWay }) => !oneWay),
      "link cut",
      line,
      { ...red, "stroke-dasharray": "3 5" },
    ),
    ...when(
      partitions.some(({ oneWay }) => oneWay),
      "link cut in this direction",
      ([x, y]) => `M${x - 11} ${y}h8${arrowhead([x - 9, y], [x, y], 5)}${cross([x + 7, y], 3)}`,
      { ...red, fill: alarm },
    ),
  ];
  // Without their classes, which name parts of the diagram.
  const marked = (marking: Marking, text: string, shape: Entry["shape"]): Entry[] =>
    when(has(marking), text, shape, { ...stylesOf(scene.palette)[marking], class: undefined });
  const inDiagram = [
    ...marked("request", "waiting to enter", bar(3)),
    ...marked("enter", "critical section", bar(6)),
    ...marked("overlap", "critical sections overlap", bar(9)),
    ...marked("cut", "cut of a snapshot", ([x, y]) => `M${x - 10} ${y}h20`),
    ...marked("forwards", "in flight at the cut", line),
    ...marked("backwards", "sent after the cut, received before", line),
    ...when(has("overtake"), "overtake", arrow, { fill: alarm, stroke: alarm, "stroke-width": 3 }),
    ...when(
      has("alarm"),
      scene.timeline.algorithm.round ? "computes a round" : "alarm",
      (at) => clockFace(at, 6),
      hollow,
    ),
    ...when(has("action"), "action", (at) => square(at, 4.5), hollow),
    ...when(has("postponed", "late"), "postponed or late", (at) => disc(at, 4.5), hollow),
    ...when(has("failed"), "a handler failed", (at) => cross(at, 6), { ...red, "stroke-width": 3.5 }),
    ...[...losses].flatMap((loss) => when(true, `lost ${LOSSES[loss]}`, (at) => lossMark(loss, at, 4.5), red)),
    ...when(has("duplicate"), "duplicate", line, { stroke: ink, "stroke-width": 2, "stroke-dasharray": "1 5" }),
    ...when(has("in flight"), "still in flight", line, { stroke: ink, "stroke-dasharray": "6 5" }),
    ...when(has("idle"), "idle rounds left out", ([x, y]) => zigzag(x, y - 9, y + 9), { stroke: muted }),
    ...when(partitions.length > 0, "one side of a partition", bar(7), { fill: alarm, opacity: 0.25 }),
    ...when(scene.past, "causal past", line, { stroke: accent, "stroke-width": 9, opacity: 0.28 }),
  ];
  return [
    ...namedEntries([...roles.keys()], "roles", (role) => {
      const { shape, paint } = styleOf(scene, roles.get(role) as Look);
      return { shape: (at) => shape(at, 6.5), style: paint };
    }),
    ...namedEntries([...types], "types", (type) => {
      const colour = typeColour(scene, type);
      const shape = picture === "network" ? (at: Point): string => disc(at, 4) : arrow;
      return { shape, style: { fill: colour, stroke: colour, "stroke-width": 2 } };
    }),
    ...(picture === "diagram" ? [] : inNetwork),
    ...(picture === "network" ? [] : inDiagram),
  ];
}

export function drawLegend(scene: Scene, width: number, picture: PictureKind = "both"): Figure {
  let [x, y] = [10, ROW / 2 + 3];
  const parts = entriesOf(scene, picture).flatMap(({ text, whole = text, shape, style }) => {
    const length = ICON + textWidth(text, SIZE) + 8;
    if (x > 10 && x + length > width) [x, y] = [10, y + ROW];
    const d = shape([x + ICON / 2 - 2, y]);
    const icon = svg("path", { d, fill: "none", "stroke-width": 1.3, "stroke-linecap": "round", ...style });
    const name = label(text, [x + ICON, y], SIZE, { fill: scene.palette.muted, "text-anchor": "start" });
    x += length;
    return [icon, whole === text ? name : titled(whole, name)];
  });
  return { parts, width, height: y + ROW / 2 + 3 };
}
