import * as fc from "fast-check";
import { generate, resolveSetup, Simulation } from "ringleader";

export const complete = (n) => generate({ n, topology: "complete", order: "ascending", seed: 1 });
export const simulate = (algorithm, options) => new Simulation(algorithm, resolveSetup(algorithm, options)).run();

export const seeds = fc.nat(1e9);
export const channels = fc.constantFrom("fifo", "non-fifo");

/** Up to three crashes for each of the processes 1 to n. The last may be for good. */
export function crashes(n, longestGap) {
  const gaps = fc.array(fc.nat(longestGap), { maxLength: 6 });
  return fc.array(gaps, { minLength: n, maxLength: n }).map((all) =>
    all.flatMap((each, index) => {
      const times = each.map((_, turn) => each.slice(0, turn + 1).reduce((sum, gap) => sum + gap));
      return times.flatMap((at, turn) => (turn % 2 ? [] : { process: index + 1, at, restartAt: times[turn + 1] }));
    }),
  );
}

export function partitions(n, latest) {
  const ids = Array.from({ length: n }, (_, index) => index + 1);
  const partition = fc
    .tuple(
      fc.subarray(ids, { minLength: 1, maxLength: n - 1 }),
      fc.boolean(),
      fc.nat(latest),
      fc.option(fc.nat(latest)),
    )
    .map(([side, oneWay, at, lasts]) => ({ side, oneWay, at, healAt: lasts === null ? undefined : at + lasts }));
  return fc.array(partition, { maxLength: 2 });
}
