import { Pulse } from "../host/pulse.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Property } from "../model/problem.js";

export const NO_ID = { property: -Infinity, anonymous: Infinity } as const;

/** The memory in which one thread of a search shows the watchdog where it is. */
export class Seat {
  static readonly BYTES = 16 + 4 * Pulse.words;
  readonly pulse: Int32Array;
  /** The id of the process whose handler runs, or a `NO_ID`; and the thread's id. */
  private readonly cells: Float64Array;

  constructor(
    memory: SharedArrayBuffer,
    index: number,
    private readonly nowAndThen?: () => void,
  ) {
    this.cells = new Float64Array(memory, index * Seat.BYTES, 2);
    this.pulse = new Int32Array(memory, index * Seat.BYTES + 16, Pulse.words);
  }

  get id(): number {
    return this.cells[0];
  }

  get threadId(): number {
    return this.cells[1];
  }

  /** The algorithm, with a pulse around all its code. A search has many hosts, so no host's own pulse would do. */
  watch(algorithm: Algorithm, threadId: number): Algorithm {
    this.cells[1] = threadId;
    const idOf = (self: { id: number }): number => (algorithm.anonymous ? NO_ID.anonymous : self.id);
    const watched = { ...algorithm };
    for (const name of ["state", "start", "receive", "alarm", "restart"] as const) {
      const handler = algorithm[name];
      if (handler) Object.assign(watched, { [name]: this.timed(handler.bind(algorithm), idOf) });
    }
    const judged = (property: Property): Property => ({
      ...property,
      check: this.timed(property.check.bind(property), () => NO_ID.property),
    });
    const { problem, properties } = algorithm;
    return {
      ...watched,
      problem: { ...problem, properties: problem.properties.map(judged) },
      properties: properties?.map(judged),
    };
  }

  private timed<Work extends (...args: never[]) => unknown>(work: Work, idOf: (self: { id: number }) => number): Work {
    const { cells, pulse } = this;
    return ((...args: never[]) => {
      // A property that reads a state may call a handler.
      const outer = pulse[Pulse.process];
      if (outer === Pulse.idle) cells[0] = idOf(args[0]);
      if (++pulse[Pulse.step] % 8 === 0) this.nowAndThen?.();
      pulse[Pulse.process] = 0;
      try {
        return work(...args);
      } finally {
        pulse[Pulse.process] = outer;
      }
    }) as Work;
  }
}
