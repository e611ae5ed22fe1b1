import { claimsIn, snapshotOf } from "../../kernel/index.js";
import { type Algorithm, type Message, Random, type Setup, type Step, sameValue } from "../../model/index.js";
import { Attempt, demandDeterminism, fails, type Trial } from "../trial.js";
import type { Move } from "./move-table.js";
import type { Space } from "./space.js";
import type { StateJudge } from "./state-judge.js";

/** An execution that a search has found, as plain data. */
export interface Path {
  /** Those about a message name it, and so do alarms, since a search need not keep their order. */
  readonly steps: readonly (Step & { readonly message: Message | undefined; readonly alarm: string | undefined })[];
  /** Whether it fails by ending there. */
  readonly ends: boolean;
  readonly loopFrom?: number;
}

export function pathOf(space: Space, moves: readonly Move[], ends: boolean, loop: readonly Move[] = []): Path {
  const steps: Path["steps"][number][] = [];
  const state = space.initial.slice();
  for (const move of [...moves, ...loop]) {
    const { step, incoming, transition } = move;
    const alarm = step?.kind === "alarm" ? space.cell(state, step.process).local.alarms[step.rank].name : undefined;
    // With no clock in the states, the simulation's jumps to each alarm that is not late.
    const time = space.timed ? space.world(state).now : undefined;
    if (step)
      steps.push({
        ...step,
        time,
        choices: transition?.choices,
        cut: transition?.cut,
        message: incoming?.message,
        alarm,
      });
    space.apply(state, move.entry, state);
  }
  return { steps, ends, loopFrom: loop.length > 0 ? steps.length - loop.length : undefined };
}

/** Takes the path's steps in a simulation, which has the last word on what they come to. */
export function walk(algorithm: Algorithm, setup: Setup, path: Path): Trial {
  const { ends, loopFrom } = path;
  const attempt = follow(algorithm, setup, path);
  // What is to hold eventually is judged where a loop begins and ends.
  if (ends || loopFrom !== undefined) attempt.simulation.expire();
  const trial = { ...attempt.trial(), loopFrom };
  demandDeterminism(algorithm, fails(trial) || trial.result.error);
  return trial;
}

export function follow(algorithm: Algorithm, setup: Setup, { steps }: Path): Attempt {
  const attempt = new Attempt(algorithm, setup);
  const { kernel } = attempt.simulation.block;
  for (const { message, alarm, ...step } of steps) {
    const link = message ? kernel.links.on(setup.network.link(step.process, step.port)) : [];
    if (message) step.rank = link.findIndex((slot) => sameValue(kernel.transitIn(slot).message, message));
    if (alarm !== undefined) step.rank = kernel.alarmsOf(step.process).findIndex(({ name }) => name === alarm);
    attempt.take(step);
  }
  return attempt;
}

const CONFIRMING = { paths: 2, steps: 300 };

/** A pass rests on steps that were each taken in just one of their settings. So some whole paths are run, and must agree. */
export function confirm(space: Space, judge: StateJudge): void {
  const { algorithm, setup } = space;
  const random = new Random(setup.seed);
  for (let path = 0; path < CONFIRMING.paths; path++) {
    const state = space.initial.slice();
    const moves: Move[] = [];
    for (let all = space.moves(state); all.length > 0 && moves.length < CONFIRMING.steps; all = space.moves(state)) {
      if (judge.standing(state) === "outside") break;
      moves.push(all[random.below(all.length)]);
      space.apply(state, moves[moves.length - 1].entry, state);
    }
    const attempt = follow(algorithm, setup, pathOf(space, moves, false));
    const { host } = attempt.simulation.block;
    const agrees = (_: number, process: number): boolean => {
      const { snapshot } = space.cell(state, process).local;
      return sameValue(snapshotOf(host, process), { ...snapshot, claims: claimsIn(snapshot) });
    };
    demandDeterminism(algorithm, !attempt.broken && setup.network.ids.every(agrees));
  }
}
