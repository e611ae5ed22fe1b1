// Theorem 1: on a synchronous ring, the processes of a deterministic anonymous algorithm never differ.

import type { Algorithm, Controller, EngineOptions, ProcessView, Run, StepEvent } from "ringleader";
import { generate, start } from "ringleader";
import { demand, sameValue } from "ringleader/internal";

export interface SymmetryOptions extends EngineOptions {
  /** The size of the ring, from 2. */
  readonly n: number;
  /** How many rounds to watch at most, idle ones aside. All, by default. */
  readonly rounds?: number;
  readonly seed?: number;
}

/** Processes that hold the same, and sent the same on the same ports in this round. */
export interface Likeness {
  /** Places on the ring, from 1, which the processes themselves cannot see. */
  readonly processes: readonly number[];
  readonly view: ProcessView;
  /** What the first of them sent. */
  readonly sent: StepEvent["sent"];
}

export interface RoundComparison {
  readonly round: number;
  /** Just one, as long as the ring is symmetric. */
  readonly groups: readonly Likeness[];
}

export interface Symmetry {
  /** Those in which anything happened. */
  readonly rounds: readonly RoundComparison[];
  /** The first round after which two processes differed. */
  readonly brokenIn?: number;
  /** Recorded. */
  readonly run: Run;
}

/** Runs an anonymous algorithm in lock step on a ring, and compares all that its processes hold after each round. */
export async function watchSymmetry(algorithm: Algorithm, options: SymmetryOptions): Promise<Symmetry> {
  const { n, rounds: most = Infinity } = options;
  demand(algorithm.anonymous, `${algorithm.name} reads ids, but the theorem is about algorithms with anonymous: true.`);
  const network = generate({ n, order: "ascending" });
  const controller = await start(algorithm, { ...options, network, rounds: true, record: true });
  const rounds: RoundComparison[] = [];
  let run: Run;
  try {
    for await (const round of roundsOf(controller)) if (rounds.push(round) >= most) break;
  } finally {
    run = await controller.stop();
  }
  return { rounds, brokenIn: rounds.find(({ groups }) => groups.length > 1)?.round, run };
}

/** A round is known to be over only at the next one's first step, so each process is inspected as it moves. */
async function* roundsOf(controller: Controller): AsyncGenerator<RoundComparison> {
  const views: ProcessView[] = [];
  for (let event = await controller.step(); event;) {
    const round = event.time;
    const sent = Array.from(controller.network.ids, (): StepEvent["sent"][number][] => []);
    for (; event?.time === round; event = await controller.step()) {
      if (event.failed) return;
      views[event.step.process] = await controller.inspect(event.process);
      sent[event.step.process].push(...event.sent);
    }
    yield { round, groups: groupAlike(views, sent) };
  }
}

function groupAlike(views: readonly ProcessView[], sent: readonly StepEvent["sent"][]): Likeness[] {
  const groups: (Likeness & { processes: number[] })[] = [];
  const unsigned = (transits: StepEvent["sent"]): unknown => transits.map(({ port, message }) => [port, message]);
  for (const [process, view] of views.entries()) {
    const alike = groups.find(
      (group) => sameValue(group.view, view) && sameValue(unsigned(group.sent), unsigned(sent[process])),
    );
    if (alike) alike.processes.push(process + 1);
    else groups.push({ processes: [process + 1], view, sent: sent[process] });
  }
  return groups;
}
