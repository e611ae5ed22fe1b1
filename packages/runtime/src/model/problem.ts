import type { Network } from "./network.js";
import type { Claim, Decision } from "./self.js";
import { showList } from "./show.js";

/** What the processes hold at one moment, by process index. Properties read nothing else. */
export interface Outcome<State = unknown, Decided = Decision> {
  readonly network: Network;
  readonly anonymous: boolean;
  /** The same facts as the methods give, in an object a process: handier, but slower on millions. */
  readonly processes: readonly ProcessOutcome<State, Decided>[];
  initiator(process: number): boolean;
  /** Not crashed at present. A halted process is alive. */
  alive(process: number): boolean;
  halted(process: number): boolean;
  /** Whether a partition that never heals drops what `from` sends to `to`. */
  severed(from: number, to: number): boolean;
  decision(process: number): Decided | undefined;
  claims(process: number): readonly Claim[];
  /** A copy, as plain data. */
  state(process: number): State;
}

export interface ProcessOutcome<State = unknown, Decided = Decision> {
  readonly id: number;
  readonly name: string;
  readonly initiator: boolean;
  readonly alive: boolean;
  readonly halted: boolean;
  readonly decision: Decided | undefined;
  readonly claims: readonly Claim[];
  readonly state: State;
}

/** `true` where the property holds; otherwise `false`, or better a clause that says what is wrong. */
export type Finding = boolean | string;

export interface Property<State = unknown, Decided = Decision> {
  readonly name: string;
  readonly kind: "always" | "eventually" | "atEnd";
  /** @internal Whether an `always` property stays broken once it is, so that judging the last moment judges them all. */
  readonly stable?: "always" | "without crashes";
  check(outcome: Outcome<State, Decided>): Finding;
}

export type Check<State, Decided> = (outcome: Outcome<State, Decided>) => Finding;
type MakeProperty = <State, Decided = Decision>(name: string, check: Check<State, Decided>) => Property<State, Decided>;

/** Safety: holds at every moment, or the run is `violated`. */
export const always: MakeProperty = (name, check) => ({ name, kind: "always", check });

/** @internal An `always` property of a built-in problem, which reads no state. */
export function stably(stable: Property["stable"], name: string, check: Check<unknown, Decision>): Property {
  return { name, kind: "always", stable, check };
}

/** The job: holds once the run is at rest, or it is `stuck`. */
export const eventually: MakeProperty = (name, check) => ({ name, kind: "eventually", check });

/** The answer: holds of a run at rest with its job done, or it is `violated`. */
export const atEnd: MakeProperty = (name, check) => ({ name, kind: "atEnd", check });

export interface Problem {
  readonly name: string;
  readonly properties: readonly Property[];
  /** Which id should win, where the problem says. */
  readonly winner?: "max" | "min" | "any";
  /** The message types that only tell the result. */
  readonly announcement?: readonly string[];
  /** For runs that never rest: they are judged so many milliseconds, or rounds, after the last fault. */
  readonly horizon?: number;
  /** @internal Whether a solution may assume nothing of ids but their order, so that a search tries some with gaps. */
  readonly anyIds?: boolean;
  /** @internal Whether its solutions are at most quadratic, so that counts tell of a run that never ends. */
  readonly quadratic?: boolean;
  /** The problem's part of the result. */
  summarise?(outcome: Outcome): Summary;
}

export interface Summary {
  readonly leaders: readonly number[];
  readonly tree?: { readonly weight: number; readonly components: number };
}

export function processesWhere({ network }: Outcome, holds: (process: number) => boolean): number[] {
  const processes: number[] = [];
  for (let process = 0; process < network.n; process++) if (holds(process)) processes.push(process);
  return processes;
}

const NAMED = 5;

/** Holds unless a living process is `guilty`; then names the first few, followed by `complaint`. */
export function noLivingProcess(outcome: Outcome, guilty: (process: number) => boolean, complaint: string): Finding {
  const all = processesWhere(outcome, (process) => guilty(process) && outcome.alive(process));
  const names = all.slice(0, NAMED).map((process) => outcome.network.name(process));
  return (
    all.length === 0 || `${all.length === 1 ? "process" : "processes"} ${showList(names, all.length)} ${complaint}`
  );
}
