// What each thread of a workers is hired for.

import type { Hire } from "../engines/threads/protocol.js";
import { demand } from "../model/errors.js";
import { encodeRecording } from "../recording/format/file.js";
import { MemoryGauge } from "../workers/confine.js";
import { type AlgorithmModule, importAlgorithm } from "../workers/module.js";
import { realTime, revived, sendable } from "../workers/shared-memory.js";
import { type Batch, type Findings, runBatch } from "./batch.js";
import { type DryRun, dryRun } from "./dry-run.js";
import { leaveToWatchdog } from "./guard.js";
import { openModule } from "./module-variables.js";
import { tellVariables } from "./result.js";
import { Seat } from "./seat.js";
import { runShrinker, type ShrinkRequest } from "./shrink/request.js";
import { type Cut, recordCut } from "./stopped-run.js";
import type { Trial } from "./trial.js";
import { keepUnderWay, takeUnderWay } from "./under-way.js";

export interface Terms {
  readonly module: AlgorithmModule;
  readonly seat: SharedArrayBuffer;
  /** One cell, to which all threads add the states that they find. Only a search has it. */
  readonly states: Int32Array | undefined;
  readonly memoryBytes: number;
}

export interface Work {
  search(batch: Batch): Findings;
  shrink(request: ShrinkRequest): Trial | undefined;
  dryRun(rehearsal: DryRun): void;
  /** After an interruption: the recording, as a file, of the execution that was under way. */
  retrace(cut: Cut): Uint8Array | undefined;
}

const hire: Hire<Terms, Work> = async ({ module, seat, states, memoryBytes }, alert) => {
  const opened = states ? await openModule(module) : { algorithm: await importAlgorithm(module), changed: () => [] };
  let gauge = new MemoryGauge(memoryBytes);
  const algorithm = new Seat(seat).watch(opened.algorithm, () => {
    if (!gauge.exceeded(realTime())) return;
    alert();
    // Waits to be interrupted: an error thrown here would count as the handler's.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  });
  leaveToWatchdog();
  keepUnderWay();
  return {
    search(batch) {
      // An exhaustive search counts its own memory.
      gauge = new MemoryGauge(batch.exhaustive ? Infinity : memoryBytes);
      const scope = { ...batch.scope, model: revived(batch.scope.model) };
      const findings = runBatch(algorithm, { ...batch, scope }, (count) => states && Atomics.add(states, 0, count));
      takeUnderWay();
      const variables = opened.changed();
      // What one execution left in them may be all that made the next one fail.
      demand(
        !findings.failure || variables.length === 0,
        `A failure was found, but it may not be real, since the algorithm ${tellVariables(variables)}.`,
      );
      return { ...findings, variables };
    },
    shrink(request) {
      const trial = runShrinker(algorithm, { ...request, setup: revived(request.setup) });
      return trial && { ...trial, setup: sendable(trial.setup) };
    },
    dryRun({ recording, ...extent }) {
      // A recording has an end, which may be where a run reached the limit. So only a full heap stops it.
      gauge = new MemoryGauge(Infinity);
      // These steps are about to be taken again, and will print then.
      process.stdout.write = () => true;
      dryRun(algorithm, { ...extent, recording: { ...recording, setup: revived(recording.setup) } });
    },
    retrace(cut) {
      process.stdout.write = () => true;
      const soFar = takeUnderWay();
      return soFar && encodeRecording(recordCut(opened.algorithm, soFar, cut));
    },
  };
};

export default hire;
