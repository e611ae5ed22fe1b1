import { Heartbeat } from "../kernel/heartbeat.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Network } from "../model/network.js";
import type { Property } from "../model/problem.js";

const NO_ID = { property: -Infinity, anonymous: Infinity, show: Number.MAX_VALUE } as const;
const NAMELESS = new Map<number, string>([
  [NO_ID.property, "A property"],
  [NO_ID.anonymous, "An anonymous process"],
  [NO_ID.show, "The show function"],
]);

/** The memory in which one thread of a workers shows the watchdog where it is. */
export class Seat {
  readonly heartbeat: Int32Array;
  /** The id of the process whose handler runs, or a `NO_ID`. */
  private readonly id: Float64Array;

  /** The padding keeps it off any cache line that another thread writes. */
  constructor(readonly memory = new SharedArrayBuffer(192)) {
    this.id = new Float64Array(memory, 88, 1);
    this.heartbeat = new Int32Array(memory, 96, Heartbeat.words).fill(Heartbeat.idle);
  }

  /** The name of the process whose handler runs, if it is a handler that runs and its process has one. */
  process(network: Network): string | undefined {
    const [id] = this.id;
    if (NAMELESS.has(id)) return undefined;
    return network.ids.includes(id) ? network.name(network.ids.indexOf(id)) : String(id);
  }

  /** Whose code runs, as a sentence begins. */
  who(network: Network): string {
    return NAMELESS.get(this.id[0]) ?? `Process ${this.process(network)}`;
  }

  /** The algorithm, with a heartbeat around all its code. A search has many hosts, so no host's own heartbeat would do. */
  watch(algorithm: Algorithm, nowAndThen: () => void): Algorithm {
    const { id, heartbeat } = this;
    const timed = <Work extends (...args: never[]) => unknown>(work: Work, idOf: (self: { id: number }) => number) =>
      ((...args: never[]) => {
        // A property that reads a state may call a handler.
        const outer = heartbeat[Heartbeat.process];
        if (outer === Heartbeat.idle) id[0] = idOf(args[0]);
        if (++heartbeat[Heartbeat.step] % 8 === 0) nowAndThen();
        heartbeat[Heartbeat.process] = 0;
        try {
          return work(...args);
        } finally {
          heartbeat[Heartbeat.process] = outer;
        }
      }) as Work;
    const idOf = (self: { id: number }): number => (algorithm.anonymous ? NO_ID.anonymous : self.id);
    const watched = { ...algorithm };
    for (const name of ["state", "start", "receive", "alarm", "restart"] as const) {
      const handler = algorithm[name];
      if (handler) Object.assign(watched, { [name]: timed(handler.bind(algorithm), idOf) });
    }
    const judged = (property: Property): Property => ({
      ...property,
      check: timed(property.check.bind(property), () => NO_ID.property),
    });
    const { problem, properties, show } = algorithm;
    return {
      ...watched,
      show: show && timed(show.bind(algorithm), () => NO_ID.show),
      problem: {
        ...problem,
        properties: problem.properties.map(judged),
        summarise: problem.summarise && timed(problem.summarise.bind(problem), () => NO_ID.property),
      },
      properties: properties?.map(judged),
    };
  }
}
