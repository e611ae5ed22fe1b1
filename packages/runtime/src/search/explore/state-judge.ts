import { MomentJudge } from "../../judge/moments.js";
import { type Judgement, judgementOf } from "../../judge/verdict.js";
import { claimsIn } from "../../kernel/index.js";
import { Interner } from "./interner.js";
import { keyOf } from "./key.js";
import type { Local, Transition } from "./locals.js";
import type { Space, State } from "./space.js";
import { Store } from "./store.js";

/** Judges the states of a space, once for all those that `always` properties cannot tell apart. */
export class StateJudge {
  private readonly judge: MomentJudge;
  private readonly parts = new Interner<number>();
  /** By local, a number that is equal where all that the properties are known to read is. */
  private visibleParts: number[] = [];
  private safe: Store;
  private readonly looked: Int32Array;

  constructor(private readonly space: Space) {
    this.judge = new MomentJudge(space.algorithm, space.setup);
    this.safe = new Store(space.n);
    this.looked = new Int32Array(space.n);
  }

  /** When this grows, steps that were taken to be invisible may not have been. */
  get partsRead(): number {
    return this.judge.partsRead;
  }

  get bytes(): number {
    return this.safe.bytes + this.parts.bytes;
  }

  /** Whether properties could notice the step from `state`. */
  isVisible(state: State, transition: Transition | undefined): transition is Transition {
    if (!transition) return false;
    const { next, fault } = transition;
    const { local } = this.space.cell(state, next.process);
    return fault !== undefined || this.visiblePart(next) !== this.visiblePart(local);
  }

  /** The judgement on a state in mid-run, if it is a failure. */
  unsafe(state: State, fault?: Transition["fault"]): Judgement | undefined {
    const { looked, judge, partsRead } = this;
    for (let process = 0; process < looked.length; process++)
      looked[process] = this.visiblePart(this.space.cell(state, process).local);
    if (!fault && this.safe.find(looked) >= 0) return undefined;
    const failures = judge.failuresAt(this.localsIn(state));
    if (judge.partsRead > partsRead) [this.safe, this.visibleParts] = [new Store(looked.length), []];
    else if (failures.length === 0) this.safe.add(looked);
    if (failures.length === 0 && !fault) return undefined;
    return judgementOf(this.space.setup.network, failures, { ending: "cut", ...fault });
  }

  /** The judgement on an execution that ends in the state, or comes back to it for ever, if it is a failure. */
  wrongEnd(state: State, loops = false): Judgement | undefined {
    const failures = this.judge.failuresAtRest(this.localsIn(state)).filter(({ kind }) => !loops || kind !== "atEnd");
    return failures.length === 0 ? undefined : judgementOf(this.space.setup.network, failures, { ending: "rest" });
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
