// Drawings are markup, so that a browser and Node make them alike. They carry their colours, and need no style sheet.
import type { Point } from "../content.js";
import { inReadingOrder } from "./text.js";

export type Attributes = Readonly<Record<string, string | number | undefined>>;

export interface Svg {
  readonly markup: string;
}

/** Parts that fill a rectangle, whose corner is at 0, 0 unless it is given. */
export interface Figure {
  readonly parts: readonly Svg[];
  readonly x?: number;
  readonly y?: number;
  readonly width: number;
  readonly height: number;
}

/** Strings among the children become text, never markup. */
export function svg(tag: string, attributes: Attributes = {}, ...children: (Svg | string)[]): Svg {
  let markup = `<${tag}`;
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) markup += ` ${name}="${typeof value === "number" ? short(value) : escaped(value)}"`;
  markup += ">";
  for (const child of children) markup += typeof child === "string" ? escaped(writable(child)) : child.markup;
  return { markup: `${markup}</${tag}>` };
}

const FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

export function framed({ parts, x = 0, y = 0, width, height }: Figure, attributes: Attributes = {}): Svg {
  const viewBox = [x, y, width, height].map(short).join(" ");
  const joined = { markup: parts.map(({ markup }) => markup).join("") };
  return svg("svg", { ...attributes, viewBox, width, height, "font-family": FONT }, joined);
}

/** With a tooltip. */
export function titled(title: string, part: Svg, attributes: Attributes = {}): Svg {
  return svg("g", attributes, svg("title", {}, title), part);
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** XML has no way to write most control characters. */
function writable(text: string): string {
  return inReadingOrder(text).replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");
}

const DECIMALS = Array.from({ length: 100 }, (_, hundredths) => String(hundredths / 100).slice(1));

/** To two decimals. A frame writes tens of thousands, and whole numbers turn into text much faster than fractions. */
function short(value: number): string {
  const hundredths = Math.round(Math.abs(value) * 100);
  return (value < 0 ? "-" : "") + Math.floor(hundredths / 100) + DECIMALS[hundredths % 100];
}

export function polyline(points: readonly Point[]): string {
  let path = "";
  for (const [x, y] of points) path += `${path ? "L" : "M"}${short(x)} ${short(y)}`;
  return path;
}

export function disc([x, y]: Point, radius: number): string {
  const [r, across] = [short(radius), short(2 * radius)];
  return `M${short(x - radius)} ${short(y)}a${r} ${r} 0 1 0 ${across} 0a${r} ${r} 0 1 0 -${across} 0`;
}

export function cross([x, y]: Point, arm: number): string {
  const stroke = (slope: number): string =>
    polyline([-arm, arm].map((offset): Point => [x + offset, y + slope * offset]));
  return stroke(1) + stroke(-1);
}

export function between([x0, y0]: Point, [x1, y1]: Point, share: number): Point {
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

export function distance([x0, y0]: Point, [x1, y1]: Point): number {
  return Math.hypot(x1 - x0, y1 - y0);
}

export function arrowhead(from: Point, tip: Point, size: number): string {
  const [x, y] = between(tip, from, size / (distance(from, tip) || 1));
  const [dx, dy] = [0.4 * (tip[1] - y), 0.4 * (x - tip[0])];
  return `${polyline([tip, [x + dx, y + dy], [x - dx, y - dy]])}z`;
}

export function rectangle(left: number, top: number, right: number, bottom: number): string {
  return `M${short(left)} ${short(top)}H${short(right)}V${short(bottom)}H${short(left)}z`;
}

export function square([x, y]: Point, half: number): string {
  return rectangle(x - half, y - half, x + half, y + half);
}

/** An upright line with teeth, where something is left out. */
export function zigzag(x: number, top: number, bottom: number): string {
  return `M${short(x - 2)} ${short(top)}${"l4 4l-4 4".repeat(Math.round((bottom - top) / 8))}`;
}

/** Centred text. A `halo` of the background's colour keeps it readable over lines. */
export function label(text: string, [x, y]: Point, size: number, style: Attributes, halo?: string): Svg {
  const placed = { x, y: y + 0.35 * size, "font-size": size, "text-anchor": "middle", ...style };
  if (!halo) return svg("text", placed, text);
  const outline = { ...placed, fill: halo, stroke: halo, "stroke-width": 0.3 * size, "stroke-linejoin": "round" };
  return svg("g", {}, svg("text", { ...outline, "aria-hidden": "true" }, text), svg("text", placed, text));
}

/** Gathers shapes into one path for each style: thousands of elements would be slow to redraw. */
export class Batch {
  private readonly paths: { readonly style: Attributes; d: string }[] = [];

  add(shape: string, style: Attributes): void {
    const path = this.paths.find((each) => within(each.style, style) && within(style, each.style));
    if (path) path.d += shape;
    else this.paths.push({ style, d: shape });
  }

  draw(): Svg {
    const paths = this.paths.map(({ style, d }) => svg("path", { ...style, d }));
    return svg("g", { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" }, ...paths);
  }
}

function within(style: Attributes, other: Attributes): boolean {
  for (const name in style) if (style[name] !== other[name]) return false;
  return true;
}
