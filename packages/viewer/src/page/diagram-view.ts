import type { Moment, Timeline } from "../story/timeline.js";
import { drawingScale, find } from "./dom.js";
import { cropped } from "./draw/crop.js";
import { drawDiagram } from "./draw/diagram.js";
import { AXIS_HEIGHT, type Box, Grid } from "./draw/grid.js";
import { drawLegend } from "./draw/legend.js";
import type { Scene } from "./draw/scene.js";
import { distance, svg } from "./draw/svg.js";

/** A larger diagram would be of no use on a slide, so only what is in view is saved. */
const LARGEST_SAVED = 6000;
const CLICK_REACH = 24;

/** Scrolls over the whole diagram, and draws the part in view. */
export class DiagramView {
  private grid: Grid | undefined;
  private followed: Moment | undefined;
  private zoom = 1;

  constructor(
    private readonly scroller: HTMLElement,
    onScroll: () => void,
    onPick: (moment: Moment) => void,
  ) {
    scroller.addEventListener("scroll", onScroll);
    scroller.addEventListener("click", (click) => {
      const moment = this.momentAt(click);
      this.followed = moment ?? this.followed;
      if (moment) onPick(moment);
    });
  }

  zoomBy(factor: number): void {
    this.zoom = Math.max(1 / 8, Math.min(4, this.zoom * factor));
    this.refit();
  }

  refit(): void {
    this.grid = this.followed = undefined;
  }

  draw(scene: Scene): void {
    const grid = this.gridFor(scene.timeline);
    const { moments } = scene.timeline;
    const current = moments[Math.max(0, Math.ceil(scene.position) - 1)];
    if (current && current !== this.followed) this.bringIntoView(grid, current);
    this.followed = current;
    const drawing = drawDiagram(scene, grid, this.box(), true);
    drawing.style.width = `${this.scroller.clientWidth}px`;
    drawing.style.height = `${this.scroller.clientHeight}px`;
    find(".extent", this.scroller).replaceChildren(drawing);
  }

  /** The text of an SVG file, with the legend. */
  save(scene: Scene): string {
    const grid = this.gridFor(scene.timeline);
    const whole = { x: 0, y: 0, width: grid.width, height: grid.height };
    const box = cropped(grid, Math.max(whole.width, whole.height) <= LARGEST_SAVED ? whole : this.box());
    const legend = drawLegend(scene.timeline, scene.palette, box.width);
    const [width, height] = [box.width, box.height + legend.height];
    const below = svg("g", { transform: `translate(0 ${box.height})` }, legend.drawing);
    const file = svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, width, height },
      // Once scaled, the two parts' own backgrounds would leave a seam.
      svg("rect", { width, height, fill: scene.palette.paper }),
      drawDiagram(scene, grid, box, false),
      below,
    );
    return new XMLSerializer().serializeToString(file);
  }

  private gridFor(timeline: Timeline): Grid {
    if (this.grid?.timeline === timeline) return this.grid;
    const { style } = find(".extent", this.scroller);
    const scale = drawingScale();
    this.grid = new Grid(timeline, this.box(), this.zoom);
    style.width = `${Math.floor(this.grid.width * scale)}px`;
    style.height = `${Math.floor(this.grid.height * scale)}px`;
    return this.grid;
  }

  private box(): Box {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const scale = drawingScale();
    return { x: scrollLeft / scale, y: scrollTop / scale, width: clientWidth / scale, height: clientHeight / scale };
  }

  private bringIntoView(grid: Grid, moment: Moment): void {
    const [[x, y], box, scale] = [grid.at(moment), this.box(), drawingScale()];
    if (x < box.x + grid.gutter + 20 || x > box.x + 0.9 * box.width)
      this.scroller.scrollLeft = (x - box.width / 2) * scale;
    if (y < box.y + AXIS_HEIGHT || y > box.y + box.height - 8) this.scroller.scrollTop = (y - box.height / 2) * scale;
  }

  private momentAt({ clientX, clientY }: MouseEvent): Moment | undefined {
    const { grid } = this;
    if (!grid) return undefined;
    const [box, scale, { left, top }] = [this.box(), drawingScale(), this.scroller.getBoundingClientRect()];
    const point = [box.x + (clientX - left) / scale, box.y + (clientY - top) / scale] as const;
    const away = (moment: Moment): number => distance(grid.at(moment), point);
    const near = grid.within(grid.timeline.moments, box).filter((moment) => away(moment) <= CLICK_REACH);
    return near.sort((one, other) => away(one) - away(other))[0];
  }
}
