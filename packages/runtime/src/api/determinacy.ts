import type { Run } from "../engines/conclude.js";
import { type Algorithm, hasFaults, reorders } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { StepReader } from "../recording/script.js";

/** Why every run of this set-up must be the recorded execution. Undefined unless that is certain. */
export function whyOnlyOne(algorithm: Algorithm, run: Run): string | undefined {
  const recording = run.recording as Recording;
  const { setup, result } = recording;
  if (result.ending === "cut") return undefined;
  if (setup.rounds) {
    return "In synchronous rounds, messages are always delivered in the same order, and the seed fixes everything that is random.";
  }
  if (result.engine === "sim")
    return "In the simulator the seed chooses the schedule, and every run has the same seed.";
  const open = reorders(setup) || hasFaults(setup.faults) || algorithm.problem.horizon !== undefined;
  // An action that this run never took may be enabled between two deliveries of another.
  if (open || algorithm.actions || run.readTime || !hasSingleInputs(recording)) return undefined;
  return "Each process receives on one FIFO link at most, and never reads the time, so it sees the same messages in the same order however the threads interleave.";
}

/**
 * Kahn's argument: if so, then by induction what a process receives in any run is a prefix of what it received in this.
 * Late messages count too, since in another run they might come in time.
 */
function hasSingleInputs({ setup, script }: Recording): boolean {
  const reader = new StepReader(script, false);
  for (let process = 0; process < setup.network.n; process++) {
    let input: number | undefined;
    for (; reader.peek(process); reader.pass()) {
      if (reader.kind === "start") continue;
      input ??= reader.port;
      if (reader.kind !== "deliver" || reader.port !== input) return false;
    }
  }
  return true;
}
