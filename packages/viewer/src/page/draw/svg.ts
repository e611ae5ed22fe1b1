// Drawings carry their colours as attributes, so that a saved one needs no style sheet.
import type { Point } from "../../content.js";

export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** Strings among the children become text, never markup. */
export function svg(tag: string, attributes: Attributes = {}, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, typeof value === "number" ? short(value) : value);
  }
  element.append(...children.map((child) => (typeof child === "string" ? writable(child) : child)));
  return element;
}

export const FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

/** XML has no way to write most control characters. */
function writable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");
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

export function clipped(text: string, most: number): string {
  const letters = [...text];
  return letters.length <= most ? text : `${letters.slice(0, most - 1).join("")}…`;
}

/** A guess that needs no layout. */
export function textWidth(text: string, size: number): number {
  return 0.6 * size * text.length;
}

/** Centred text. A `halo` of the background's colour keeps it readable over lines. */
export function label(text: string, [x, y]: Point, size: number, style: Attributes, halo?: string): SVGElement {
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

  draw(): SVGElement {
    const paths = this.paths.map(({ style, d }) => svg("path", { ...style, d }));
    return svg("g", { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" }, ...paths);
  }
}

function within(style: Attributes, other: Attributes): boolean {
  for (const name in style) if (style[name] !== other[name]) return false;
  return true;
}

/** Remembers where labels are, so that none is put over another. */
export class Room {
  private readonly taken: (readonly [x: number, y: number, width: number, height: number])[] = [];

  isFree([x, y]: Point, width: number, height: number): boolean {
    return this.taken.every(
      ([otherX, otherY, otherWidth, otherHeight]) =>
        2 * Math.abs(x - otherX) >= width + otherWidth || 2 * Math.abs(y - otherY) >= height + otherHeight,
    );
  }

  take([x, y]: Point, width: number, height: number): void {
    this.taken.push([x, y, width, height]);
  }

  /** Takes the place if it is free. */
  claim(at: Point, width: number, height: number): boolean {
    const free = this.isFree(at, width, height);
    if (free) this.take(at, width, height);
    return free;
  }
}
