// The partial-order reduction. Steps of different processes commute, so where no outsider can give some processes a new
// choice, their moves may as well come first. That keeps every final state, and some endless execution if there is one.
// Taking only moves that properties cannot see also keeps all that they can read, provided that the search finds no
// cycle, in which a move could be put off for ever. `explore` starts again without the reduction if it finds one.
//
// The faults of those processes come along, seen or not: what others do before such a fault is met on the way without it.

import { awaitsStart, Status } from "../../kernel/index.js";
import { Side } from "../../model/index.js";
import type { Move } from "./move-table.js";
import type { Cell, Offer, Space, State } from "./space.js";
import type { StateJudge } from "./state-judge.js";
import type { World } from "./worlds.js";

/** Finds the moves that are enough to try. */
export class AmpleSets {
  private readonly group: number[] = [];
  /** By process, the last group that it was in. */
  private readonly marks: Float64Array;
  private mark = 0;
  /** By cell, the processes that could send it something that it might take next. */
  private readonly senders: (readonly number[] | undefined)[] = [];

  /** `oneWay` presumes a ring on which nothing is ever sent backward. */
  constructor(
    private readonly space: Space,
    private readonly judge: StateJudge,
    private readonly oneWay: boolean,
  ) {
    this.marks = new Float64Array(space.n);
  }

  /** Undefined where all are needed. Some may be faults that the budget no longer allows. */
  of(state: State): readonly Move[] | undefined {
    const { space, judge, group } = this;
    const world = space.world(state);
    // The passing of time can touch any process, and a fault that comes too early can lead out of the bounds.
    if ((space.timed && !space.setup.rounds) || judge.readsTraffic || (world.faultsLeft && judge.hasBounds))
      return undefined;
    let all = 0;
    for (let process = 0; process < space.n; process++) {
      const cell = space.cell(state, process);
      const { moves, isBusy } = space.offer(cell, world);
      if (isBusy && isStopped(cell, world)) return [moves.find(({ cost }) => !cost) as Move];
      all += moves.length;
    }
    let best: number[] | undefined;
    for (let process = 0, fewest = all; process < space.n && fewest > 1; process++) {
      if (!space.offer(space.cell(state, process), world).isBusy) continue;
      const count = this.close(state, process, fewest);
      if (count < fewest) [best, fewest] = [[...group], count];
    }
    return best
      ?.sort((one, other) => one - other)
      .flatMap((process) => space.offer(space.cell(state, process), world).moves);
  }

  /** Makes the `group` of the process and of all that could give a member a new choice. Gives its moves, or `most`. */
  private close(state: State, first: number, most: number): number {
    const { space, group, marks } = this;
    const world = space.world(state);
    const mark = ++this.mark;
    let count = 0;
    group.length = 0;
    group.push(first);
    marks[first] = mark;
    for (let member = 0; member < group.length; member++) {
      const cell = space.cell(state, group[member]);
      const offer = space.offer(cell, world);
      count += offer.moves.length;
      if (count >= most || this.isVisible(state, offer)) return most;
      for (const sender of this.sendersOf(cell)) {
        if (marks[sender] === mark || isStopped(space.cell(state, sender), world)) continue;
        marks[sender] = mark;
        group.push(sender);
      }
    }
    return count;
  }

  private isVisible(state: State, { moves }: Offer): boolean {
    for (const move of moves) if (move.cost === undefined && this.judge.isVisible(state, move.entry)) return true;
    return false;
  }

  private sendersOf({ id, local: { process, snapshot }, inbox }: Cell): readonly number[] {
    const { setup, rules } = this.space;
    while (this.senders.length <= id) this.senders.push(undefined);
    if (this.senders[id]) return this.senders[id];
    const senders: number[] = [];
    // What is sent in a round arrives in the next.
    const ports = setup.rounds || awaitsStart(snapshot.status) ? 0 : setup.network.degree(process);
    for (let port = 0; port < ports; port++) {
      const isOpen = !rules.isFifo(process, port) || !inbox.some((incoming) => incoming.port === port);
      if (isOpen && !(this.oneWay && port === Side.next)) senders.push(setup.network.neighbour(process, port));
    }
    this.senders[id] = senders;
    return senders;
  }
}

/** For good. */
function isStopped({ local }: Cell, { left }: World): boolean {
  return (local.snapshot.status & (Status.halted | Status.crashed)) !== 0 && left.restarts === 0;
}
