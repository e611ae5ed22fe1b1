import { MomentJudge, type OnLinks } from "../../judge/moments.js";
import { type Judgement, judgementOf } from "../../judge/verdict.js";
import { claimsIn } from "../../kernel/index.js";
import { propertiesOf } from "../../model/index.js";
import { totalFaults } from "../budget.js";
import { Interner } from "./interner.js";
import { keyOf } from "./key.js";
import type { Local, Transition } from "./locals.js";
import { Entry, type Move } from "./move-table.js";
import type { Space, State } from "./space.js";
import { Numbers, Store } from "./store.js";

/** A failure, a state that is outside the bounds of the search, or neither. */
export type Standing = Judgement | "outside" | undefined;

/** Judges the states of a space, once for all those that properties cannot tell apart. */
export class StateJudge {
  /** The names of the `sometimes` properties that have held. */
  readonly witnessed = new Set<string>();
  readonly hasBounds: boolean;
  /** Whether an execution can fail by ending, and by never ending. */
  readonly judgesEnds: boolean;
  readonly judgesLoops: boolean;
  private readonly judge: MomentJudge;
  private readonly parts = new Interner<number>();
  /** By local, a number that is equal where all that the properties are known to read is. */
  private visibleParts: number[] = [];
  /** The same by cell, which spares reading the cell. */
  private partsByCell = new Numbers();
  /** The states that did not fail, by their visible parts, and which of them are outside. */
  private known: Store;
  private outside = new Set<number>();
  private readonly looked: Int32Array;

  constructor(private readonly space: Space) {
    const { algorithm, setup, n } = space;
    this.judge = new MomentJudge(algorithm, setup);
    this.known = new Store(n);
    this.looked = new Int32Array(n);
    this.hasBounds = propertiesOf(algorithm, "within").length > 0;
    this.judgesLoops = propertiesOf(algorithm, "eventually").length > 0;
    this.judgesEnds = this.judgesLoops || propertiesOf(algorithm, "atEnd").length > 0;
  }

  /** When this grows, steps that were taken to be invisible may not have been. */
  get partsRead(): number {
    return this.judge.partsRead;
  }

  get readsTraffic(): boolean {
    return this.judge.readsTraffic;
  }

  get bytes(): number {
    return this.known.bytes + this.parts.bytes;
  }

  /** Whether properties could notice the move at that entry, from `state`. */
  isVisible(state: State, entry: number): boolean {
    const { words } = this.space.table;
    if (words[entry + Entry.judgedAt] !== this.judge.partsRead) {
      words[entry + Entry.isVisible] = Number(this.notices(state, this.space.table.moveAt(entry)));
      words[entry + Entry.judgedAt] = this.judge.partsRead;
    }
    return words[entry + Entry.isVisible] === 1;
  }

  /** Of a state in mid-run, and of the fault in the step that led to it. */
  standing(state: State, fault?: Transition["fault"]): Standing {
    const { looked, space } = this;
    for (let process = 0; process < looked.length; process++) looked[process] = this.partInCell(state, process);
    const isOrdinary = !this.readsTraffic && !fault && space.world(state).failures.length === 0;
    const known = isOrdinary ? this.known.find(looked) : -1;
    if (known < 0) return this.look(state, fault);
    return this.hasBounds && this.outside.has(known) ? "outside" : undefined;
  }

  private look(state: State, fault: Transition["fault"]): Standing {
    const { looked, judge, partsRead, space } = this;
    const { failures: monitored } = space.world(state);
    const { outside, failures } = judge.look(this.localsIn(state), this.linksIn(state), this.witnessed);
    if (judge.partsRead > partsRead)
      [this.known, this.outside, this.visibleParts, this.partsByCell] = [
        new Store(looked.length),
        new Set(),
        [],
        new Numbers(),
      ];
    else if (failures.length === 0 && !this.readsTraffic) {
      const number = this.known.add(looked);
      if (outside) this.outside.add(number);
    }
    if (outside && !fault) return "outside";
    if (failures.length + monitored.length === 0 && !fault) return undefined;
    return judgementOf(space.setup.network, [...monitored, ...failures], { ending: "cut", ...fault });
  }

  /** The judgement on an execution that ends in the state, or comes back to it for ever, if it is a failure. */
  wrongEnd(state: State, loops = false): Judgement | undefined {
    if (!this.judgesEnds) return undefined;
    const { space } = this;
    const hadFaults = totalFaults(space.world(state).left) < totalFaults(space.world(space.initial).left);
    const all = this.judge.failuresAtRest(this.localsIn(state), this.linksIn(state), hadFaults);
    const failures = all.filter(({ kind }) => !loops || kind !== "atEnd");
    return failures.length === 0 ? undefined : judgementOf(this.space.setup.network, failures, { ending: "rest" });
  }

  private notices(state: State, { step, transition }: Move): boolean {
    if (!step) return false;
    if (this.readsTraffic || !transition) return this.readsTraffic;
    const { local } = this.space.cell(state, step.process);
    return transition.fault !== undefined || this.visiblePart(transition.next) !== this.visiblePart(local);
  }

  private partInCell(state: State, process: number): number {
    const { partsByCell: parts } = this;
    const cell = state[process];
    while (parts.length <= cell) parts.push(-1);
    if (parts.items[cell] < 0) parts.items[cell] = this.visiblePart(this.space.cell(state, process).local);
    return parts.items[cell];
  }

  private linksIn(state: State): OnLinks {
    return (process) => this.space.cell(state, process).inbox;
  }

  private localsIn(state: State): Local[] {
    const locals: Local[] = [];
    for (let process = 0; process < this.space.n; process++) locals.push(this.space.cell(state, process).local);
    return locals;
  }

  private visiblePart({ id, snapshot }: Local): number {
    while (this.visibleParts.length <= id) this.visibleParts.push(-1);
    if (this.visibleParts[id] < 0) {
      const key = keyOf([this.judge.visiblePart(snapshot), claimsIn(snapshot)]);
      this.visibleParts[id] = this.parts.intern(key, (number) => number);
    }
    return this.visibleParts[id];
  }
}
