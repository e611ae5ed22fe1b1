import { entryOf } from "ringleader/internal/core";
import type { Point } from "../content.js";

const CELL = 64;

/** Remembers where labels are, so that none is put over another. */
export class Room {
  private readonly cells = new Map<number, (readonly [x: number, y: number, width: number, height: number])[]>();

  isFree([x, y]: Point, width: number, height: number): boolean {
    return cellsUnder(x, y, width, height).every((cell) =>
      (this.cells.get(cell) ?? []).every(
        ([otherX, otherY, otherWidth, otherHeight]) =>
          2 * Math.abs(x - otherX) >= width + otherWidth || 2 * Math.abs(y - otherY) >= height + otherHeight,
      ),
    );
  }

  take([x, y]: Point, width: number, height: number): void {
    for (const cell of cellsUnder(x, y, width, height)) entryOf(this.cells, cell, () => []).push([x, y, width, height]);
  }

  /** Takes the place if it is free. */
  claim(at: Point, width: number, height: number): boolean {
    const free = this.isFree(at, width, height);
    if (free) this.take(at, width, height);
    return free;
  }
}

/** Distant cells may share a number, which costs only time. */
function cellsUnder(x: number, y: number, width: number, height: number): number[] {
  const cells: number[] = [];
  for (let across = Math.floor((x - width / 2) / CELL); across * CELL <= x + width / 2; across++)
    for (let down = Math.floor((y - height / 2) / CELL); down * CELL <= y + height / 2; down++)
      cells.push(1024 * across + down);
  return cells;
}
