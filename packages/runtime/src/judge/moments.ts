import { type Snapshot, stateIn } from "../kernel/snapshot.js";
import { Status } from "../kernel/table.js";
import type { Algorithm } from "../model/algorithm.js";
import type { ProcessOutcome, Property } from "../model/problem.js";
import type { Claim, Decision } from "../model/self.js";
import type { Setup } from "../model/setup.js";
import { isPlainObject, sameValue } from "../model/value.js";
import { BaseOutcome } from "./outcome.js";
import { failuresAtEnd, failuresOf, type PropertyFailure, propertiesOf } from "./verdict.js";

/** A snapshot, with what has been made of it for properties to read. */
export interface View {
  readonly snapshot: Snapshot;
  described?: ProcessOutcome;
  watched?: object;
}

/** The `always` properties that could fail at some moment and hold at the last. */
export function unstableProperties(algorithm: Algorithm, crashes: boolean): Property[] {
  const isStable = ({ stable }: Property): boolean => stable === "always" || (stable === "without crashes" && !crashes);
  return propertiesOf(algorithm, "always").filter((property) => !isStable(property));
}

/**
 * Judges `always` properties at single moments, and learns which parts of a state they read. A step that changes none of
 * those, and no output, cannot change what they say: as long as `partsRead` stays the same, its moment can be skipped.
 */
export class MomentJudge {
  /** 1 for a state's keys, and 1 more for each key's value. */
  partsRead = 0;
  private readonly keysRead = new Set<string>();
  private learning = true;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly setup: Setup,
    private readonly properties: readonly Property[] = propertiesOf(algorithm, "always"),
  ) {}

  /** Takes a view of each process. */
  failuresAt(views: readonly View[]): PropertyFailure[] {
    return failuresOf(this.properties, new MomentOutcome(this.algorithm, this.setup, views, this.stateOf));
  }

  /** Of an execution that ends there, by all its properties. */
  failuresAtRest(views: readonly View[]): PropertyFailure[] {
    this.learning = false;
    const failures = failuresAtEnd(
      this.algorithm,
      new MomentOutcome(this.algorithm, this.setup, views, this.stateOf),
      true,
    );
    this.learning = true;
    return failures;
  }

  /** All that the properties are known to read of it, but for the claims themselves. */
  visiblePart({ status, decision, claimCount, state, unreadable }: Snapshot): unknown[] {
    const outputs = [status & (Status.halted | Status.crashed), decision, claimCount];
    if (this.partsRead === 0) return outputs;
    if (!hasKeys(state)) return [...outputs, unreadable, state];
    return [...outputs, Object.keys(state).join(), ...Array.from(this.keysRead, (key) => state[key])];
  }

  isVisible(before: Snapshot, after: Snapshot): boolean {
    return before !== after && !sameValue(this.visiblePart(before), this.visiblePart(after));
  }

  private readonly stateOf = (view: View): unknown => {
    if (this.learning) this.partsRead ||= 1;
    const state = stateIn(view.snapshot);
    if (!hasKeys(state)) return state;
    view.watched ??= this.watch(state);
    return view.watched;
  };

  private watch(state: Record<string, unknown>): object {
    const watched = {};
    for (const key in state) {
      const get = (): unknown => {
        if (this.learning) this.partsRead = 1 + this.keysRead.add(key).size;
        return state[key];
      };
      Object.defineProperty(watched, key, { get, enumerable: true });
    }
    return watched;
  }
}

function hasKeys(state: unknown): state is Record<string, unknown> {
  return typeof state === "object" && state !== null && isPlainObject(state);
}

class MomentOutcome extends BaseOutcome {
  constructor(
    algorithm: Algorithm,
    setup: Setup,
    private readonly views: readonly View[],
    private readonly stateOf: (view: View) => unknown,
  ) {
    super(algorithm, setup);
  }

  decision(process: number): Decision | undefined {
    return this.views[process].snapshot.decision as Decision | undefined;
  }

  claims(process: number): readonly Claim[] {
    const { snapshot, described } = this.views[process];
    return described?.claims ?? snapshot.claims.slice(0, snapshot.claimCount);
  }

  state(process: number): unknown {
    return this.stateOf(this.views[process]);
  }

  protected status(process: number): number {
    return this.views[process].snapshot.status;
  }

  protected override describe(process: number): ProcessOutcome {
    const view = this.views[process];
    view.described ??= super.describe(process, this.stateOf.bind(undefined, view));
    return view.described;
  }
}
