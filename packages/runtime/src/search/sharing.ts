import { Simulation } from "../engines/sim/simulation.js";
import { copyState } from "../kernel/index.js";
import { type Algorithm, HANDLERS, Random, type Setup, sameValue } from "../model/index.js";
import { type AlgorithmModule, importAlgorithm } from "../workers/module.js";
import { unjudged } from "./trial.js";

const MOST = { copies: 32, steps: 200_000 };

/** Whether one seeded run goes otherwise when processes have copies of the file of their own. A cache or a counter need not matter. */
export async function sharingMatters(module: AlgorithmModule, setup: Setup): Promise<boolean> {
  const copies: Algorithm[] = [];
  while (copies.length < 2 + Math.min(setup.network.n, MOST.copies)) copies.push(await importAlgorithm(module));
  const [shared, again, apart] = [[copies[0]], [copies[1]], copies.slice(2)].map((each) => runOn(each, setup));
  // What differs anyway, such as a state with a timestamp, says nothing of sharing.
  return shared.some((part, at) => sameValue(part, again[at]) && !sameValue(part, apart[at]));
}

function runOn(copies: readonly Algorithm[], setup: Setup): unknown[] {
  const algorithm = unjudged(copies[0]);
  /** The functions of a part of the algorithm, each of which calls that of the running process's copy. */
  const byProcess = (partOf: (copy: Algorithm) => object, names: readonly string[]): object => {
    const call = (name: string, args: unknown[]): unknown => {
      const part = partOf(copies[host.process % copies.length]);
      return Reflect.apply(Reflect.get(part, name), part, args);
    };
    const forwarding = (name: string): object =>
      name === "process"
        ? function* (...args: unknown[]) {
            yield* call(name, args) as Iterable<unknown>;
          }
        : (...args: unknown[]) => call(name, args);
    return Object.fromEntries(
      names.filter((name) => Reflect.get(partOf(copies[0]), name)).map((name) => [name, forwarding(name)]),
    );
  };
  const actions = Object.keys(algorithm.actions ?? {}).map((name) => [
    name,
    byProcess((copy) => Object(copy.actions)[name], ["when", "do"]),
  ]);
  Object.assign(
    algorithm,
    byProcess((copy) => copy, HANDLERS),
    actions.length > 0 && { actions: Object.fromEntries(actions) },
  );
  const simulation = new Simulation(algorithm, setup, { record: true, maxSteps: MOST.steps });
  const { host } = simulation.block;
  const [{ random }, draws] = [Math, new Random(0)];
  Math.random = () => draws.next();
  try {
    const { fingerprint, recording } = simulation.run();
    const states = Array.from(host.states.entries(), ([process]) => copyState(host, process));
    return [fingerprint, recording?.script.bytes, states];
  } finally {
    Math.random = random;
  }
}
