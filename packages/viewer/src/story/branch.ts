import { type Algorithm, type ChannelModel, type Recording, type Setup, Simulation } from "ringleader/core";
import { PAGE_LIMITS } from "../content.js";
import { type History, stepsUpTo, type TimedStep, timeAt } from "./history.js";

/** How one history leaves another. It is plain data, and all that is needed to make the new one again. */
export interface Turn {
  readonly position: number;
  readonly steps: readonly TimedStep[];
  readonly channels?: ChannelModel;
  /** Whether the seeded scheduler goes on after those steps. */
  readonly runsOn?: boolean;
}

/** The steps of another history up to a position, and then a turn. It is run only when it is read. */
export class BranchHistory implements History {
  readonly algorithm: Algorithm;
  private readonly recorded: History;
  /** How many steps it shares with the recorded history. */
  private readonly shared: number;
  private readonly setup: Setup;
  private steered: TimedStep[] | undefined;
  private played: { readonly recording: Recording; readonly own: readonly TimedStep[] } | undefined;

  constructor(
    readonly parent: History,
    readonly turn: Turn,
  ) {
    const above = parent instanceof BranchHistory ? parent : undefined;
    this.algorithm = parent.algorithm;
    this.recorded = above?.recorded ?? parent;
    this.shared = Math.min(turn.position, above?.shared ?? Infinity);
    this.setup = withChannels(above?.setup ?? parent.recording.setup, turn.channels);
  }

  get recording(): Recording {
    return this.play().recording;
  }

  get length(): number {
    return this.shared + this.own.length;
  }

  step(index: number): TimedStep {
    return index < this.shared ? this.recorded.step(index) : this.own[index - this.shared];
  }

  private get own(): readonly TimedStep[] {
    return this.turn.runsOn ? this.play().own : this.steeredSteps();
  }

  /** Those after the shared ones, up to where the seeded scheduler takes over. */
  private steeredSteps(): readonly TimedStep[] {
    const { parent, turn, shared } = this;
    this.steered ??= [
      ...Array.from({ length: turn.position - shared }, (_, at) => parent.step(shared + at)),
      ...turn.steps,
    ];
    return this.steered;
  }

  private play(): NonNullable<BranchHistory["played"]> {
    if (this.played) return this.played;
    const { algorithm, recorded, shared, setup, turn } = this;
    const { digest, allTimes } = recorded.recording;
    const own = [...this.steeredSteps()];
    const steeredUntil = own.at(-1)?.at ?? timeAt(recorded, shared);
    let isSteered = true;
    const simulation = new Simulation(algorithm, setup, {
      ...{ record: true, digest, steeredUntil },
      onStep: ({ step, time }) => isSteered || own.push({ ...step, time, at: Math.max(time, steeredUntil) }),
    });
    for (const step of stepsUpTo(recorded, shared)) simulation.take(step);
    for (const step of own) simulation.take(step);
    isSteered = false;
    for (let left = turn.runsOn ? PAGE_LIMITS.steps : 0; left > 0 && simulation.step();) left--;
    this.played = { recording: { ...(simulation.result().recording as Recording), allTimes }, own };
    return this.played;
  }
}

function withChannels(setup: Setup, channels: ChannelModel | undefined): Setup {
  if (channels === undefined) return setup;
  return { ...setup, channels, links: setup.links.map((rule) => ({ ...rule, channels: undefined })) };
}

/** Whether FIFO links could have carried the steps up to `position`. */
export function keptOrder(history: History, position: number): boolean {
  for (const { kind, rank } of stepsUpTo(history, position)) if (kind === "deliver" && rank > 0) return false;
  return true;
}
