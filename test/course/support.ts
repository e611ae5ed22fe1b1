import { check, defineAlgorithm, generate, resolveSetup, Simulation } from "ringleader";
import { findAlgorithm } from "ringleader/algorithms";

export const complete = (n) => generate({ n, topology: "complete", order: "ascending", seed: 1 });

const resolve = (algorithm) => (typeof algorithm === "string" ? findAlgorithm(algorithm) : algorithm);

export const search = (algorithm, options = {}) =>
  check(resolve(algorithm), { exhaustive: true, seed: 1, threads: 0, ...options });

export const simulate = (algorithm, network, { maxMoments, ...options } = {}) =>
  new Simulation(algorithm, resolveSetup(algorithm, { network, seed: 1, ...options }), { maxMoments }).run();

/** A built-in with some parts replaced. `change` is given the built-in. */
export function variant(name, change) {
  const original = findAlgorithm(name);
  return defineAlgorithm({ ...original, name: `changed-${name}`, about: undefined, ...change(original) });
}

/** Another solution to a built-in's problem, on the same terms. */
export function solving(name, parts) {
  const { network, initiators, problem, inputs, roles, params, synchronous } = findAlgorithm(name);
  return defineAlgorithm({ name: "mine", network, initiators, problem, inputs, roles, params, synchronous, ...parts });
}

export const PROVED = { verdict: "ok", complete: true };
