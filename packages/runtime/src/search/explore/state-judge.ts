import { MomentJudge, type OnLinks } from "../../judge/moments.js";
import { type Judgement, judgementOf } from "../../judge/verdict.js";
import { claimsIn } from "../../kernel/index.js";
import { propertiesOf } from "../../model/index.js";
import { totalFaults } from "../budget.js";
import { Interner } from "./interner.js";
import { keyOf } from "./key.js";
import type { Local } from "./locals.js";
import type { Move, Space, State } from "./space.js";
import { Store } from "./store.js";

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

  /** Whether properties could notice the move from `state`. */
  isVisible(state: State, move: Move): boolean {
    if (move.judgedAt === this.judge.partsRead) return move.isVisible;
    const { transition } = move;
    const before = transition && this.space.cell(state, transition.next.process).local;
    const changes =
      before !== undefined &&
      transition !== undefined &&
      this.visiblePart(transition.next) !== this.visiblePart(before);
    const isVisible = move.step !== undefined && (this.readsTraffic || changes || transition?.fault !== undefined);
    if (move.step) Object.assign(move, { isVisible, judgedAt: this.judge.partsRead });
    return isVisible;
  }

  /** Of a state in mid-run, and the move that led to it. */
  standing(state: State, move?: Move): Standing {
    const { looked, judge, partsRead, space } = this;
    const fault = move?.transition?.fault;
    const { failures: monitored } = space.world(state);
    for (let process = 0; process < looked.length; process++)
      looked[process] = this.visiblePart(space.cell(state, process).local);
    const known = this.readsTraffic || fault || monitored.length > 0 ? -1 : this.known.find(looked);
    if (known >= 0) return this.hasBounds && this.outside.has(known) ? "outside" : undefined;
    const { outside, failures } = judge.look(this.localsIn(state), this.linksIn(state), this.witnessed);
    if (judge.partsRead > partsRead)
      [this.known, this.outside, this.visibleParts] = [new Store(looked.length), new Set(), []];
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
