import { draw, Purpose, streamKey } from "../model/index.js";
import { Paged } from "./paged.js";

const MOST_IN_A_SEARCH = 10_000;

/** Answers `self.choose`: as the step in progress says, and otherwise from each process's seeded stream. */
export class Choices {
  /** Whether the first value, in place of the seed, answers what a step leaves open. */
  firstByDefault = false;
  /** For the step in progress, if it gave choices: how many values each call had. */
  counts: number[] = [];
  private given: readonly number[] | undefined = undefined;
  private readonly drawn: Paged<number>;
  private readonly key: number;

  constructor(n: number, seed: number) {
    this.drawn = new Paged(n);
    this.key = streamKey(seed, Purpose.choice);
  }

  /** For the next step. */
  give(positions: readonly number[] | undefined): void {
    this.given = positions;
    if (positions) this.counts = [];
  }

  position(process: number, count: number): number {
    const seeded = Math.floor(this.chance(process) * count);
    const given = this.given?.[this.counts.push(count) - 1];
    if (this.firstByDefault && this.counts.length > MOST_IN_A_SEARCH)
      throw new Error(
        `it called self.choose over ${MOST_IN_A_SEARCH} times in one step: a search starts by picking the first value every time, so put a value that ends the loop first`,
      );
    // A changed algorithm may offer fewer values than its recording had.
    return given === undefined ? (this.firstByDefault ? 0 : seeded) : Math.min(given, count - 1);
  }

  /** The next number in [0, 1) of the process's stream. */
  chance(process: number): number {
    const count = this.drawn.get(process) ?? 0;
    this.drawn.set(process, count + 1);
    return draw(this.key, process, count);
  }
}
