// Messages on the network's links. They queue by age, so one that overtakes is seen to pass the others.
import type { Step } from "ringleader/core";
import { showMessage } from "ringleader/internal/core";
import type { Point } from "../content.js";
import { type Flight, flightsAt } from "../story/timeline.js";
import { typeColour } from "./palette.js";
import type { Scene } from "./scene.js";
import type { Stage } from "./stage.js";
import { type Attributes, Batch, disc, label, type Svg, svg, titled } from "./svg.js";
import { textWidth } from "./text.js";
import { firstField, labelsOf } from "./words.js";

/** Past so many, messages are plain dots that take no clicks. */
const MOST_CHIPS = 400;

/** Makes an element offer a step to the user. */
export function offering(step: Step): Attributes {
  return { "data-step": JSON.stringify(step) };
}

interface Slot {
  readonly rank: number;
  /** Of the way along the link. */
  readonly share: number;
  /** The length of link that it has to itself. */
  readonly room: number;
}

function slotsAt(scene: Scene, stage: Stage, position: number): Map<Flight, Slot> {
  const slots = new Map<Flight, Slot>();
  for (const queue of flightsAt(scene.timeline, position).values()) {
    const length = stage.length(queue[0].transit.receiver, queue[0].transit.port) || 1;
    const margin = Math.min(0.3, stage.radius / length);
    const each = (1 - 2 * margin) / queue.length;
    for (const [rank, flight] of queue.entries()) {
      // A lone message waits past the middle of an edge, where others cross it, unless a weight is written there.
      const lead = queue.length === 1 && stage.network.kind === "graph" && !scene.timeline.weighted ? 0.12 : 0;
      slots.set(flight, { rank, share: 1 - margin - (rank + 0.5 - lead) * each, room: each * length });
    }
  }
  return slots;
}

export function drawTraffic(scene: Scene, stage: Stage): Svg {
  const { position, palette } = scene;
  const { network } = stage;
  const progress = position % 1;
  const before = slotsAt(scene, stage, Math.floor(position));
  const after = progress === 0 ? before : slotsAt(scene, stage, Math.ceil(position));
  const flights = new Map([...before, ...after]);
  const dots = new Batch();
  const chips: Svg[] = [];
  for (const [flight, { rank, room }] of flights) {
    const { sender, receiver, port, message } = flight.transit;
    const [from, to] = [before.get(flight)?.share ?? 0, after.get(flight)?.share ?? 1];
    const leaving = !after.has(flight);
    const dropped = leaving && flight.ended?.event.kind === "drop";
    const passing = leaving && flight.ended?.event.overtake === true;
    // A new message sets out once the one that caused it has arrived.
    const done = before.has(flight) ? Math.min(1, 1.6 * progress) : Math.max(0, 2.5 * progress - 1.5);
    if (leaving ? done === 1 : done === 0 && !before.has(flight)) continue;
    const swerve = passing ? 26 * Math.sin(Math.PI * done) : 0;
    const aside = Math.min(11, 1.5 + 0.55 * stage.radius) + swerve;
    const at = stage.along(
      sender,
      network.otherPort(receiver, port),
      dropped ? from : from + (to - from) * done,
      aside,
    );
    const fill = passing || dropped ? palette.alarm : typeColour(scene, message.type);
    if (flights.size > MOST_CHIPS) dots.add(disc(at, dotRadius(stage)), { fill });
    else {
      const title = `${showMessage(message)} from ${network.name(sender)} to ${network.name(receiver)}`;
      const offer = progress === 0 && offering({ kind: "deliver", process: receiver, port, rank });
      const attributes = { class: "message", opacity: dropped ? 1 - done : undefined, ...offer };
      chips.push(titled(title, drawChip(scene, stage, flight, at, room, fill), attributes));
    }
  }
  return svg("g", {}, dots.draw(), ...chips);
}

function dotRadius({ radius }: Stage): number {
  return Math.max(2, Math.min(7, 0.45 * radius));
}

/** With as much of the message on it as there is room for. */
function drawChip({ palette }: Scene, stage: Stage, flight: Flight, [x, y]: Point, room: number, fill: string): Svg {
  const { message } = flight.transit;
  const { network } = stage;
  const size = stage.radius > 18 ? 14 : 12;
  const wordy = stage.radius >= 11 && stage.edges.length <= 24;
  const widthOf = (text: string): number => Math.max(1.6 * size, 1.1 * textWidth(text, size) + 10);
  // Beside a link that carries messages both ways, a long chip would cover its opposite.
  const texts = [
    ...(network.n <= 4 && network.kind === "ring" ? labelsOf(message).slice(0, 1) : []),
    firstField(message),
  ];
  const text = wordy ? texts.find((each) => widthOf(each) <= Math.min(room + 4, 12 * size)) : undefined;
  const [width, height] =
    text === undefined ? [2 * dotRadius(stage), 2 * dotRadius(stage)] : [widthOf(text), 1.6 * size];
  const at: Point = [Math.max(width / 2 + 4, Math.min(stage.width - width / 2 - 4, x)), y];
  const box = { x: at[0] - width / 2, y: y - height / 2, width, height, rx: height / 2 };
  return svg(
    "g",
    {},
    svg("rect", { ...box, fill, stroke: palette.paper, "stroke-width": text === undefined ? 1 : 1.5 }),
    text === undefined ? "" : label(text, at, size, { fill: palette.paper, "font-weight": 700 }),
  );
}
