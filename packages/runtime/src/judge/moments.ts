import { claimsIn, hasKeys, type Snapshot, Status, stateIn } from "../kernel/index.js";
import { type Algorithm, type ProcessOutcome, type Property, type Setup, sameValue } from "../model/index.js";
import { MomentOutcome } from "./outcome.js";
import { failuresAtEnd, failuresOf, type PropertyFailure, propertiesOf } from "./verdict.js";

/** A snapshot, with what has been made of it for properties to read. */
export interface View {
  readonly snapshot: Snapshot;
  described?: ProcessOutcome;
  watched?: unknown;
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
    return failuresOf(this.properties, this.outcomeAt(views));
  }

  /** Of an execution that ends there, by all its properties. */
  failuresAtRest(views: readonly View[]): PropertyFailure[] {
    this.learning = false;
    const failures = failuresAtEnd(this.algorithm, this.outcomeAt(views), true);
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
    return before !== after && !sameValue(this.visiblePart(before), this.visiblePart(after), true);
  }

  private outcomeAt(views: readonly View[]): MomentOutcome {
    return new MomentOutcome(this.algorithm, this.setup, {
      status: (process) => views[process].snapshot.status,
      decision: (process) => views[process].snapshot.decision,
      claims: (process) => views[process].described?.claims ?? claimsIn(views[process].snapshot),
      stateReader: (process) => this.stateOf.bind(this, views[process]),
      kept: (process) => views[process],
    });
  }

  private stateOf(view: View): unknown {
    if (this.learning) this.partsRead ||= 1;
    view.watched ??= stateIn(view.snapshot, (key) => {
      if (this.learning) this.partsRead = 1 + this.keysRead.add(key).size;
    });
    return view.watched;
  }
}
