import type { Simulation, StepEvent } from "ringleader/core";
import { CausalHistory, crashesIn, Rules } from "ringleader/internal/core";
import { type ClaimsSoFar, NO_CLAIMS, withClaim } from "./claims.js";
import { Cursor, type History } from "./history.js";
import { type Look, lookOf, sameLook } from "./looks.js";
import type { Flight, Loss, Moment, Timeline } from "./timeline.js";

/** Up to `most` steps of the history, after the first `skipped`. */
export function timelineOf(history: History, skipped: number, most: number): Timeline {
  const { algorithm, recording, length } = history;
  let weighted = recording.result.tree !== undefined;
  let builder: TimelineBuilder | undefined;
  const cursor = new Cursor(history, {
    onStep: (event) => builder?.add(event),
    onWeightRead: () => {
      weighted = true;
    },
  });
  builder = new TimelineBuilder(history, skipped, cursor.at(skipped));
  cursor.at(Math.min(length, skipped + most));
  const { moments, lanes, flights, firstLooks } = builder;
  const spans = {
    sent: new Float64Array(flights.map(({ sent }) => sent?.index ?? -1)),
    ended: new Float64Array(flights.map(({ ended }) => ended?.index ?? Infinity)),
  };
  return { history, algorithm, recording, skipped, weighted, moments, lanes, flights, spans, firstLooks };
}

/** Follows a live simulation from where it stands, to see each process after its step. */
class TimelineBuilder {
  readonly moments: Moment[] = [];
  readonly lanes: Moment[][];
  /** One for each of the causal history's messages. */
  readonly flights: Flight[] = [];
  readonly firstLooks: Look[];
  private readonly claims: ClaimsSoFar[];
  private readonly causes: CausalHistory;
  private readonly rules: Rules;

  constructor(
    private readonly history: History,
    private readonly skipped: number,
    private readonly simulation: Simulation,
  ) {
    const { network } = simulation.setup;
    this.causes = new CausalHistory(network, simulation.inFlight());
    this.rules = new Rules(simulation.setup);
    this.lanes = Array.from(network.ids, () => []);
    this.claims = this.lanes.map((_, process) => simulation.inspect(process).claims.reduce(withClaim, NO_CLAIMS));
    this.firstLooks = this.claims.map((claims, process) => lookOf(history.algorithm, simulation, process, claims));
    this.addFlights(undefined);
  }

  /** Call it before the simulation's next step, which would change the process's look. */
  add(event: StepEvent): void {
    const { causes, flights, moments } = this;
    const passed = causes.passedBy(event);
    const { subject, cause, previous } = causes.add(event);
    const flight = subject === undefined ? undefined : flights[subject];
    const [index, lane] = [moments.length, event.step.process];
    const time = this.history.step(this.skipped + index).at;
    const [last, own] = [moments.at(-1), this.lanes[lane].at(-1)];
    const earliest = last ? last.column + Number(time !== last.time) : 0;
    const column = Math.max(earliest, (own?.column ?? -1) + 1, (flight?.sent?.column ?? -1) + 1);
    this.claims[lane] = event.claims.reduce(withClaim, this.claims[lane]);
    const look = this.lookAfter(event, own?.look ?? this.firstLooks[lane]);
    const moment = { event, lane, flight, look, loss: this.lossIn(event, time), time, index, column, previous, cause };
    moments.push(moment);
    this.lanes[lane].push(moment);
    if (flight && event.kind !== "duplicate") flight.ended = moment;
    for (const each of passed) flights[each].overtaken ??= moment;
    this.addFlights(moment);
  }

  /** Looking copies the state, which most steps need not pay for. Where nothing changes, the look `before` is kept. */
  private lookAfter({ kind, step, decision, claims, halted }: StepEvent, before: Look): Look {
    const { algorithm } = this.history;
    const putsOut = decision !== undefined || claims.length > 0 || halted || crashesIn(step);
    if (!algorithm.show && !putsOut && kind === "deliver" && before.role !== "asleep") return before;
    const look = lookOf(algorithm, this.simulation, step.process, this.claims[step.process]);
    return sameLook(look, before) ? before : look;
  }

  /** The set-up's rules depend on the seed and the time alone, so they can be asked again. */
  private lossIn({ kind, fate, subject }: StepEvent, time: number): Loss | undefined {
    if (fate === "lost") return "crash";
    if (kind !== "drop" || !subject) return undefined;
    const { receiver, port, sequence } = subject;
    const clock = { time: () => time };
    if (this.rules.isPartitioned(receiver, port, clock)) return "partition";
    return this.rules.actionOn(receiver, port, sequence, clock) === "drop" ? "chance" : "scheduler";
  }

  private addFlights(born: Moment | undefined): void {
    for (const transit of this.causes.messages.slice(this.flights.length)) {
      const link = this.simulation.setup.network.link(transit.receiver, transit.port);
      const sent = this.moments[transit.sentAt];
      this.flights.push({ transit, link, sent, born, ended: undefined, overtaken: undefined });
    }
  }
}
