import { type Step, sameValue } from "ringleader/core";
import type { Point } from "../content.js";
import { drawingScale, find } from "./dom.js";
import { drawLinks } from "./draw/links.js";
import { drawNetwork } from "./draw/network.js";
import { lasts, type Scene } from "./draw/scene.js";
import { Stage } from "./draw/stage.js";

/** The network in its frame. */
export class NetworkView {
  private stage: Stage | undefined;
  /** The partitions that the links were last drawn with. */
  private linksDrawnFor: unknown;

  constructor(
    private readonly frame: HTMLElement,
    private readonly layout: readonly Point[] | undefined,
    private readonly onChoose: (step: Step) => void,
  ) {}

  refit(): void {
    this.stage = this.linksDrawnFor = undefined;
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
    const now = scene.timeline.moments[Math.ceil(scene.position) - 1]?.time ?? 0;
    const partitions = faults.partitions.filter((partition) => lasts(partition, now));
    if (!sameValue(partitions, this.linksDrawnFor)) {
      this.linksDrawnFor = partitions;
      find(".links", frame).replaceChildren(drawLinks(scene.palette, this.stage, partitions));
    }
    const drawing = drawNetwork(scene, this.stage, (element, step) =>
      element.addEventListener("click", () => this.onChoose(step)),
    );
    find(".processes", frame).replaceChildren(drawing);
  }
}
