import type { Algorithm, Simulation, StepEvent, Transit } from "ringleader/core";
import { isReceipt, LinkQueues } from "ringleader/internal/core";
import { type Look, lookOf, sameLook } from "./looks.js";
import type { Flight, Moment, Timeline } from "./timeline.js";

type Told = Pick<Timeline, "moments" | "lanes" | "flights" | "spans" | "firstLooks">;

/** Follows a live simulation, to see each process after its step. Before the window it keeps only what is in flight. */
export class TimelineBuilder {
  private readonly queues: LinkQueues<Flight>;
  private readonly moments: Moment[] = [];
  private readonly lanes: Moment[][];
  private flights: Flight[] = [];
  /** Absent until the window opens. */
  private firstLooks: Look[] | undefined;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly simulation: Simulation,
  ) {
    this.queues = new LinkQueues(simulation.setup.network);
    this.lanes = Array.from(simulation.setup.network.ids, () => []);
  }

  get length(): number {
    return this.moments.length;
  }

  /** Steps become moments from here on. */
  open(): void {
    this.firstLooks = this.lanes.map((_, process) => lookOf(this.algorithm, this.simulation, process));
    this.flights = this.queues.all();
  }

  /** Call it before the simulation's next step, which would change the process's look. */
  add(event: StepEvent): void {
    const { queues } = this;
    const passed = event.overtake ? queues.ahead(event.step) : [];
    const flight = event.subject && queues.settle(event.step, ({ transit, sent }) => this.launch(transit, sent));
    const moment = this.firstLooks && this.note(event, flight);
    if (moment && event.kind === "duplicate") this.flights[this.flights.length - 1].born = moment;
    else if (flight) flight.ended = moment;
    for (const each of passed) each.overtaken ??= moment;
    for (const transit of event.sent) queues.send(transit, this.launch(transit, moment));
  }

  /** The moments in the order in which they were taken. */
  asTaken(): Told {
    const { moments, lanes, flights, firstLooks = [] } = this;
    const latest = new Array<Moment | undefined>(lanes.length);
    moments.forEach((moment, index) => {
      const previous = moments[index - 1];
      const earliest = previous ? previous.column + Number(moment.time > previous.time) : 0;
      const { event, lane, flight } = moment;
      moment.index = index;
      moment.column = Math.max(earliest, (latest[lane]?.column ?? -1) + 1, (flight?.sent?.column ?? -1) + 1);
      moment.previous = latest[lane]?.index;
      moment.cause = isReceipt(event) ? flight?.sent?.index : undefined;
      latest[lane] = moment;
    });
    const spans = {
      sent: new Float64Array(flights.map(({ sent }) => sent?.index ?? -1)),
      ended: new Float64Array(flights.map(({ ended }) => ended?.index ?? Infinity)),
    };
    return { moments, lanes, flights, spans, firstLooks };
  }

  /** A recording fixes only each process's order. This one takes every step as early as its causes allow. */
  asEarlyAsPossible(): Told {
    // Nothing can be taken after a failure, so it goes last, with whatever follows from it.
    const late = new Uint8Array(this.moments.length);
    for (const { event, index, previous = index, flight } of this.moments) {
      late[index] = Number(event.failed) | late[previous] | late[flight?.sent?.index ?? index];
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
  private note(event: StepEvent, flight: Flight | undefined): Moment {
    const lane = event.step.process;
    const previous = this.lanes[lane].at(-1);
    const time = Math.max(event.step.time ?? 0, previous?.time ?? 0, flight?.sent?.time ?? 0);
    const after = (cause?: Moment): number => (cause?.time === time ? cause.column + 1 : 0);
    const column = Math.max(after(previous), after(flight?.sent));
    const look =
      previous && !this.mayChangeLook(event, previous.look) ? previous.look : this.lookOf(lane, previous?.look);
    const index = this.moments.length;
    const moment = { event, lane, flight, look, time, index, column, previous: previous?.index, cause: undefined };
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

  private launch(transit: Transit, sent: Moment | undefined): Flight {
    const link = this.simulation.setup.network.link(transit.receiver, transit.port);
    const flight = { transit, link, sent, born: sent, ended: undefined, overtaken: undefined };
    if (this.firstLooks) this.flights.push(flight);
    return flight;
  }
}
