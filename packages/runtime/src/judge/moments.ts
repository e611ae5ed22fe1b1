import { type Arriving, claimsIn, hasKeys, type Snapshot, Status, stateIn } from "../kernel/index.js";
import {
  type Algorithm,
  type ProcessOutcome,
  type Property,
  propertiesOf,
  type Setup,
  sameValue,
} from "../model/index.js";
import { MomentOutcome } from "./outcome.js";
import { failuresAtEnd, failuresOf, type PropertyFailure } from "./verdict.js";

/** A snapshot, with what has been made of it for properties to read. */
export interface View {
  readonly snapshot: Snapshot;
  described?: ProcessOutcome;
  watched?: unknown;
}

/** The messages on the links that end at a process, by port, then age. */
export type OnLinks = (process: number) => readonly Arriving[];

/** What a search makes of a moment. One that is `outside` the bounds of the search is not judged. */
export interface Look {
  readonly outside: boolean;
  readonly failures: readonly PropertyFailure[];
}

/** The `always` properties that could fail at some moment and hold at the last, and the monitors. */
export function unstableProperties(algorithm: Algorithm, crashes: boolean): Property[] {
  const isStable = ({ stable }: Property): boolean => stable === "always" || (stable === "without crashes" && !crashes);
  return [
    ...propertiesOf(algorithm, "always").filter((property) => !isStable(property)),
    ...propertiesOf(algorithm, "monitor"),
  ];
}

const isError = ({ verdict }: PropertyFailure): boolean => verdict === "error";

/**
 * Judges `always` properties at single moments, and learns which parts of a state they read. A step that changes none of
 * those, and no output, cannot change what they say: as long as `partsRead` stays the same, its moment can be skipped.
 */
export class MomentJudge {
  /** 1 for a state's keys, 1 more for each key's value, and 1 more for the messages in flight. */
  partsRead = 0;
  /** If they do, every step is visible. */
  readsTraffic = false;
  private readonly keysRead = new Set<string>();
  private learning = true;
  private readonly bounds: readonly Property[];
  private readonly goals: readonly Property[];

  constructor(
    private readonly algorithm: Algorithm,
    private readonly setup: Setup,
    private readonly properties: readonly Property[] = propertiesOf(algorithm, "always"),
  ) {
    this.bounds = propertiesOf(algorithm, "within");
    this.goals = propertiesOf(algorithm, "sometimes");
  }

  /** Takes a view of each process. */
  failuresAt(views: readonly View[], onLinks: OnLinks): PropertyFailure[] {
    return failuresOf(this.properties, this.outcomeAt(views, onLinks));
  }

  /** For a search, which also has bounds. The names of the `sometimes` properties that hold are added to `witnessed`. */
  look(views: readonly View[], onLinks: OnLinks, witnessed: Set<string>): Look {
    const outcome = this.outcomeAt(views, onLinks);
    const passed = failuresOf(this.bounds, outcome);
    if (passed.length > 0) return { outside: !passed.some(isError), failures: passed.filter(isError) };
    const failures = failuresOf(this.properties, outcome);
    for (const goal of this.goals) {
      // It is judged even so: whether it throws, and what it reads, must not depend on earlier executions.
      const [failure] = failuresOf([goal], outcome);
      if (!failure) witnessed.add(goal.name);
      else if (isError(failure)) failures.push(failure);
    }
    return { outside: false, failures };
  }

  /** Of an execution that ends there, by all its properties. */
  failuresAtRest(views: readonly View[], onLinks: OnLinks, hadFaults: boolean): PropertyFailure[] {
    this.learning = false;
    const failures = failuresAtEnd(this.algorithm, this.outcomeAt(views, onLinks), { over: true, hadFaults });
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
    return (
      this.readsTraffic || (before !== after && !sameValue(this.visiblePart(before), this.visiblePart(after), true))
    );
  }

  private outcomeAt(views: readonly View[], onLinks: OnLinks): MomentOutcome {
    return new MomentOutcome(this.algorithm, this.setup, {
      status: (process) => views[process].snapshot.status,
      decision: (process) => views[process].snapshot.decision,
      claims: (process) =>
        (!this.algorithm.problem.notes && views[process].described?.claims) || claimsIn(views[process].snapshot),
      stateReader: (process) => this.stateOf.bind(this, views[process]),
      postponed: (process) => views[process].snapshot.postponed,
      onLinks: (process) => {
        if (this.learning && !this.readsTraffic) this.partsRead = (this.partsRead || 1) + 1;
        this.readsTraffic ||= this.learning;
        return onLinks(process);
      },
      kept: (process) => views[process],
    });
  }

  private stateOf(view: View): unknown {
    if (this.learning) this.partsRead ||= 1;
    view.watched ??= stateIn(view.snapshot, (key) => {
      if (this.learning) this.partsRead = 1 + this.keysRead.add(key).size + Number(this.readsTraffic);
    });
    return view.watched;
  }
}
