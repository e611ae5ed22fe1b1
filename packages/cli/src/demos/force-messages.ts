// The adversary of the Ω(n log n) proof. With one edge held, a ring is a line, and a uniform algorithm cannot tell
// that line from half of a longer one. So two lines at rest can be joined, and have to settle the matter anew.
import {
  type Algorithm,
  type Run,
  resolveSetup,
  ring,
  Simulation,
  type SimulationOptions,
  type Step,
} from "ringleader";
import { demand, provenanceOf, Side } from "ringleader/internal";

export interface LowerBoundOptions {
  /** The size of the last ring: a power of two, from 2. */
  readonly n: number;
  /** Called with each size as it is done. */
  readonly onLevel?: (level: ForcedMessages) => void;
}

export interface ForcedMessages {
  readonly n: number;
  /** Sent while one edge was still held, on the costliest ring of this size that was built. */
  readonly forced: number;
  /** What the proof promises: (n/4)(lg n + 1). */
  readonly bound: number;
}

export interface LowerBound {
  /** For n = 2, 4, 8 and so on. They end early if the algorithm fails, or never comes to rest, on the way. */
  readonly levels: readonly ForcedMessages[];
  /** Recorded: the last ring with its held edge released at last, or the one on which the algorithm failed. */
  readonly run: Run;
}

/** A ring brought to rest with the edge between its last and first processes held. */
interface Line {
  readonly ids: readonly number[];
  readonly steps: readonly Step[];
  readonly sent: number;
  readonly failed: boolean;
}

const LARGEST = 2 ** 16;
/** Every step is kept, to be taken again in the longer lines. */
const MOST_STEPS = 3_000_000;

/** Builds a ring of `n` processes, and an execution on it in which the algorithm has to send many messages. */
export function forceMessages(algorithm: Algorithm, { n, onLevel }: LowerBoundOptions): LowerBound {
  checkSubject(algorithm);
  demand(
    n >= 2 && n <= LARGEST && Number.isInteger(Math.log2(n)),
    `The adversary doubles rings, so n must be a power of two from 2 to ${LARGEST}, not ${n}.`,
  );
  const first = Math.max(1, algorithm.smallestId ?? 1);
  const join = (...parts: Part[]): Line => joined(algorithm, parts);
  const levels: ForcedMessages[] = [];
  let lines = Array.from({ length: n }, (_, at) => join({ ids: [first + at], steps: [] }));
  while (lines.length > 1 && !lines.some(({ failed }) => failed)) {
    const halves = lines;
    lines = Array.from({ length: halves.length / 2 }, (_, at) => {
      const [one, other] = [halves[2 * at], halves[2 * at + 1]];
      return worse(join(one, other), join(other, one));
    });
    const worst = lines.reduce(worse);
    if (worst.failed) break;
    const size = worst.ids.length;
    levels.push({ n: size, forced: worst.sent, bound: (size / 4) * (Math.log2(size) + 1) });
    onLevel?.(levels[levels.length - 1]);
  }
  const last = lines.reduce(worse);
  const simulation = resume(algorithm, [last], { record: true });
  return { levels, run: last.failed ? withEdgeHeld(simulation).run() : simulation.run() };
}

function checkSubject({ name, network, uniform, synchronous, anonymous, knowsNeighbours }: Algorithm): void {
  demand(network === "ring", `The bound is about ring algorithms, and ${name} is not one.`);
  demand(!synchronous, `The bound is about asynchronous algorithms, and ${name} is synchronous.`);
  demand(uniform !== false, `The adversary needs a uniform algorithm, and ${name} knows n.`);
  demand(!anonymous, `The bound is about rings with ids, and ${name} is anonymous.`);
  demand(!knowsNeighbours, `The adversary gives processes new neighbours, and ${name} knows its neighbours' ids.`);
}

type Part = Pick<Line, "ids" | "steps">;

function joined(algorithm: Algorithm, parts: readonly Part[]): Line {
  const steps: Step[] = [];
  const simulation = resume(algorithm, parts, { onStep: ({ step }) => steps.push(step) });
  const { verdict, messages } = withEdgeHeld(simulation).run();
  // Being stuck is no failure while an edge is held.
  const failed = verdict !== "stuck" && verdict !== "ok";
  return { ids: parts.flatMap(({ ids }) => ids), steps, sent: messages.total, failed };
}

/** A ring of the parts, end to end, in which each has done again what it did alone. */
function resume(algorithm: Algorithm, parts: readonly Part[], options: SimulationOptions): Simulation {
  const network = ring(parts.flatMap(({ ids }) => ids));
  const maxSteps = Math.min(MOST_STEPS, 10_000 + 50 * network.n ** 2);
  const setup = resolveSetup(algorithm, { network, seed: 0 });
  const simulation = new Simulation(algorithm, setup, {
    ...provenanceOf(algorithm),
    ...options,
    maxSteps,
    maxMoments: options.record ? undefined : 1,
  });
  let offset = 0;
  for (const { ids, steps } of parts) {
    for (const { kind, process, port, rank } of steps) {
      const step = { kind, process: offset + process, port, rank };
      // A process that draws random numbers may act otherwise in its new place.
      if (simulation.allows(step)) simulation.take(step);
    }
    offset += ids.length;
  }
  return simulation;
}

function withEdgeHeld(simulation: Simulation): Simulation {
  simulation.hold(0, Side.previous);
  simulation.hold(simulation.setup.network.n - 1, Side.next);
  return simulation;
}

function worse(one: Line, other: Line): Line {
  return !one.failed && (other.failed || other.sent > one.sent) ? other : one;
}
