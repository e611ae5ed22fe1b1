import type { Algorithm, Message } from "../../model/algorithm.js";
import type { Setup } from "../../model/setup.js";
import type { Step } from "../../model/step.js";
import { sameValue } from "../../model/value.js";
import { Attempt, demandDeterminism, type Trial } from "../trial.js";
import type { Move, Space } from "./space.js";

/** An execution that a search has found, as plain data. */
export interface Path {
  /** Those about a message name it, since a search need not keep a link's order. */
  readonly steps: readonly (Step & { readonly message: Message | undefined })[];
  /** Whether it fails by ending there. */
  readonly ends: boolean;
  readonly loopFrom?: number;
}

export function pathOf(space: Space, moves: readonly Move[], ends: boolean, loop: readonly Move[] = []): Path {
  const steps: Path["steps"][number][] = [];
  const state = space.initial.slice();
  for (const move of [...moves, ...loop]) {
    const { kind, process, port, rank, letter } = move;
    if (kind !== "wait")
      steps.push({ kind, process, port, rank, time: space.world(state).now, message: letter?.message });
    space.apply(state.slice(), move, state);
  }
  return { steps, ends, loopFrom: loop.length > 0 ? steps.length - loop.length : undefined };
}

/** Takes the path's steps in a simulation, which has the last word on what they come to. */
export function walk(algorithm: Algorithm, setup: Setup, { steps, ends, loopFrom }: Path): Trial {
  const attempt = new Attempt(algorithm, setup);
  const { simulation } = attempt;
  for (const { message, ...step } of steps) {
    if (message) {
      const link = simulation
        .inFlight()
        .filter(({ receiver, port }) => receiver === step.process && port === step.port);
      step.rank = link.findIndex((each) => sameValue(each.message, message));
    }
    demandDeterminism(algorithm, step.rank >= 0 && simulation.allows(step));
    simulation.take(step);
  }
  if (ends) simulation.expire();
  const trial = { ...attempt.trial(), loopFrom };
  demandDeterminism(algorithm, trial.result.verdict !== "ok");
  return trial;
}
