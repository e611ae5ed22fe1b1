import type { Algorithm, Simulation, StepEvent } from "ringleader/core";
import { CausalHistory } from "ringleader/internal/core";
import { type Look, lookOf, sameLook } from "./looks.js";
import type { Flight, Moment, Timeline } from "./timeline.js";

type Told = Pick<Timeline, "moments" | "lanes" | "flights" | "spans" | "firstLooks">;

/** Follows a live simulation from where it stands, to see each process after its step. */
export class TimelineBuilder {
  private readonly history: CausalHistory;
  private readonly moments: Moment[] = [];
  private readonly lanes: Moment[][];
  /** One for each of the history's messages. */
  private readonly flights: Flight[] = [];
  private readonly firstLooks: Look[];

  constructor(
    private readonly algorithm: Algorithm,
    private readonly simulation: Simulation,
  ) {
    const { network } = simulation.setup;
    this.history = new CausalHistory(network, simulation.inFlight());
    this.lanes = Array.from(network.ids, () => []);
    this.firstLooks = this.lanes.map((_, process) => lookOf(algorithm, simulation, process));
    this.addFlights(undefined);
  }

  get length(): number {
    return this.moments.length;
  }

  /** Call it before the simulation's next step, which would change the process's look. */
  add(event: StepEvent): void {
    const { history, flights } = this;
    const passed = history.passedBy(event);
    const { subject, cause } = history.add(event);
    const flight = subject === undefined ? undefined : flights[subject];
    const moment = this.note(event, flight, cause);
    if (flight && event.kind !== "duplicate") flight.ended = moment;
    for (const each of passed) flights[each].overtaken ??= moment;
    this.addFlights(moment);
  }

  /** The moments in the order in which they were taken. */
  asTaken(): Told {
    const { moments, lanes, flights, firstLooks } = this;
    const latest = new Array<Moment | undefined>(lanes.length);
    moments.forEach((moment, index) => {
      const previous = moments[index - 1];
      const earliest = previous ? previous.column + Number(moment.time > previous.time) : 0;
      const { lane, flight } = moment;
      moment.index = index;
      moment.column = Math.max(earliest, (latest[lane]?.column ?? -1) + 1, (flight?.sent?.column ?? -1) + 1);
      moment.previous = latest[lane]?.index;
      moment.cause = moment.cause === undefined ? undefined : flight?.sent?.index;
      latest[lane] = moment;
    });
    const spans = {
      sent: new Float64Array(flights.map(({ sent }) => sent?.index ?? -1)),
      ended: new Float64Array(flights.map(({ ended }) => ended?.index ?? Infinity)),
    };
    return { moments, lanes, flights, spans, firstLooks };
  }

  /** A recording fixes only each process's order. This one takes every step as early as its causes allow, those of a cut first. */
  asEarlyAsPossible(cut?: readonly number[]): Told {
    // Nothing can be taken after a failure, so it goes last, with whatever follows from it.
    const late = new Uint8Array(this.moments.length);
    for (const { event, index, lane, previous = index, flight } of this.moments) {
      const isPastCut = cut !== undefined && this.history.steps[index].ordinal > cut[lane];
      late[index] = Math.max(event.failed ? 2 : Number(isPastCut), late[previous], late[flight?.sent?.index ?? index]);
    }
    this.moments.sort(
      (one, other) =>
        late[one.index] - late[other.index] ||
        one.time - other.time ||
        one.column - other.column ||
        one.lane - other.lane,
    );
    return this.asTaken();
  }

  /** Until the order is settled, `column` is a Lamport clock within one time. */
  private note(event: StepEvent, flight: Flight | undefined, cause: number | undefined): Moment {
    const lane = event.step.process;
    const previous = this.lanes[lane].at(-1);
    const time = Math.max(event.step.time ?? 0, previous?.time ?? 0, flight?.sent?.time ?? 0);
    const after = (cause?: Moment): number => (cause?.time === time ? cause.column + 1 : 0);
    const column = Math.max(after(previous), after(flight?.sent));
    const look =
      previous && !this.mayChangeLook(event, previous.look) ? previous.look : this.lookOf(lane, previous?.look);
    const index = this.moments.length;
    const moment = { event, lane, flight, look, time, index, column, previous: previous?.index, cause };
    this.moments.push(moment);
    this.lanes[lane].push(moment);
    return moment;
  }

  /** Most steps change nothing in it, and then the look `before` is kept. */
  private lookOf(process: number, before: Look | undefined): Look {
    const look = lookOf(this.algorithm, this.simulation, process);
    return before && sameLook(look, before) ? before : look;
  }

  /** Looking copies the state, which most steps need not pay for. */
  private mayChangeLook({ kind, decision, claims, halted }: StepEvent, look: Look): boolean {
    const putsOut = decision !== undefined || claims.length > 0 || halted;
    return this.algorithm.show !== undefined || putsOut || kind !== "deliver" || look.role === "asleep";
  }

  private addFlights(born: Moment | undefined): void {
    for (const transit of this.history.messages.slice(this.flights.length)) {
      const link = this.simulation.setup.network.link(transit.receiver, transit.port);
      this.flights.push({
        transit,
        link,
        sent: this.moments[transit.sentAt],
        born,
        ended: undefined,
        overtaken: undefined,
      });
    }
  }
}
