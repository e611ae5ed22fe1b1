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
  for (const name of HANDLERS.filter((each) => algorithm[each])) {
    const handler = (...args: unknown[]): unknown => {
      const copy = copies[host.process % copies.length];
      return Reflect.apply(copy[name] as () => unknown, copy, args);
    };
    Object.assign(algorithm, { [name]: handler });
  }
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
