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

export const PALETTES: Readonly<Record<"light" | "dark", Palette>> = {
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

/** Numbers names in the order in which it meets them, so that each keeps its colour for the life of the page. */
export class Register {
  private readonly numbers = new Map<unknown, number>();

  pick<Choice>(name: unknown, choices: readonly Choice[]): Choice {
    if (!this.numbers.has(name)) this.numbers.set(name, this.numbers.size);
    return choices[(this.numbers.get(name) as number) % choices.length];
  }
}

const types = new Register();
const fragments = new Register();

export function typeColour(palette: Palette, type: string): string {
  return types.pick(type, palette.series);
}

export function fragmentColour(palette: Palette, fragment: string | number | undefined): string {
  return fragments.pick(fragment, palette.tints);
}
