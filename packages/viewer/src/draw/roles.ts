// A role has a shape as well as a colour, for those who see colours alike and for print.
import { color, lab } from "d3-color";
import type { Point } from "../content.js";
import { type Look, SECTION_ROLES } from "../story/looks.js";
import { PALETTES, type Paints } from "./palette.js";
import { type Attributes, disc, polyline } from "./svg.js";

type Shape = (centre: Point, radius: number) => string;

/** Its corners are at these multiples of the radius, in turn. */
function polygon(corners: number, turn: number, ...reaches: number[]): Shape {
  return ([x, y], radius) => {
    const points = Array.from({ length: corners }, (_, corner): Point => {
      const [angle, reach] = [(2 * Math.PI * (corner + turn)) / corners, radius * reaches[corner % reaches.length]];
      return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
    });
    return `${polyline(points)}z`;
  };
}

const [STAR, SQUARE, DIAMOND] = [polygon(10, 0, 1.55, 0.88), polygon(4, 0.5, 1.25), polygon(4, 0, 1.3)];
const [HEXAGON, PENTAGON, OCTAGON] = [polygon(6, 0.5, 1.12), polygon(5, 0, 1.18), polygon(8, 0.5, 1.08)];
const OTHER_SHAPES = [DIAMOND, disc, HEXAGON, PENTAGON, polygon(3, 0, 1.55)];

export interface RoleStyle {
  readonly shape: Shape;
  readonly paint: Attributes;
  readonly text: string;
}

/** The role's style, filled with the look's own colour if it has one. The dead always look dead. */
export function styleOf(paints: Paints, { role, colour }: Look): RoleStyle {
  const style = roleStyle(paints, role);
  if (colour === undefined || role === "crashed") return style;
  const { tints } = paints.palette;
  return filledWith(style, typeof colour === "string" ? colour : (tints.at(colour % tints.length) as string));
}

function filledWith({ shape, paint }: RoleStyle, fill: string): RoleStyle {
  return { shape, paint: { ...paint, fill }, text: PALETTES[lab(fill).l > 58 ? "light" : "dark"].ink };
}

function roleStyle({ palette, registers: { roles } }: Paints, role: string): RoleStyle {
  const { paper, ink, muted, line, alarm, gold, tints } = palette;
  const filled = (shape: Shape, fill: string): RoleStyle => ({ shape, paint: { fill, stroke: ink }, text: ink });
  switch (role) {
    case "leader":
      return { ...filled(STAR, gold), text: PALETTES.light.ink };
    case SECTION_ROLES.enter:
      return { ...filled(PENTAGON, gold), text: PALETTES.light.ink };
    case "asleep":
      return { shape: disc, paint: { fill: paper, stroke: muted, "stroke-dasharray": "1 4" }, text: muted };
    case "crashed":
      return { shape: OCTAGON, paint: { fill: alarm, stroke: alarm }, text: paper };
    case "active":
      return filled(disc, tints[0]);
    case "follower":
    case "decided":
      return filled(SQUARE, tints[1]);
    case "passive":
      return filled(HEXAGON, line);
    default: {
      const style = filled(roles.pick(role, OTHER_SHAPES), roles.pick(role, tints.slice(2)));
      // A role such as `red` is drawn so.
      const named = color(role)?.formatHex();
      return named ? filledWith(style, named) : style;
    }
  }
}
