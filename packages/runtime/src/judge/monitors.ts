import { supervise } from "../kernel/index.js";
import type { Algorithm, Claim, Property, Setup } from "../model/index.js";
import { copyValue, messageOf, ProcessTerms, propertiesOf } from "../model/index.js";
import { failureFrom, type PropertyFailure } from "./verdict.js";

/** The state of each monitor, in the algorithm's order. */
export type MonitorStates = readonly unknown[];

export type Folded = { readonly states: MonitorStates; readonly failures: readonly PropertyFailure[] };

/** Folds an algorithm's monitors over claims. States are never changed in place, so orders can share a beginning. */
export class Monitors {
  readonly initial: MonitorStates;
  private readonly monitors: readonly Property[];

  private constructor(
    algorithm: Algorithm,
    private readonly setup: Setup,
  ) {
    this.monitors = propertiesOf(algorithm, "monitor");
    this.initial = this.monitors.map(({ fold }) => fold?.initial);
  }

  /** None for an algorithm that has none. */
  static of(algorithm: Algorithm, setup: Setup): Monitors | undefined {
    return propertiesOf(algorithm, "monitor").length > 0 ? new Monitors(algorithm, setup) : undefined;
  }

  /** Takes the claims of one step. */
  after(states: MonitorStates, process: number, claims: readonly Claim[]): Folded {
    const { network } = this.setup;
    const terms = ProcessTerms.of(this.setup);
    const [input, role] = [terms.inputOf(process), terms.roleOf(process) as string];
    const by = { id: network.ids[process], name: network.name(process), input, role, params: terms.params as never };
    const failures: PropertyFailure[] = [];
    const next = this.monitors.map((monitor, at) => {
      let state = states[at];
      const failure = failureFrom(monitor, () => {
        for (const claim of claims) {
          state = supervise(monitor, () => monitor.fold?.step(plainCopy(state), copyValue(claim), { ...by }));
          if (state === false || typeof state === "string") return state;
          if (state === undefined || state === true)
            throw new TypeError(`it returned ${state}, but a monitor must return its next state`);
        }
        state = plainCopy(state);
        return true;
      });
      if (failure) failures.push(failure);
      return state;
    });
    return { states: next, failures };
  }
}

function plainCopy(state: unknown): unknown {
  try {
    return copyValue(state);
  } catch (error) {
    throw new TypeError(`its state must be plain data, but ${messageOf(error)}`);
  }
}
