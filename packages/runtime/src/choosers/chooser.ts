import type { Clock } from "../kernel/index.js";

/** Picks among the steps that a block's kernel allows. */
export interface Chooser {
  /** Takes steps until the host has taken `untilSteps` in all, a step fails, or none is possible now. */
  advance(untilSteps: number): void;
  pending(): Pending;
  /** For when nothing else can move. */
  releaseHeldBack?(): void;
  /** The messages that it keeps apart from the inbox and the links. */
  inFlight?(): number;
  /** Puts those on the links, when the run has ended. */
  giveUpMessages?(): void;
  /** Whether the other processes go on after a step has failed. */
  readonly outlastsFailure?: boolean;
}

/** What a block that cannot take a step is waiting for. */
export interface Pending {
  /** Non-FIFO messages that wait until nothing else can move. */
  readonly heldBack: boolean;
  /** When a delay or an alarm runs out; Infinity if none is running. */
  readonly wakeAt: number;
  /** The next round in which it has work; Infinity if there is none, and `ROUND_HELD` if this one cannot end. */
  readonly nextRound: number;
}

export const NOTHING_PENDING: Pending = { heldBack: false, wakeAt: Infinity, nextRound: Infinity };
export const ROUND_HELD = -1;
/** Rounds from here on cannot be counted exactly. */
export const INEXACT_ROUND = 2 ** 53;

export function mergePending(all: readonly Pending[]): Pending {
  return all.reduce((one, other) => ({
    heldBack: one.heldBack || other.heldBack,
    wakeAt: Math.min(one.wakeAt, other.wakeAt),
    nextRound: Math.min(one.nextRound, other.nextRound),
  }));
}

/** Opens the round, if the barrier may. */
export function openRound(clock: Clock, round: number): boolean {
  if (round === ROUND_HELD || round >= INEXACT_ROUND) return false;
  clock.round = round;
  return true;
}

/** Moves a stopped clock to the next moment at which something can happen. False if there is none. */
export function skipAhead(clock: Clock, { wakeAt, nextRound }: Pending): boolean {
  if (wakeAt === Infinity) return openRound(clock, nextRound);
  clock.stopAt(wakeAt);
  return true;
}
