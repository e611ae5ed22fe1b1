// Pictures for slides. Their size depends on the run alone, and not on a screen or on the step.
import { counted, showCount } from "ringleader/internal/core";
import type { Point } from "../content.js";
import { lastColumn, looksAt } from "../story/timeline.js";
import { drawDiagram } from "./diagram.js";
import { AXIS_HEIGHT, type Box, Grid } from "./grid.js";
import { drawLegend, type PictureKind } from "./legend.js";
import { drawLinks } from "./links.js";
import { drawWords } from "./names.js";
import { drawForest, drawHighlight, drawProcesses } from "./network.js";
import type { Scene } from "./scene.js";
import { Stage } from "./stage.js";
import { type Figure, framed, label, type Svg, svg } from "./svg.js";
import { wrapped } from "./text.js";
import { drawTraffic } from "./traffic.js";
import { tellParams, timeSuffix } from "./words.js";

/** A larger diagram would be of no use on a slide, so only the part around the step is drawn. */
const LARGEST = 6000;
const SLIDE_WIDTH = 1100;
/** Leaves room for the legend's longest entry. */
const LEAST_WIDTH = 300;
const CAPTION = { size: 13, row: 18 };

export interface Framing {
  readonly picture: PictureKind;
  readonly layout: readonly Point[] | undefined;
  /** Widens the diagram. */
  readonly zoom?: number;
}

/** A figure, and a sentence for each thing that it leaves out. */
type Noted = Figure & { readonly notes: readonly string[] };

/** The text of an SVG file. */
export function drawPicture(scene: Scene, { picture, layout, zoom = 1 }: Framing): string {
  const figures = [
    ...(picture === "diagram" ? [] : [networkFigure(scene, layout)]),
    ...(picture === "network" ? [] : [diagramFigure(scene, zoom)]),
  ];
  const width = Math.max(...figures.map((figure) => figure.width));
  const notes = figures.flatMap((figure) => figure.notes);
  const parts: Svg[] = [];
  let height = 0;
  for (const figure of [...figures, drawLegend(scene, width, picture), captionFigure(scene, notes, width)]) {
    parts.push(framed(figure, { x: Math.min(width - figure.width, SLIDE_WIDTH) / 2, y: height }));
    height += figure.height;
  }
  const paper = svg("rect", { width, height, fill: scene.palette.paper });
  const file = framed({ parts: [paper, ...parts], width, height }, { xmlns: "http://www.w3.org/2000/svg" });
  return `<!-- A picture from Ringleader -->\n${file.markup}\n`;
}

function networkFigure(scene: Scene, layout: Framing["layout"]): Noted {
  const { network } = scene.timeline.recording.setup;
  const height = Math.round(Math.max(440, Math.min(1400, 150 * Math.sqrt(network.n))));
  const stage = new Stage(network, layout, Math.round(1.4 * height), height);
  const looks = looksAt(scene.timeline, scene.position);
  const { words, unwritten } = drawWords(scene, stage, looks);
  const parts = [
    ...[drawLinks(scene, stage), ...drawForest(scene, stage, looks), ...drawHighlight(scene, stage)],
    ...[drawProcesses(scene, stage, looks), ...words, drawTraffic(scene, stage)],
  ];
  return {
    ...{ parts, width: stage.width, height },
    notes: unwritten > 0 ? [`The network has no room for ${showCount(unwritten)} of its labels.`] : [],
  };
}

function diagramFigure(scene: Scene, zoom: number): Noted {
  const { timeline, position } = scene;
  const { moments, lanes, skipped, history } = timeline;
  const laneHeight = Math.max(20, Math.min(120, 1600 / lanes.length));
  const room = { width: SLIDE_WIDTH, height: AXIS_HEIGHT + 10 + lanes.length * laneHeight };
  // Wider columns leave the labels more room, as long as the whole run still fits.
  const fitting = (0.9 * LARGEST) / (lastColumn(timeline) + 2);
  const grid = new Grid(timeline, room, zoom, Math.max(20, Math.min(fitting, laneHeight / 3)));
  const current = moments[Math.max(0, position - 1)];
  const [x, y] = current ? grid.at(current) : [0, 0];
  // In pages, so that the frame stays still through a series of steps.
  const page = (at: number, whole: number, margin: number): number =>
    Math.max(0, Math.min(whole - LARGEST, Math.floor((at - margin) / (LARGEST - 2 * margin)) * (LARGEST - 2 * margin)));
  const hasTraffic = timeline.flights.some(({ ended }) => !ended);
  const right = (hasTraffic ? grid.xOfEnd : grid.x(lastColumn(timeline))) + 60;
  const width = Math.max(LEAST_WIDTH, right);
  const box: Box = {
    ...{ x: page(x, width, grid.gutter + 40), y: page(y, grid.height, AXIS_HEIGHT + 20) },
    ...{ width: Math.ceil(Math.min(LARGEST, width)), height: Math.ceil(Math.min(LARGEST, grid.height)) },
  };
  const { figure, unlabelled } = drawDiagram(scene, grid, box, "picture");
  const [first, end] = grid.range(moments, { ...box, x: box.x + grid.gutter, width: box.width - grid.gutter });
  const lanesShown = grid.lanesIn(box).length;
  const notes = [
    end - first < history.length &&
      `The diagram shows only steps ${showCount(skipped + first + 1)} to ${showCount(skipped + end)}.`,
    lanesShown < lanes.length && `It shows ${showCount(lanesShown)} of the ${showCount(lanes.length)} processes.`,
    unlabelled > 0 && `There is no room for the label of ${counted(unlabelled, "message")}.`,
  ];
  return { ...figure, notes: notes.filter((note) => note !== false) };
}

function captionFigure({ timeline, position, palette }: Scene, notes: readonly string[], width: number): Figure {
  const { algorithm, history, skipped, moments, recording } = timeline;
  const when = timeSuffix(moments[position - 1]?.time ?? 0, recording.setup.rounds);
  const subject = [algorithm.name, ...tellParams(recording.setup)].join(", ");
  const step = `${subject}, step ${showCount(skipped + position)} of ${showCount(history.length)}${when}.`;
  const lines = wrapped([step, ...notes].join(" "), CAPTION.size, width - 24);
  const style = { fill: palette.muted, "text-anchor": "start" };
  const parts = lines.map((line, row) => label(line, [12, (row + 0.6) * CAPTION.row], CAPTION.size, style));
  return { parts, width, height: (Math.max(2, lines.length) + 0.4) * CAPTION.row };
}
