import type { Step } from "ringleader/core";
import { sameValue } from "ringleader/internal/core";
import type { Point } from "../content.js";
import { drawLinks, partitionsAt } from "../draw/links.js";
import { drawWords } from "../draw/names.js";
import { drawForest, drawHighlight, drawProcesses, drawTargets } from "../draw/network.js";
import type { Scene } from "../draw/scene.js";
import { Stage } from "../draw/stage.js";
import type { Svg } from "../draw/svg.js";
import { drawTraffic } from "../draw/traffic.js";
import { type Look, sameLook, sameTree } from "../story/looks.js";
import { looksAt } from "../story/timeline.js";
import { drawingScale, find, onSingleClick, setFigure } from "./dom.js";

/** The network in its frame: layers, each drawn again only when what it shows has changed. */
export class NetworkView {
  private stage: Stage | undefined;
  private drawn: { readonly partitions: unknown; readonly looks: readonly Look[] } | undefined;

  constructor(
    private readonly frame: HTMLElement,
    private readonly layout: readonly Point[] | undefined,
    onChoose: (step: Step) => void,
  ) {
    onSingleClick(frame, ({ target }) => {
      const offered = (target as Element).closest<SVGElement>("[data-step]")?.dataset.step;
      if (offered) onChoose(JSON.parse(offered));
    });
  }

  refit(): void {
    this.stage = this.drawn = undefined;
  }

  draw(scene: Scene): void {
    const { frame } = this;
    const { network } = scene.timeline.recording.setup;
    const scale = drawingScale();
    this.stage ??= new Stage(network, this.layout, frame.clientWidth / scale, frame.clientHeight / scale);
    const { stage, drawn } = this;
    const partitions = partitionsAt(scene);
    // A process changes when the message reaches it, past the middle of the step.
    const looks = looksAt(scene.timeline, Math.floor(scene.position + 0.4));
    const kept = (same: typeof sameLook): boolean => drawn?.looks.every((look, at) => same(look, looks[at])) === true;
    const fill = (layer: string, parts: readonly Svg[]): void =>
      setFigure(find(layer, frame), { parts, width: stage.width, height: stage.height });
    if (!sameValue(partitions, drawn?.partitions)) fill(".links", [drawLinks(scene, stage)]);
    if (!kept(sameTree)) fill(".forest", drawForest(scene, stage, looks));
    if (!kept(sameLook)) {
      const { words } = drawWords(scene, stage, looks);
      fill(".processes", [drawProcesses(scene, stage, looks), ...words, ...drawTargets(scene, stage, looks)]);
    }
    fill(".highlight", drawHighlight(scene, stage));
    fill(".traffic", [drawTraffic(scene, stage)]);
    this.drawn = { partitions, looks };
  }
}
