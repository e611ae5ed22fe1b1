// Repairs wrap an algorithm's handlers, to give it a guarantee that its channels lack.
import type { Algorithm, Message } from "../model/algorithm.js";
import type { Self } from "../model/self.js";
import { keepDurable } from "./durable.js";

export const REPAIRS = ["sequence-numbers"] as const;

/** `sequence-numbers` numbers each link's messages, and hands them over in that order, once each. */
export type Repair = (typeof REPAIRS)[number];

/** No identifier, so that it is none of the algorithm's own fields. */
const NUMBER = "#";

type Numbered = Message & { readonly [NUMBER]: number };

interface Sequencing {
  /** The wrapped algorithm's state. */
  own: unknown;
  /** By port. */
  readonly sent: number[];
  readonly expected: number[];
  /** Those that came before their turn, by port and then number. */
  readonly early: Record<number, Message>[];
  /** Those that the algorithm has postponed. The host's own list is in order of arrival, which is not theirs. */
  readonly aside: { readonly port: number; readonly message: Message }[];
}

type Outer = Self<Numbered, Sequencing, unknown>;
type Inner = Self<Message, unknown, unknown>;

/** One step of a wrapped process. */
class Turn {
  /** The `self` that the wrapped handlers get. */
  readonly self: Inner;
  private halted = false;
  private receiving = false;
  private postponed = false;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly outer: Outer,
  ) {
    this.self = new Proxy(outer, {
      get: (_outer, key: keyof Inner) => this.member(key),
      set: (_outer, key, value) =>
        key === "state" ? Reflect.set(outer.state, "own", value) : Reflect.set(outer, key, value),
    }) as Inner;
  }

  accept({ [NUMBER]: number, ...arrived }: Numbered, port: number): void {
    const { expected, early, aside } = this.outer.state;
    if (number >= expected[port]) early[port][number] = arrived;
    while (!this.halted && expected[port] in early[port]) {
      const message = early[port][expected[port]];
      delete early[port][expected[port]++];
      if (this.offer(message, port)) this.retry();
      else aside.push({ port, message });
    }
  }

  retry(): void {
    const { aside } = this.outer.state;
    for (let at = 0; at < aside.length && !this.halted; at++) {
      if (!this.offer(aside[at].message, aside[at].port)) continue;
      aside.splice(at, 1);
      at = -1;
    }
  }

  private offer(message: Message, port: number): boolean {
    this.receiving = true;
    this.postponed = false;
    this.algorithm.receive(this.self, message, port);
    this.receiving = false;
    return !this.postponed;
  }

  private member(key: keyof Inner): unknown {
    const { outer } = this;
    if (key === "state") return outer.state.own;
    if (key === "send" || key === "broadcast" || key === "halt" || key === "postpone") return this[key].bind(this);
    const member = outer[key];
    return typeof member === "function" ? member.bind(outer) : member;
  }

  private send(port: number, message: Message): void {
    this.outer.send(port, { ...message, [NUMBER]: this.outer.state.sent[port]++ });
  }

  private broadcast(message: Message, exceptPort?: number): void {
    for (let port = 0; port < this.outer.degree; port++) if (port !== exceptPort) this.send(port, message);
  }

  private halt(): void {
    this.halted = true;
    this.outer.halt();
  }

  private postpone(): void {
    if (this.receiving) this.postponed = true;
    else this.outer.postpone();
  }
}

function withSequenceNumbers(algorithm: Algorithm): Algorithm<Numbered, Sequencing> {
  return {
    ...algorithm,
    durable: ["own", "sent", "expected", "early"],
    state: (self) => ({
      own: algorithm.state?.(self),
      sent: new Array(self.degree).fill(0),
      expected: new Array(self.degree).fill(0),
      early: Array.from({ length: self.degree }, () => ({})),
      aside: [],
    }),
    start: (outer) => algorithm.start(new Turn(algorithm, outer).self),
    receive: (outer, message, port) => new Turn(algorithm, outer).accept(message, port),
    alarm:
      algorithm.alarm &&
      ((outer, name) => {
        const turn = new Turn(algorithm, outer);
        algorithm.alarm?.(turn.self, name);
        turn.retry();
      }),
    restart(outer) {
      const { self } = new Turn(algorithm, outer);
      const before = self.state;
      self.state = algorithm.state?.(self);
      keepDurable(algorithm.durable ?? [], before, self.state);
      if (algorithm.restart) algorithm.restart(self);
      else if (self.initiator) algorithm.start(self);
    },
  };
}

// One wrapper an algorithm, so that its runs share a codec.
const wrappers = new WeakMap<Algorithm, Algorithm>();
const wrapped = new WeakSet<Algorithm>();

/** The handlers that a host runs. Properties are judged on the algorithm itself. */
export function repaired(algorithm: Algorithm, repair: Repair | undefined): Algorithm {
  if (!repair) return algorithm;
  const wrapper = wrappers.get(algorithm) ?? (withSequenceNumbers(algorithm) as Algorithm);
  wrappers.set(algorithm, wrapper);
  wrapped.add(wrapper);
  return wrapper;
}

/** The part of a hosted state that the algorithm's author wrote. */
export function ownState(hosted: Algorithm, state: unknown): unknown {
  return wrapped.has(hosted) ? (state as Sequencing).own : state;
}
