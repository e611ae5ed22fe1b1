import type { Step } from "ringleader/core";
import { sameValue } from "ringleader/internal/core";
import type { Point } from "../content.js";
import { type Look, sameLook, sameTree } from "../story/looks.js";
import { looksAt } from "../story/timeline.js";
import { drawingScale, find } from "./dom.js";
import { drawLinks } from "./draw/links.js";
import { drawAction, drawForest, drawNodes } from "./draw/network.js";
import { lasts, type Scene } from "./draw/scene.js";
import { Stage } from "./draw/stage.js";
import { FONT, svg } from "./draw/svg.js";
import type { Offer } from "./draw/traffic.js";

/** The network in its frame: four layers, each drawn again only when what it shows has changed. */
export class NetworkView {
  private stage: Stage | undefined;
  private drawn: { readonly partitions: unknown; readonly looks: readonly Look[] } | undefined;

  constructor(
    private readonly frame: HTMLElement,
    private readonly layout: readonly Point[] | undefined,
    private readonly onChoose: (step: Step) => void,
  ) {}

  refit(): void {
    this.stage = this.drawn = undefined;
  }

  draw(scene: Scene): void {
    const { frame } = this;
    const { network, faults } = scene.timeline.recording.setup;
    this.stage ??= new Stage(
      network,
      this.layout,
      frame.clientWidth / drawingScale(),
      frame.clientHeight / drawingScale(),
    );
    const { stage, drawn } = this;
    const now = scene.timeline.moments[Math.ceil(scene.position) - 1]?.time ?? 0;
    const partitions = faults.partitions.filter((partition) => lasts(partition, now));
    // A process changes when the message reaches it, past the middle of the step.
    const looks = looksAt(scene.timeline, Math.floor(scene.position + 0.4));
    const kept = (same: typeof sameLook): boolean => drawn?.looks.every((look, at) => same(look, looks[at])) === true;
    const fill = (layer: string, parts: readonly SVGElement[]): void =>
      find(layer, frame).replaceChildren(
        svg("svg", { viewBox: `0 0 ${stage.width} ${stage.height}`, "font-family": FONT }, ...parts),
      );
    const offer: Offer = (element, step) => element.addEventListener("click", () => this.onChoose(step));
    if (!sameValue(partitions, drawn?.partitions)) fill(".links", [drawLinks(scene.palette, stage, partitions)]);
    if (!kept(sameTree)) fill(".forest", drawForest(scene, stage, looks));
    if (!kept(sameLook)) fill(".processes", drawNodes(scene, stage, looks));
    fill(".action", drawAction(scene, stage, looks, offer));
    this.drawn = { partitions, looks };
  }
}
