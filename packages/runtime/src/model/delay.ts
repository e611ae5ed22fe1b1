import { demand, InputError } from "./errors.js";

/** How long a message takes, in milliseconds. `heavy` is a Pareto distribution of shape 1.5. */
export type Delay =
  | { readonly kind: "fixed"; readonly ms: number }
  | { readonly kind: "uniform"; readonly min: number; readonly max: number }
  | { readonly kind: "exponential" | "heavy"; readonly mean: number };

/** A delay, a number of milliseconds, or text such as `2`, `0..5`, `exp:2`, `heavy:2` or `50us..200us`. */
export type DelayInput = Delay | number | string;

const UNIT_MS: Readonly<Record<string, number>> = { us: 0.001, µs: 0.001, ms: 1, s: 1000 };
// One letter beyond ASCII would double the size of every worker's code.
const DURATION = /^(\d+\.?\d*|\.\d+)\s*(us|\u00b5s|ms|s)?$/;

/** Milliseconds from text such as `5`, `200us` or `1.5s`. NaN for anything else. */
export function parseDuration(text: string, defaultUnit = "ms"): number {
  const [, amount, unit = defaultUnit] = DURATION.exec(text.trim()) ?? [];
  return Number(amount) * UNIT_MS[unit];
}

function delayOfText(text: string): Delay {
  const [, kind, rest] = /^\s*(?:(fixed|uniform|exp|exponential|heavy)\s*:)?(.*)$/s.exec(text) ?? [];
  if (kind === "heavy") return { kind, mean: parseDuration(rest) };
  if (kind?.startsWith("exp")) return { kind: "exponential", mean: parseDuration(rest) };
  const ends = rest.split("..");
  if (ends.length !== 2 && kind !== "uniform") return { kind: "fixed", ms: parseDuration(rest) };
  const [min, max = ""] = ends;
  // In 50..200us, the unit is meant for both ends.
  return { kind: "uniform", min: parseDuration(min, DURATION.exec(max.trim())?.[2]), max: parseDuration(max) };
}

function parameters(delay: Delay): number[] {
  if (delay?.kind === "fixed") return [delay.ms];
  if (delay?.kind === "uniform") return [delay.min, delay.max];
  return [delay?.kind === "exponential" || delay?.kind === "heavy" ? delay.mean : Number.NaN];
}

export function toDelay(input: DelayInput): Delay {
  const delay: Delay =
    typeof input === "string" ? delayOfText(input) : typeof input === "number" ? { kind: "fixed", ms: input } : input;
  if (!parameters(delay).every((ms) => Number.isFinite(ms) && ms >= 0)) {
    throw new InputError(`${JSON.stringify(input)} is not a delay: give milliseconds as 2, 0..5, exp:2 or heavy:2.`);
  }
  demand(
    delay.kind !== "uniform" || delay.min <= delay.max,
    `The delay ${showDelay(delay)} is a range, so it must go from low to high.`,
  );
  return delay;
}

/** Text that `toDelay` reads back. */
export function showDelay(delay: Delay): string {
  const prefix = { fixed: "", uniform: "", exponential: "exp:", heavy: "heavy:" }[delay.kind];
  const numbers = parameters(delay).map((ms) => Number(ms.toFixed(6)));
  return prefix + numbers.join("..");
}

const PARETO_SHAPE = 1.5;

/** Gives the delay at quantile `chance`, in [0, 1). */
export type Quantiles = (chance: number) => number;

export function quantilesOf(delay: Delay): Quantiles {
  if (delay.kind === "fixed") return () => delay.ms;
  if (delay.kind === "uniform") return (chance) => delay.min + chance * (delay.max - delay.min);
  if (delay.kind === "exponential") return (chance) => -delay.mean * Math.log(1 - chance);
  return (chance) => ((delay.mean * (PARETO_SHAPE - 1)) / PARETO_SHAPE) * (1 - chance) ** (-1 / PARETO_SHAPE);
}

/** Times are whole microseconds, which also hides the last bits in which engines' logarithms and powers differ. */
export function toMicrosecond(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}
