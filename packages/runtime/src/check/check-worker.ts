// The entry of each thread of a search's pool.
import { parentPort, threadId } from "node:worker_threads";
import { refuseExit } from "../load/exit.js";
import type { AlgorithmModule } from "../load/module.js";
import { demand, InputError } from "../model/errors.js";
import { MemoryGauge, redirectOutput } from "../threads/confine.js";
import { realTime, revived, sendable } from "../threads/sharing.js";
import { type Batch, type Findings, runBatch } from "./batch.js";
import { leaveToWatchdog } from "./guard.js";
import { type Opened, openModule } from "./module-variables.js";
import { tellVariables } from "./result.js";
import { Seat } from "./seat.js";
import { runShrinker, type ShrinkErrand } from "./shrink/errand.js";
import type { Trial } from "./trial.js";

export interface Errand {
  readonly module: AlgorithmModule;
  readonly work: Batch | ShrinkErrand;
  /** One cell each, to which all threads add: the states found, and the seats taken. */
  readonly counts: Record<"states" | "seats", Int32Array>;
  readonly seats: SharedArrayBuffer;
  readonly memoryBytes: number;
}

/** An error loses its class between threads, so bad input comes back as its message. */
export type Reply = { readonly found: Findings | Trial | undefined } | { readonly refusal: string };

/** What a thread says between replies. */
export type Notice = { readonly text: string } | { readonly full: true };

let opened: Opened | undefined;
let gauge: MemoryGauge;

function tell(notice: Notice): void {
  parentPort?.postMessage(notice);
}

/** Waits to be ended: an error thrown here would count as the handler's. */
function stopIfFull(): void {
  if (!gauge.exceeded(realTime())) return;
  tell({ full: true });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

process.exit = refuseExit;
redirectOutput((text) => tell({ text }));
leaveToWatchdog();

export default async function runErrand({ module, work, counts, seats, memoryBytes }: Errand): Promise<Reply> {
  // An exhaustive search counts its own memory.
  gauge = new MemoryGauge("exhaustive" in work && work.exhaustive ? Infinity : memoryBytes);
  try {
    if (!opened) {
      const { algorithm, changed } = await openModule(module);
      opened = {
        algorithm: new Seat(seats, Atomics.add(counts.seats, 0, 1), stopIfFull).watch(algorithm, threadId),
        changed,
      };
    }
    const { algorithm, changed } = opened;
    if ("setup" in work) {
      const trial = runShrinker(algorithm, { ...work, setup: revived(work.setup) });
      return { found: trial && { ...trial, setup: sendable(trial.setup) } };
    }
    const scope = { ...work.scope, model: revived(work.scope.model) };
    const findings = runBatch(algorithm, { ...work, scope }, (count) => Atomics.add(counts.states, 0, count));
    const variables = changed();
    // What one execution left in them may be all that made the next one fail.
    demand(
      !findings.failure || variables.length === 0,
      `A failure was found, but it may not be real, since the algorithm ${tellVariables(variables)}.`,
    );
    return { found: { ...findings, variables } };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
