import type { Timeline } from "../story/timeline.js";

export interface Palette {
  readonly paper: string;
  readonly ink: string;
  readonly muted: string;
  readonly line: string;
  readonly band: string;
  /** Only for overtakes, faults and failures. */
  readonly alarm: string;
  readonly accent: string;
  readonly gold: string;
  /** For message types. */
  readonly series: readonly string[];
  /** Behind `ink`: for roles and fragments. */
  readonly tints: readonly string[];
}

export type Theme = "light" | "dark";

export const PALETTES: Readonly<Record<Theme, Palette>> = {
  light: {
    ...{ paper: "#ffffff", ink: "#17202e", muted: "#5b6677", line: "#b9c1cd", band: "#f0f3f7" },
    ...{ alarm: "#d61f33", accent: "#6d3fd9", gold: "#ffc933" },
    series: ["#1565c0", "#0a7d55", "#a85f00", "#9c27b0", "#00798c", "#6b7318", "#b8327a", "#55606f"],
    tints: ["#9ccbff", "#93dfb4", "#ffbe8a", "#d3b3ff", "#86dde6", "#ffadd2", "#cbdc72", "#d2b9a0", "#aab4ff"],
  },
  dark: {
    ...{ paper: "#131822", ink: "#eef2f8", muted: "#9ba7b9", line: "#485367", band: "#1d2432" },
    ...{ alarm: "#ff6473", accent: "#b79cff", gold: "#ffc933" },
    series: ["#66b1ff", "#4fd6a0", "#ffb454", "#e08cf5", "#4dd5e6", "#c5d454", "#ff8fc3", "#b3bdcc"],
    tints: ["#2563ad", "#1c7a50", "#a85a1c", "#7148b8", "#14757f", "#a3386c", "#66751a", "#7d6048", "#4550b5"],
  },
};

/** Numbers names in the order in which it meets them. */
class Register {
  private readonly numbers = new Map<unknown, number>();

  numberOf(name: unknown): number {
    if (!this.numbers.has(name)) this.numbers.set(name, this.numbers.size);
    return this.numbers.get(name) as number;
  }

  pick<Choice>(name: unknown, choices: readonly Choice[]): Choice {
    return choices[this.numberOf(name) % choices.length];
  }
}

/** Deals the colours out, so that each name keeps its own at every step, in every pane and on every branch. */
export class Registers {
  readonly types = new Register();
  readonly roles = new Register();
  readonly fragments = new Register();

  /** Meets the names in the order of the run, and not as they come into view. */
  meet({ flights, firstLooks, moments }: Timeline): this {
    for (const { transit } of flights) this.types.numberOf(transit.message.type);
    for (const { role, fragment } of [...firstLooks, ...moments.map(({ look }) => look)]) {
      if (!STANDARD_ROLES.includes(role)) this.roles.numberOf(role);
      if (fragment !== undefined) this.fragments.numberOf(fragment);
    }
    return this;
  }
}

/** Those with a style of their own. */
const STANDARD_ROLES = ["leader", "asleep", "crashed", "active", "follower", "decided", "passive"];

export interface Paints {
  readonly palette: Palette;
  readonly registers: Registers;
}

export function typeColour({ palette, registers }: Paints, type: string): string {
  return registers.types.pick(type, palette.series);
}
