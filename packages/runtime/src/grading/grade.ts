import { fork } from "node:child_process";
import { join } from "node:path";
import { type Algorithm, demand, InputError, messageOf } from "../model/index.js";
import { decodeRecording } from "../recording/format/file.js";
import { CORES } from "../workers/machine.js";
import { shareNetwork } from "../workers/shared-memory.js";
import { sourceOf } from "../workers/source.js";
import { type Exercise, setExercise } from "./exercise.js";
import type { GradeOptions, Grades, Mark } from "./marks.js";
import { type Answer, type Assignment, withNetworks } from "./protocol.js";
import { findSubmissions } from "./submissions.js";

const USUAL_LIMIT = { seconds: 60, timesTheReference: 20 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A submission may throw a message of any length. */
const REASON_LENGTH = 1000;

export async function grade(reference: Algorithm, folder: string, options: GradeOptions): Promise<Grades> {
  const { onMark, ...given } = options;
  const { seed = 1, jobs = CORES, maxSeconds, signal } = given;
  demand(Number.isSafeInteger(jobs) && jobs >= 1, `The option jobs is a whole number from 1, not ${jobs}.`);
  demand(maxSeconds === undefined || maxSeconds > 0, `The option maxSeconds is above 0, not ${maxSeconds}.`);
  const { files, skipped } = await findSubmissions(folder, (await sourceOf(reference)).path);
  const begun = performance.now();
  const { exercise, coverage } = await setExercise(reference, { ...given, seed });
  const took = (performance.now() - begun) / 1000;
  const seconds = maxSeconds ?? Math.max(USUAL_LIMIT.seconds, Math.ceil(USUAL_LIMIT.timesTheReference * took));
  const sendable = withNetworks(exercise, shareNetwork);
  const marks: Mark[] = [];
  const waiting = files.entries();
  async function work(): Promise<void> {
    for (const [at, file] of waiting) {
      signal?.throwIfAborted();
      marks[at] = markOf(file, await askGrader(join(folder, file), sendable, seconds, signal));
      onMark?.(marks[at], files.length);
    }
  }
  await Promise.all(Array.from({ length: Math.min(jobs, files.length) }, work));
  return { reference: reference.name, seed, coverage, marks, skipped };
}

/** Only an answer passes a submission: neither the process's exit status nor its output is read. */
function askGrader(
  path: string,
  exercise: Exercise,
  seconds: number,
  signal?: AbortSignal,
): Promise<Omit<Answer, "token">> {
  const token = crypto.randomUUID();
  const child = fork(new URL("./grader.js", import.meta.url), {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    killSignal: "SIGKILL",
    signal,
  });
  return new Promise((resolve, reject) => {
    let answer: Omit<Answer, "token"> | undefined;
    const end = (given: typeof answer): void => {
      answer ??= given;
      child.kill("SIGKILL");
    };
    const late = { pass: false, reason: `It was not done after ${seconds} s; --max-seconds raises the limit.` };
    const timer = setTimeout(end, Math.min(1000 * seconds, LONGEST_TIMER_MS), late);
    child.on("message", (message: Answer | null) => message?.token === token && end(message));
    child.on("error", (error) => {
      clearTimeout(timer);
      reject(signal?.aborted ? signal.reason : new InputError(`${path} could not be graded: ${messageOf(error)}.`));
    });
    child.on("close", () => {
      clearTimeout(timer);
      resolve(answer ?? { pass: false, reason: "It ended the program that was grading it, or filled its memory." });
    });
    child.send({ token, path, exercise } satisfies Assignment);
  });
}

function markOf(file: string, { pass, reason, recording }: Omit<Answer, "token">): Mark {
  const line = reason.replace(/\s*\n\s*/g, " ");
  const short = line.length > REASON_LENGTH ? `${line.slice(0, REASON_LENGTH)}…` : line;
  // The kernel's advice is for someone who may choose the terms.
  const advice = /\bdeclare (uniform|knowsNeighbours|inputs|roles|params)/.test(short)
    ? " The exercise does not allow that."
    : "";
  const mark = { file, pass, reason: short + advice };
  return Object.defineProperty(mark, "recording", { value: recording && decodeRecording(recording) });
}
