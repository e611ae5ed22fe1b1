import { entryOf, type Network, nameOf, type StepEvent, type Transit } from "../model/index.js";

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
  /** The step that sent it, or its original; -1 if that was before the history began. */
  readonly sentAt: number;
  /** The step that took it off its link. */
  readonly endedAt: number | undefined;
  readonly fate: NonNullable<StepEvent["fate"]> | "dropped" | "in flight";
  /** Of a duplicate: the message that it was copied from. */
  readonly original: number | undefined;
}

type OpenMessage = { -readonly [Key in keyof HistoryMessage]: HistoryMessage[Key] };

/** Follows a run's events, and ties each to its causes. */
export class CausalHistory {
  readonly steps: HistoryStep[] = [];
  readonly messages: OpenMessage[] = [];
  private readonly latestStep: (number | undefined)[];
  /** The messages in flight by name, which a duplicate shares. */
  private readonly inFlight = new Map<string, number[]>();

  /** A history that begins in mid-run is given what is in flight there. */
  constructor(network: Network, inFlight: readonly Transit[] = []) {
    this.latestStep = new Array(network.n);
    for (const transit of inFlight) this.open(transit, -1, undefined);
  }

  add(event: StepEvent): HistoryStep {
    const { steps, messages } = this;
    const previous = this.latestStep[event.step.process];
    const [passed] = this.passedBy(event, 1);
    const subject = event.subject && this.settle(event, nameOf(event.subject));
    const sentAt = subject === undefined || messages[subject].sentAt < 0 ? undefined : messages[subject].sentAt;
    const levelAfter = (step: number | undefined): number => (step === undefined ? 0 : steps[step].level + 1);
    const firstSent = messages.length;
    for (const sent of event.sent) this.open(sent, steps.length, undefined);
    this.latestStep[event.step.process] = steps.length;
    steps.push({
      event,
      ordinal: previous === undefined ? 1 : steps[previous].ordinal + 1,
      previous,
      subject,
      cause: event.kind === "deliver" && event.fate !== "lost" ? sentAt : undefined,
      firstSent,
      passed,
      level: Math.max(levelAfter(previous), levelAfter(sentAt)),
    });
    return steps[steps.length - 1];
  }

  /** The messages that an event overtakes, the oldest first. Ask before adding it. */
  passedBy({ passed, step: { process: receiver, port } }: StepEvent, most?: number): number[] {
    return (passed ?? []).slice(0, most).map((sequence, rank, sequences) => {
      const copies = this.inFlight.get(nameOf({ receiver, port, sequence })) as number[];
      return copies[rank - sequences.indexOf(sequence)];
    });
  }

  private settle({ kind, fate, passed, subject }: StepEvent, name: string): number {
    const { messages, inFlight } = this;
    const copies = inFlight.get(name) as number[];
    const at = passed?.filter((sequence) => sequence === subject?.sequence).length ?? 0;
    const position = copies[at];
    if (kind === "duplicate") this.open(messages[position], messages[position].sentAt, position);
    else {
      if (copies.length === 1) inFlight.delete(name);
      else copies.splice(at, 1);
      messages[position].endedAt = this.steps.length;
      messages[position].fate = fate ?? "dropped";
    }
    return position;
  }

  private open(transit: Transit, sentAt: number, original: number | undefined): void {
    const { from, to, sender, receiver, port, sequence, message } = transit;
    const [endedAt, fate, name] = [undefined, "in flight" as const, nameOf(transit)];
    entryOf(this.inFlight, name, () => []).push(this.messages.length);
    this.messages.push({ from, to, sender, receiver, port, sequence, message, sentAt, endedAt, fate, original });
  }
}
