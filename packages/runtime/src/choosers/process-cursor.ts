import type { Host } from "../kernel/index.js";
import { nextOwned, ownerOf, type Placement } from "../wire/placement.js";

/** How many processes start before their messages are dealt with. A few at a time keep the work in cache. */
export const START_BATCH = 256;

/** Steps after which more initiators start even if messages never let up. */
export const START_PATIENCE = 2 ** 20;

/** Walks once through a block's processes. */
export class ProcessCursor {
  private cursor = 0;

  constructor(
    readonly host: Host,
    private readonly placement: Placement,
    private readonly block: number,
  ) {}

  owns(process: number): boolean {
    return ownerOf(this.placement, process) === this.block;
  }

  /** A new walk through the same processes. */
  afresh(): ProcessCursor {
    return new ProcessCursor(this.host, this.placement, this.block);
  }

  *[Symbol.iterator](): Generator<number> {
    for (let process = this.next(); process >= 0; process = this.next()) yield process;
  }

  /** -1 after the last. */
  next(): number {
    const { n } = this.host.network;
    const process = this.cursor < n ? nextOwned(this.placement, this.block, this.cursor) : n;
    this.cursor = Math.min(process + 1, n);
    return process < n ? process : -1;
  }

  /** The next initiator that has yet to start; -1 after the last. */
  nextToStart(): number {
    let process = this.next();
    while (process >= 0 && !this.host.mustStart(process)) process = this.next();
    return process;
  }
}
