import { withRoom } from "../../model/index.js";
import { allocateShared } from "../../workers/shared-memory.js";
import type { LookUps } from "./store.js";

/** Moves that have been made, and whose states have yet to be looked up. */
export class Candidates implements LookUps {
  count = 0;
  rows: Int32Array = new Int32Array(0);
  isNew: Uint8Array = new Uint8Array(0);
  /** Of each: the state that it was made from, and the move's entry. */
  froms: Int32Array = new Int32Array(0);
  entries: Int32Array = new Int32Array(0);

  constructor(private readonly width: number) {}

  get lookUps(): LookUps {
    return { count: this.count, rows: this.rows, isNew: this.isNew };
  }

  /** Where in `rows` the next state is to be written. */
  nextStart(): number {
    if (this.count === this.isNew.length) this.grow(Math.max(64, 4 * this.count));
    return this.count * this.width;
  }

  /** Keeps the state that has been written there. */
  keep(from: number, entry: number): void {
    this.froms[this.count] = from;
    this.entries[this.count++] = entry;
  }

  private grow(room: number): void {
    const rows = new Int32Array(allocateShared(4 * room * this.width));
    rows.set(this.rows);
    this.rows = rows;
    this.isNew = new Uint8Array(allocateShared(room));
    this.froms = withRoom(this.froms, room);
    this.entries = withRoom(this.entries, room);
  }
}
