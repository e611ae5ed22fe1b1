import type { Network } from "ringleader/core";
import { type EdgeEnd, edgesOf } from "ringleader/internal/core";
import type { Point } from "../content.js";
import { between, distance } from "./svg.js";
import { shortName, textWidth } from "./text.js";

const LARGEST_NODE = 25;
const MOST_NAMES = 150;

/** Where the processes and links of a network are, in a picture of a given size. */
export class Stage {
  readonly edges: readonly EdgeEnd[];
  readonly places: readonly Point[];
  readonly isCircle: boolean;
  /** Of a process. */
  readonly radius: number;
  /** The typical length of a link. */
  readonly span: number;
  /** Empty where there are too many to draw. */
  readonly names: readonly string[];
  /** Absent if the names do not fit inside the processes. */
  readonly innerNameSize: number | undefined;
  /** A ring in a wide picture is a running track: two half circles of radius `bend`, and two straights. */
  private readonly bend: number;
  private readonly straight: number;

  constructor(
    readonly network: Network,
    layout: readonly Point[] | undefined,
    readonly width: number,
    readonly height: number,
  ) {
    const { n } = network;
    const margin = Math.min(46, 14 + Math.min(width, height) / 12);
    this.bend = Math.max(20, Math.min(width, height) / 2 - margin);
    this.straight = network.kind === "ring" ? Math.max(0, Math.min(width - height - 20, 3 * this.bend)) : 0;
    this.isCircle = layout === undefined;
    this.edges = [...edgesOf(network)];
    this.places = layout ? fitted(layout, width, height) : Array.from(network.ids, (_, at) => this.onTrack(at, 0));
    const lengths = this.edges.map(({ process, neighbour }) => distance(this.places[process], this.places[neighbour]));
    const median = new Float64Array(lengths).sort()[lengths.length >> 1] ?? 200;
    const arc = (2 * Math.PI * this.bend + 2 * this.straight) / n;
    this.span = network.kind === "ring" ? arc : median;
    const room = layout ? Math.min(median, Math.sqrt((width * height) / n)) : arc;
    const radius = Math.min(LARGEST_NODE, room / 4.4, 8 + Math.min(width, height) / 28);
    this.names = n > MOST_NAMES ? [] : Array.from(network.ids, (_, process) => shortName(network, process));
    const fitting = Math.min(radius, (1.4 * radius) / Math.max(...this.names.map((name) => textWidth(name, 1))));
    this.innerNameSize = fitting >= 8.5 ? fitting : undefined;
    // Names beside the processes need room of their own.
    this.radius = Math.max(1.3, this.innerNameSize || n > MOST_NAMES ? radius : 0.65 * radius);
  }

  get linkWidth(): number {
    return Math.max(0.6, Math.min(2.2, this.radius / 8));
  }

  /** Whether a tree in thick lines would cover the picture: one blot, and slow to paint. */
  get isTangled(): boolean {
    const { network, span, radius, width, height } = this;
    return network.kind !== "ring" && network.n * span * 1.5 * radius > width * height;
  }

  /** A share of the way from `process` along its `port`, and so far to the left of the link. */
  along(process: number, port: number, share: number, aside = 0): Point {
    const { network, places } = this;
    // What a process sends to itself goes round it.
    if (port === network.degree(process)) {
      const [[x, y], angle, reach] = [places[process], 2 * Math.PI * share, 1.4 * this.radius + aside];
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    }
    const direction = 1 - 2 * port;
    if (network.kind === "ring") return this.onTrack(process + direction * share, direction * aside);
    const [from, to] = [places[process], places[network.neighbour(process, port)]];
    const [x, y] = between(from, to, share);
    const scale = aside / (distance(from, to) || 1);
    return [x + scale * (to[1] - from[1]), y - scale * (to[0] - from[0])];
  }

  length(process: number, port: number): number {
    const { network, places } = this;
    if (port === network.degree(process)) return 4 * Math.PI * this.radius;
    return network.kind === "ring" ? this.span : distance(places[process], places[network.neighbour(process, port)]);
  }

  /** The points of a link, up to a share of its length. */
  trace(process: number, port: number, share: number): Point[] {
    const pieces = this.network.kind === "ring" ? Math.ceil(96 / this.network.n) : 1;
    return Array.from({ length: pieces + 1 }, (_, at) => this.along(process, port, (share * at) / pieces));
  }

  /** Clockwise from the top; a pair stands left and right. */
  private onTrack(place: number, outward: number): Point {
    const { network, bend, straight } = this;
    const half = Math.PI * bend + straight;
    const halves = (2 * place) / network.n + (network.n === 2 ? 1.5 : 2);
    const run = (halves % 1) * half;
    const turned = Math.max(0, Math.min(Math.PI * bend, run - straight / 2));
    const along = run - turned <= straight / 2 ? run - turned : straight - (run - turned);
    const [side, reach] = [Math.floor(halves) % 2 === 0 ? 1 : -1, bend + outward];
    return [
      this.width / 2 + side * (along + reach * Math.sin(turned / bend)),
      this.height / 2 - side * reach * Math.cos(turned / bend),
    ];
  }
}

/** Turns the layout if that fits better, and stretches it a little. */
function fitted(layout: readonly Point[], width: number, height: number): Point[] {
  const [xs, ys] = [0, 1]
    .map((axis) => {
      const values = layout.map((point) => point[axis]);
      const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((one, other) => pick(one, other)));
      return { offsets: values.map((value) => value - (least + most) / 2), extent: most - least || 1 };
    })
    .sort((one, other) => (other.extent - one.extent) * (width - height));
  const [across, down] = [Math.max(20, width - 84) / xs.extent, Math.max(20, height - 76) / ys.extent];
  const most = Math.min(1.5 * Math.min(across, down), 7);
  return layout.map((_, at) => [
    width / 2 + xs.offsets[at] * Math.min(across, most),
    height / 2 + ys.offsets[at] * Math.min(down, most),
  ]);
}
