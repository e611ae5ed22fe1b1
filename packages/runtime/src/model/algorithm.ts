import { demand } from "./errors.js";
import type { Problem, Property } from "./problem.js";
import type { Decision, Knowledge, Self } from "./self.js";

/** Plain data with a `type`. */
export interface Message {
  readonly type: string;
}

/** A distributed algorithm: what it assumes, the problem it solves, and each process's synchronous handlers. */
export interface Algorithm<Sent extends Message = Message, State = unknown, Decided = unknown> {
  readonly name: string;
  /** `graph` is any network; `complete` links everyone to everyone. */
  readonly network: "ring" | "graph" | "complete";
  /** Whether every process must initiate, or any non-empty set may. */
  readonly initiators: "all" | "any";
  /** Always runs in lock-step rounds. */
  readonly synchronous?: boolean;
  /** Cannot read ids. */
  readonly anonymous?: boolean;
  /** Cannot read n. True by default. */
  readonly uniform?: boolean;
  /** Can read its neighbours' ids. */
  readonly knowsNeighbours?: boolean;
  /** Refuses networks with a smaller id. */
  readonly smallestId?: number;
  /** The longest message delay, in milliseconds, that its timeouts allow for. */
  readonly delayBound?: number;
  /** The keys of the state that survive a crash. The others are made anew by `state`. */
  readonly durable?: readonly string[];
  readonly problem: Problem;
  /** Judged beside the problem's own. */
  readonly properties?: readonly Property<State, Decided>[];
  readonly about?: About;
  /** The initial state. Properties are given a copy of it, as plain data. */
  state?(self: Knowledge): State;
  /** Runs on an initiator, before it receives anything. */
  start(self: Self<Sent, State, Decided>): void;
  receive(self: Self<Sent, State, Decided>, message: Sent, port: number): void;
  alarm?(self: Self<Sent, State, Decided>, name: string): void;
  /** Runs after a crash. Without it, an initiator runs `start` again. */
  restart?(self: Self<Sent, State, Decided>): void;
  /** The phase in which a message counts. By default, the sender's. */
  phaseOf?(message: Sent): number | undefined;
  /** What the viewer draws of a state. Without it, roles and tree edges come from decisions and claims. */
  show?(state: State): Appearance;
}

/** A process in mid-run, as the viewer draws it. A decision overrides its role and its branches. */
export interface Appearance {
  /** A word for the legend, such as `candidate` or `passive`. */
  readonly role?: string;
  /** The ports of its tree edges so far. */
  readonly branches?: readonly number[];
  /** Processes of one fragment share a colour. */
  readonly fragment?: string | number;
}

/** What is said of an algorithm in lists and summaries. */
export interface About {
  readonly summary: string;
  /** Whether it is right only on FIFO channels. */
  readonly needsFifo?: boolean;
  /** The textbook's bound on election messages. */
  readonly bound?: { readonly formula: string; atMost?(size: Size): number };
}

export interface Size {
  readonly n: number;
  readonly edges: number;
  readonly initiators: number;
}

/** Where the handlers' code is, for the threads that have to load it. A registered symbol survives bundling. */
export const ORIGIN: unique symbol = Symbol.for("ringleader.origin");

/** Checks an algorithm and gives its handlers their types. */
export function defineAlgorithm<Sent extends Message, State = undefined, Decided = Decision>(
  algorithm: Algorithm<Sent, State, Decided>,
): Algorithm<Sent, State, Decided> {
  checkAlgorithm(algorithm);
  return Object.defineProperty({ ...algorithm }, ORIGIN, { value: new Error() });
}

export const HANDLERS = ["state", "start", "receive", "alarm", "restart"] as const;

export function checkAlgorithm(algorithm: Algorithm): void {
  const { name, network, initiators, problem, anonymous, knowsNeighbours } = algorithm;
  demand(typeof name === "string" && name !== "", "An algorithm needs a name.");
  demand(["ring", "graph", "complete"].includes(network), `${name} needs network: "ring", "graph" or "complete".`);
  demand(["all", "any"].includes(initiators), `${name} needs initiators: "all" or "any".`);
  demand(Array.isArray(problem?.properties), `${name} needs a problem, such as election({ winner: "max" }).`);
  demand(!!algorithm.start && !!algorithm.receive, `${name} needs both a start and a receive handler.`);
  demand(!(anonymous && knowsNeighbours), `${name} is anonymous, so it cannot know neighbours' ids.`);
  for (const key of HANDLERS) {
    const handler = algorithm[key];
    if (handler === undefined) continue;
    demand(typeof handler === "function", `The ${key} handler of ${name} is not a function.`);
    demand(!handler.constructor.name.includes("Generator"), `The ${key} handler of ${name} cannot be a generator.`);
  }
}
