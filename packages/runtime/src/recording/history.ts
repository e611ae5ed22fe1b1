import type { Provenance, Run } from "../engines/conclude.js";
import { Simulation } from "../engines/sim/simulation.js";
import type { Algorithm } from "../model/algorithm.js";
import { demand } from "../model/errors.js";
import type { Network } from "../model/network.js";
import type { StepEvent, Transit } from "../model/step.js";
import { isReceipt, LinkQueues } from "./queues.js";
import type { Recording } from "./recording.js";
import { countSteps } from "./script.js";

/** A step, with its ties to the others. Steps and messages are named by their positions in the history. */
export interface HistoryStep {
  readonly event: StepEvent;
  /** Its place, from 1, among its process's steps. */
  readonly ordinal: number;
  /** Its process's step before. */
  readonly previous: number | undefined;
  /** The message that it delivered, dropped or duplicated. */
  readonly subject: number | undefined;
  /** The step that sent what it received. A message that was dropped or lost is no cause. */
  readonly cause: number | undefined;
  /** `event.sent` are the messages from this one on. */
  readonly firstSent: number;
  /** Of an overtake: the oldest message that it passed. `event.step.rank` counts them all. */
  readonly passed: number | undefined;
  /** A logical time from 0: greater than that of the step before, and of the one that sent its subject. */
  readonly level: number;
}

export interface HistoryMessage extends Transit {
  /** The step that sent it, or its original. */
  readonly sentAt: number;
  /** The step that took it off its link. */
  readonly endedAt: number | undefined;
  readonly fate: NonNullable<StepEvent["fate"]> | "dropped" | "in flight";
  /** Of a duplicate: the message that it was copied from. */
  readonly original: number | undefined;
}

export interface History {
  /** Each process's own order is recorded. The order between processes is only one of those that causality allows. */
  readonly order: "recomputed";
  readonly network: Network;
  /** Causes come before their effects. */
  readonly steps: readonly HistoryStep[];
  readonly messages: readonly HistoryMessage[];
  /** Of the replay. */
  readonly result: Run;
}

export interface HistoryOptions extends Provenance {
  /** Longer recordings are refused before any work. 500,000 by default. */
  readonly maxSteps?: number;
}

/** A history takes about a kilobyte for each step. */
const HISTORY_STEPS = 500_000;

/** Replays a recording, and ties each message to its steps. Throws a `ReplayError` if a step differs. */
export function historyOf(algorithm: Algorithm, recording: Recording, options: HistoryOptions = {}): History {
  const { maxSteps = HISTORY_STEPS, digest, locate } = options;
  const { network } = recording.setup;
  const count = countSteps(recording.script, network);
  demand(
    count <= maxSteps,
    `The recording has ${count} steps, and at most ${maxSteps} can be shown: record a smaller run.`,
  );
  const chronicle = new Chronicle(network);
  const phases = recording.result.phases !== undefined;
  const onStep = (event: StepEvent): void => chronicle.add(event);
  const result = new Simulation(algorithm, recording, { digest, locate, phases, onStep }).run();
  return { order: "recomputed", network, steps: chronicle.steps, messages: chronicle.messages, result };
}

type OpenMessage = { -readonly [Key in keyof HistoryMessage]: HistoryMessage[Key] };

const NONE = -1;

class Chronicle {
  readonly steps: HistoryStep[] = [];
  readonly messages: OpenMessage[] = [];
  private readonly latestStep: Int32Array;
  private readonly queues: LinkQueues<number>;

  constructor(network: Network) {
    this.latestStep = new Int32Array(network.n).fill(NONE);
    this.queues = new LinkQueues(network);
  }

  add(event: StepEvent): void {
    const { steps, messages, queues } = this;
    const { process } = event.step;
    const previous = this.latestStep[process] === NONE ? undefined : this.latestStep[process];
    const passed = event.overtake ? queues.ahead(event.step)[0] : undefined;
    const subject = event.subject && this.settle(event);
    const sentAt = subject === undefined ? undefined : messages[subject].sentAt;
    const levelAfter = (step: number | undefined): number => (step === undefined ? 0 : steps[step].level + 1);
    const firstSent = messages.length;
    for (const sent of event.sent) queues.send(sent, this.open(sent, steps.length, undefined));
    this.latestStep[process] = steps.length;
    steps.push({
      event,
      ordinal: previous === undefined ? 1 : steps[previous].ordinal + 1,
      previous,
      subject,
      cause: isReceipt(event) ? sentAt : undefined,
      firstSent,
      passed,
      level: Math.max(levelAfter(previous), levelAfter(sentAt)),
    });
  }

  private settle({ kind, step, fate }: StepEvent): number {
    const { messages, queues } = this;
    const subject = queues.settle(step, (original) =>
      this.open(messages[original], messages[original].sentAt, original),
    );
    if (kind !== "duplicate") {
      messages[subject].endedAt = this.steps.length;
      messages[subject].fate = fate ?? "dropped";
    }
    return subject;
  }

  /** Returns the new message's position. */
  private open(transit: Transit, sentAt: number, original: number | undefined): number {
    const { from, to, sender, receiver, port, sequence, message } = transit;
    const [endedAt, fate] = [undefined, "in flight" as const];
    return (
      this.messages.push({ from, to, sender, receiver, port, sequence, message, sentAt, endedAt, fate, original }) - 1
    );
  }
}
