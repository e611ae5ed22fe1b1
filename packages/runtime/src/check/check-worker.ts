// What each thread of a crew is hired for.
import { type AlgorithmModule, importAlgorithm } from "../load/module.js";
import { demand } from "../model/errors.js";
import { MemoryGauge } from "../threads/confine.js";
import type { Hire } from "../threads/protocol.js";
import { realTime, revived, sendable } from "../threads/sharing.js";
import { encodeRecording } from "../trace/format/file.js";
import { type Batch, type Findings, runBatch } from "./batch.js";
import { type Cut, recordCut } from "./cut.js";
import { leaveToWatchdog } from "./guard.js";
import { openModule } from "./module-variables.js";
import { type Rehearsal, rehearse } from "./rehearsal.js";
import { tellVariables } from "./result.js";
import { Seat } from "./seat.js";
import { runShrinker, type ShrinkErrand } from "./shrink/errand.js";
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
  shrink(errand: ShrinkErrand): Trial | undefined;
  rehearse(rehearsal: Rehearsal): void;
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
    shrink(errand) {
      const trial = runShrinker(algorithm, { ...errand, setup: revived(errand.setup) });
      return trial && { ...trial, setup: sendable(trial.setup) };
    },
    rehearse({ recording, ...extent }) {
      // A recording has an end, which may be where a run reached the limit. So only a full heap stops it.
      gauge = new MemoryGauge(Infinity);
      // These steps are about to be taken again, and will print then.
      process.stdout.write = () => true;
      rehearse(algorithm, { ...extent, recording: { ...recording, setup: revived(recording.setup) } });
    },
    retrace(cut) {
      process.stdout.write = () => true;
      const soFar = takeUnderWay();
      return soFar && encodeRecording(recordCut(opened.algorithm, soFar, cut));
    },
  };
};

export default hire;
