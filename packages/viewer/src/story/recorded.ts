import { type Algorithm, type Recording, Simulation, type SimulationOptions, type StepEvent } from "ringleader/core";
import { countSteps, entryOf, Rules, toMicrosecond } from "ringleader/internal/core";
import { PAGE_LIMITS } from "../content.js";
import type { History, TimedStep } from "./history.js";

/** A step on its way into the order. */
interface Placed {
  readonly step: TimedStep;
  /** Its place, from 1, among its process's steps. */
  readonly ordinal: number;
  /** A Lamport clock within one time. */
  readonly level: number;
  /** 1 if it is past the first bad cut; 2 if it fails or follows from a failure, since no branch can go on from there. */
  lateness: number;
  /** Its process's step before, the one that sent its message, and any whose claim must come first. */
  causes: (Placed | undefined)[];
  readonly claims: boolean;
  isOrdered: boolean;
}

/**
 * A recording fixes only each process's order. This history takes every step as early as its causes allow.
 * It is put in order a stretch at a time, as far as it is read, so that a long run opens quickly.
 */
export class RecordedHistory implements History {
  readonly length: number;
  readonly recording: Recording;
  private readonly steps: TimedStep[] = [];
  private readonly replay: Simulation;
  /** Only where the recording lacks times, which the seeded delays then give. */
  private readonly rules: Rules | undefined;
  private stretch: Placed[] = [];
  private readonly latest: (Placed | undefined)[];
  /** By link, the step that sent each message. */
  private readonly senders = new Map<number, Placed[]>();

  /** Throws if a step of the first stretch differs from the recording. */
  constructor(
    readonly algorithm: Algorithm,
    recording: Recording,
    provenance?: Pick<SimulationOptions, "digest" | "locate">,
  ) {
    const { setup, script, allTimes } = recording;
    this.length = countSteps(script, setup.network);
    this.latest = new Array(setup.network.n);
    this.rules = allTimes || setup.rounds ? undefined : new Rules(setup);
    this.replay = new Simulation(algorithm, recording, { ...provenance, onStep: (event) => this.place(event) });
    const replayed = this.replayStretch();
    // A recording's own verdict may have missed a moment at which a property failed, or a property that came later.
    const recorded = recording.result.verdict;
    const corrects =
      replayed &&
      (recorded === "ok" ? replayed.verdict !== "ok" : replayed.verdict === "violated" && recorded !== "error");
    const { verdict, problems, failed, moments } = corrects ? replayed : recording.result;
    this.recording = { ...recording, result: { ...recording.result, verdict, problems, failed, moments } };
    this.orderStretch();
  }

  step(index: number): TimedStep {
    while (this.steps.length <= Math.min(index, this.length - 1)) {
      this.replayStretch();
      this.orderStretch();
    }
    return this.steps[index];
  }

  /** Gives the result if the replay has ended, which is when it tells of a difference. */
  private replayStretch(): Recording["result"] | undefined {
    while (this.stretch.length < PAGE_LIMITS.steps) if (!this.replay.step()) return this.replay.result();
    return undefined;
  }

  private place({ step, subject, sent, claims, failed }: StepEvent): void {
    const { network } = this.replay.setup;
    const { process, port } = step;
    const previous = this.latest[process];
    const sender = subject && this.senders.get(network.link(process, port))?.[subject.sequence];
    const delay = (subject && this.rules?.delayOf(process, port, subject.sequence)) ?? 0;
    const at = Math.max(step.time ?? 0, previous?.step.at ?? 0, toMicrosecond((sender?.step.at ?? 0) + delay));
    const after = (cause?: Placed): number => (cause?.step.at === at ? cause.level + 1 : 0);
    const placed: Placed = {
      step: { ...step, at },
      ordinal: (previous?.ordinal ?? 0) + 1,
      level: Math.max(after(previous), after(sender)),
      lateness: failed ? 2 : 0,
      causes: [previous, sender],
      claims: claims.length > 0,
      isOrdered: false,
    };
    for (const each of sent) entryOf(this.senders, network.link(each.receiver, each.port), () => []).push(placed);
    this.latest[process] = placed;
    this.stretch.push(placed);
  }

  private orderStretch(): void {
    const { stretch } = this;
    const cut = this.recording.result.moments?.firstBad;
    for (const placed of stretch) {
      const isPastCut = cut !== undefined && placed.ordinal > cut[placed.step.process];
      const [previous, sender] = placed.causes;
      placed.lateness = Math.max(placed.lateness, Number(isPastCut), previous?.lateness ?? 0, sender?.lateness ?? 0);
    }
    if (this.steps.length === 0) this.tieClaims();
    stretch.sort(
      (one, other) =>
        one.lateness - other.lateness ||
        one.step.at - other.step.at ||
        one.level - other.level ||
        one.step.process - other.step.process,
    );
    for (const placed of stretch) this.appendAfterCauses(placed);
    this.stretch = [];
  }

  /** A monitor may fail in only one order of the claims, so that is the one to show. */
  private tieClaims(): void {
    const { claimOrder = [] } = this.recording.result.moments ?? {};
    const claiming = new Map<number, Placed[]>();
    for (const placed of claimOrder.length > 0 ? this.stretch.toReversed() : [])
      if (placed.claims) entryOf(claiming, placed.step.process, () => []).push(placed);
    const inOrder = claimOrder.map((process) => claiming.get(process)?.pop());
    for (const [at, placed] of inOrder.entries()) placed?.causes.push(inOrder[at - 1]);
  }

  private appendAfterCauses(last: Placed): void {
    const waiting = last.isOrdered ? [] : [last];
    for (let placed = waiting.at(-1); placed; placed = waiting.at(-1)) {
      placed.isOrdered = true;
      const cause = placed.causes.find((each) => each?.isOrdered === false);
      if (cause) waiting.push(cause);
      else {
        placed.causes = [];
        this.steps.push(placed.step);
        waiting.pop();
      }
    }
  }
}
