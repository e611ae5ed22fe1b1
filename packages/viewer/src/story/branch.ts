import { type ChannelModel, type Recording, type Setup, Simulation, type Step } from "ringleader/core";
import { TimelineBuilder } from "./builder.js";
import { takeIfAllowed, takeSkipped } from "./replay.js";
import type { Timeline } from "./timeline.js";

/** What happens at the fork. */
export interface Turn {
  readonly step?: Step;
  readonly channels?: ChannelModel;
  /** Lets the seeded scheduler take up to so many further steps. */
  readonly runOn?: number;
}

/** A new run that takes the timeline's steps up to `position`, and then the turn. */
export function branch(timeline: Timeline, position: number, { step, channels, runOn = 0 }: Turn): Timeline {
  const { algorithm, skipped } = timeline;
  const prefix = timeline.moments.slice(0, position).map(({ event }) => event.step);
  const setup = withChannels(timeline.recording.setup, channels);
  const simulation = new Simulation(algorithm, withoutPastCrashes(setup, timeline.moments[position - 1]?.time ?? -1), {
    record: true,
    digest: timeline.recording.digest,
    onStep: (event) => builder?.add(event),
  });
  let builder: TimelineBuilder | undefined;
  takeSkipped(timeline, simulation);
  builder = new TimelineBuilder(algorithm, simulation);
  for (const taken of prefix) takeIfAllowed(simulation, taken);
  if (step) simulation.take(step);
  for (let taken = 0; taken < runOn && simulation.step(); ) taken++;
  const recording = { ...(simulation.result().recording as Recording), setup };
  const fork = Math.min(position, timeline.fork ?? position);
  return { algorithm, recording, skipped, continues: false, fork, ...builder.asTaken() };
}

function withChannels(setup: Setup, channels: ChannelModel | undefined): Setup {
  if (channels === undefined) return setup;
  return { ...setup, channels, links: setup.links.map((rule) => ({ ...rule, channels: undefined })) };
}

/** The scheduler would otherwise crash a process again that has since restarted. */
function withoutPastCrashes(setup: Setup, now: number): Setup {
  const crashes = setup.faults.crashes.filter(({ restartAt = Infinity }) => restartAt > now);
  return { ...setup, faults: { ...setup.faults, crashes } };
}

/** Whether FIFO links could have carried the steps up to `position`. */
export function keptOrder({ moments, skipped }: Timeline, position: number): boolean {
  const passes = ({ kind, rank }: Step): boolean => kind === "deliver" && rank > 0;
  return skipped === 0 && !moments.some(({ index, event }) => index < position && passes(event.step));
}
