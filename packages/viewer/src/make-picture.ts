import { tryReplay } from "ringleader";
import { countSteps, demand, type Guarding, provenanceOf, showCount } from "ringleader/internal";
import { PAGE_LIMITS } from "./content.js";
import type { PictureKind } from "./draw/legend.js";
import { PALETTES, Registers, type Theme } from "./draw/palette.js";
import { drawPicture } from "./draw/picture.js";
import { layOut } from "./layout.js";
import { drawable, type Exhibit } from "./make.js";
import { timelineOf } from "./story/builder.js";
import { RecordedHistory } from "./story/recorded.js";

export interface PictureOptions extends Guarding {
  /** `both` by default: the network above the diagram. */
  readonly picture?: PictureKind;
  /** How many steps have been taken. All, by default. */
  readonly step?: number;
  readonly theme?: Theme;
}

/** The text of an SVG file, drawn as the page draws it, with no browser. */
export async function makePicture(exhibit: Exhibit, options: PictureOptions = {}): Promise<string> {
  const { algorithm } = exhibit;
  const recording = drawable(exhibit.recording);
  const { network } = recording.setup;
  const length = countSteps(recording.script, network);
  const { picture = "both", step = length, theme = "light" } = options;
  demand(["diagram", "network", "both"].includes(picture), `A picture is diagram, network or both, not ${picture}.`);
  demand(Object.hasOwn(PALETTES, theme), `A theme is light or dark, not ${theme}.`);
  demand(
    Number.isInteger(step) && step >= 0 && step <= length,
    `The step must be from 0 to ${showCount(length)}, not ${step}.`,
  );
  const { steps } = PAGE_LIMITS;
  const skipped = steps * Math.floor(Math.max(0, step - 1) / steps);
  await tryReplay(algorithm, recording, { ...options, steps: skipped + steps, looks: true });
  const timeline = timelineOf(new RecordedHistory(algorithm, recording, provenanceOf(algorithm)), skipped, steps);
  const scene = {
    timeline,
    palette: PALETTES[theme],
    registers: new Registers().meet(timeline),
    position: step - skipped,
  };
  return drawPicture(scene, { picture, layout: picture === "diagram" ? undefined : layOut(network) });
}
