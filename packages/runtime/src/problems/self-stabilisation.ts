import type { Check, Decision, Outcome, Problem } from "../model/index.js";
import { demand, eventually, sometimes } from "../model/index.js";
import { checkHorizon } from "./parts.js";

export interface SelfStabilisationOptions<State> {
  /** Whether the whole system is as it should be. It reads what a property does. */
  readonly legitimate: Check<State, Decision>;
  /** For an algorithm that never rests: when a run is judged. */
  readonly horizon?: number;
  /** The most steps that n processes need. A simulated run in which no time passes is judged after those, and so sooner. */
  steps?(n: number): number;
}

/** From whatever state it begins in, the system reaches a legitimate one, and stays in such states. */
export function selfStabilisation<State>({ legitimate, horizon, steps }: SelfStabilisationOptions<State>): Problem {
  demand(typeof legitimate === "function", "Self-stabilisation needs legitimate, a function of the processes' states.");
  const check = (outcome: Outcome): ReturnType<typeof legitimate> => legitimate(outcome as Outcome<State>);
  return {
    name: "self-stabilisation",
    ...(horizon !== undefined && { horizon: checkHorizon(horizon) }),
    standingSteps: steps,
    properties: [
      eventually("the system becomes legitimate, and stays so", check),
      sometimes("the system is in an illegitimate state", (outcome) => check(outcome) !== true),
    ],
  };
}
