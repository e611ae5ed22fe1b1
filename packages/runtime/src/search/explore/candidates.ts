import { withRoom } from "../../model/index.js";
import { allocateShared } from "../../workers/shared-memory.js";
import type { Move, State } from "./space.js";
import { hashOf, type LookUps } from "./store.js";

/** Moves that have been made, and whose states have yet to be looked up. */
export class Candidates implements LookUps {
  count = 0;
  rows: Int32Array = new Int32Array(0);
  hashes: Int32Array = new Int32Array(0);
  isNew: Uint8Array = new Uint8Array(0);
  froms: Int32Array = new Int32Array(0);
  areVisible: Uint8Array = new Uint8Array(0);
  readonly moves: Move[] = [];

  constructor(private readonly width: number) {}

  get lookUps(): LookUps {
    return { count: this.count, rows: this.rows, hashes: this.hashes, isNew: this.isNew };
  }

  push(from: number, move: Move, isVisible: boolean, next: State): void {
    const { count, width } = this;
    if (count === this.isNew.length) this.grow(Math.max(64, 4 * count));
    const { rows } = this;
    for (let at = 0, start = count * width; at < width; at++) rows[start + at] = next[at];
    this.hashes[count] = hashOf(next);
    this.froms[count] = from;
    this.areVisible[count] = isVisible ? 1 : 0;
    this.moves[count] = move;
    this.count++;
  }

  private grow(room: number): void {
    this.rows = sharedCopy(this.rows, room * this.width);
    this.hashes = sharedCopy(this.hashes, room);
    this.isNew = new Uint8Array(allocateShared(room));
    this.froms = withRoom(this.froms, room);
    this.areVisible = withRoom(this.areVisible, room);
  }
}

function sharedCopy(numbers: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(allocateShared(4 * length));
  larger.set(numbers);
  return larger;
}
