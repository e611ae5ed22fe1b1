// A history is one execution, with its steps in one order. Windows, branches and comparisons all read it.
// A position is a number of steps taken.
import { type Algorithm, type Network, type Recording, Simulation, type Step, type StepEvent } from "ringleader/core";
import { sameValue } from "ringleader/internal/core";

export interface TimedStep extends Step {
  /** When it happened. `time` is what its handler was told, which an old recording has only where that was read. */
  readonly at: number;
}

export interface History {
  readonly algorithm: Algorithm;
  readonly recording: Recording;
  readonly length: number;
  step(index: number): TimedStep;
}

export function timeAt(history: History, position: number): number {
  return position === 0 ? 0 : history.step(position - 1).at;
}

export function* stepsUpTo(history: History, position: number): Generator<TimedStep> {
  for (let index = 0; index < position; index++) yield history.step(index);
}

export function sameStep(one: Step, other: Step): boolean {
  return beginAlike(one, other) && sameValue([one.choices, one.cut], [other.choices, other.cut]);
}

/** Whatever is chosen in them, and wherever a crash cuts them. */
export function beginAlike(one: Step, other: Step): boolean {
  return one.kind === other.kind && one.process === other.process && one.port === other.port && one.rank === other.rank;
}

interface Listeners {
  onStep?(event: StepEvent): void;
  onWeightRead?(): void;
}

/** The real engine, moved to any position of a history. Going back means starting again. */
export class Cursor {
  private simulation: Simulation | undefined;
  private position = 0;

  constructor(
    readonly history: History,
    private readonly listeners: Listeners = {},
  ) {}

  /** The steps that it would take to get there. */
  distanceTo(position: number): number {
    return position >= this.position ? position - this.position : position;
  }

  /** Goes at most so many steps toward the position. */
  approach(position: number, most: number): void {
    this.at(Math.min(position, (position < this.position ? 0 : this.position) + most));
  }

  /** Take no steps on it. */
  at(position: number): Simulation {
    if (!this.simulation || position < this.position) [this.simulation, this.position] = [this.begin(), 0];
    while (this.position < position) this.simulation.take(this.history.step(this.position++));
    return this.simulation;
  }

  /** As a replay, since only that goes on after a failure, as processes on threads may have. */
  private begin(): Simulation {
    const { algorithm, recording } = this.history;
    const { onStep, onWeightRead } = this.listeners;
    const { setup } = recording;
    const network = onWeightRead ? watchingWeights(setup.network, onWeightRead) : setup.network;
    return new Simulation(algorithm, { ...recording, setup: { ...setup, network } }, { onStep, maxMoments: 1 });
  }
}

function watchingWeights(network: Network, onRead: () => void): Network {
  const weight: Network["weight"] = (process, port) => {
    onRead();
    return network.weight(process, port);
  };
  return Object.assign(Object.create(network), { weight });
}
