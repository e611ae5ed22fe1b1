import { drawDiagram } from "../draw/diagram.js";
import { AXIS_HEIGHT, type Box, Grid } from "../draw/grid.js";
import { currentMoment, type Scene } from "../draw/scene.js";
import { distance } from "../draw/svg.js";
import type { Moment, Timeline } from "../story/timeline.js";
import { drawingScale, find, setFigure } from "./dom.js";

const CLICK_REACH = 24;

/** Scrolls over the whole diagram, and draws the part in view. */
export class DiagramView {
  zoom = 1;
  private grid: Grid | undefined;
  private isFitted = false;
  private fittedWidth = 0;
  private followed: Moment | undefined;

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
    this.isFitted = false;
  }

  draw(scene: Scene): void {
    const grid = this.gridFor(scene.timeline);
    const current = currentMoment(scene) ?? scene.timeline.moments.at(0);
    if (current && current !== this.followed) this.bringIntoView(grid, current);
    this.followed = current;
    const extent = find(".extent", this.scroller);
    setFigure(extent, drawDiagram(scene, grid, this.box(), "screen").figure);
    const { style } = find("svg", extent);
    style.width = `${this.scroller.clientWidth}px`;
    style.height = `${this.scroller.clientHeight}px`;
  }

  /** A new grid for the same timeline keeps in place the step last taken or, if that is out of view, the middle. */
  private gridFor(timeline: Timeline): Grid {
    const [old, box, scale] = [this.grid, this.box(), drawingScale()];
    if (this.isFitted && old?.timeline === timeline) return old;
    const grid = new Grid(timeline, box, this.zoom);
    const { style } = find(".extent", this.scroller);
    // The frame's size is rounded. A fraction too much would bring a scroll bar, which would change that size, without end.
    style.width = `${Math.floor(grid.width * scale) - 1}px`;
    style.height = `${Math.floor(grid.height * scale) - 1}px`;
    if (old?.timeline === timeline) {
      const current = old.x(this.followed?.column ?? 0) - box.x;
      const anchor = current >= 0 && current <= this.fittedWidth ? current : this.fittedWidth / 2;
      const share = anchor / (this.fittedWidth || 1);
      this.scroller.scrollLeft = (grid.x(old.columnAt(box.x + anchor)) - share * box.width) * scale;
    }
    [this.grid, this.isFitted, this.fittedWidth] = [grid, true, box.width];
    return grid;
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
