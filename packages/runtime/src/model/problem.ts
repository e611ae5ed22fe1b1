import { demand } from "./errors.js";
import type { Message } from "./message.js";
import type { Network } from "./network.js";
import type { Claim, Decision, Declared, Undeclared } from "./self.js";
import { showList } from "./show.js";
import type { StepEvent } from "./step.js";

/** What the processes hold at one moment, by process index. Properties read nothing else. */
export interface Outcome<State = unknown, Decided = Decision, Own extends Declared = Undeclared> {
  readonly network: Network;
  readonly anonymous: boolean;
  /** The same facts as the methods give, in an object a process: handier, but slower on millions. */
  readonly processes: readonly ProcessOutcome<State, Decided, Own>[];
  readonly params: Own["params"];
  /** By receiver: first those that it has postponed, and then the others by port and age. */
  readonly inFlight: readonly MessageInFlight[];
  input(process: number): Own["input"];
  role(process: number): Own["role"] | undefined;
  initiator(process: number): boolean;
  /** Not crashed at present. A halted process is alive. */
  alive(process: number): boolean;
  halted(process: number): boolean;
  /** Whether a partition that never heals drops what `from` sends to `to`. */
  severed(from: number, to: number): boolean;
  decision(process: number): Decided | undefined;
  claims(process: number): readonly Own["claim"][];
  /** @internal With the `MessageNote`s among them, where the problem asks for those. */
  claimsAndNotes(process: number): readonly Claim[];
  /** A copy, as plain data. */
  state(process: number): State;
}

export interface ProcessOutcome<State = unknown, Decided = Decision, Own extends Declared = Undeclared> {
  readonly id: number;
  readonly name: string;
  readonly initiator: boolean;
  readonly alive: boolean;
  readonly halted: boolean;
  readonly decision: Decided | undefined;
  readonly claims: readonly Own["claim"][];
  readonly state: State;
  /** Only where the algorithm declares them. */
  readonly input: Own["input"];
  readonly role: Own["role"];
}

/** A message that has been sent, and that no handler has dealt with. */
export interface MessageInFlight {
  /** The ids of its ends. */
  readonly from: number;
  readonly to: number;
  readonly message: Message & Readonly<Record<string, unknown>>;
  /** Whether it has arrived, and been put aside. */
  readonly postponed: boolean;
}

/** `true` where the property holds; otherwise `false`, or better a clause that says what is wrong. */
export type Finding = boolean | string;

const KINDS = ["always", "eventually", "atEnd", "sometimes", "within", "monitor"] as const;

export interface Property<State = unknown, Decided = Decision, Own extends Declared = Undeclared> {
  readonly name: string;
  readonly kind: (typeof KINDS)[number];
  /** @internal Whether an `always` property stays broken once it is, so that judging the last moment judges them all. */
  readonly stable?: "always" | "without crashes";
  /** @internal Of a built-in problem: it calls no user's code, and needs no copies of states or messages. */
  readonly readsNoState?: boolean;
  /** @internal Whether it is asked only of an execution with no fault. */
  readonly faultless?: boolean;
  check(outcome: Outcome<State, Decided, Own>): Finding;
  /** @internal Of a monitor. */
  readonly fold?: { readonly initial: unknown; step(state: unknown, claim: Claim, by: Claimant): unknown };
}

/** @internal Who makes a claim, and when. */
export interface ClaimOccasion {
  readonly id: number;
  readonly isRestart: boolean;
  /** The process's claims so far. Those from `ofThisStep` on are of the same step. */
  readonly earlier: readonly Claim[];
  readonly ofThisStep: number;
}

export function isProperty(value: unknown): boolean {
  const { name, kind, check }: Partial<Property> = Object(value);
  return typeof name === "string" && KINDS.some((each) => each === kind) && typeof check === "function";
}

export type Check<State, Decided, Own extends Declared = Undeclared> = (
  outcome: Outcome<State, Decided, Own>,
) => Finding;
type MakeProperty = <State, Decided = Decision, Own extends Declared = Undeclared>(
  name: string,
  check: Check<State, Decided, Own>,
) => MadeProperty<State, Decided, Own>;

/**
 * It cannot be called. But TypeScript puts off a call whose result can, and by then `defineAlgorithm` has inferred
 * the state, the parameters and the rest, for the property to use.
 */
export interface MadeProperty<State, Decided, Own extends Declared> extends Property<State, Decided, Own> {
  (notCallable: never): never;
}

function property<State, Decided, Own extends Declared>(
  kind: Property["kind"],
  name: string,
  check: Check<State, Decided, Own>,
): MadeProperty<State, Decided, Own> {
  demand(typeof name === "string" && typeof check === "function", `${kind} takes a name, and then a function.`);
  return { name, kind, check } as MadeProperty<State, Decided, Own>;
}

/** Safety: holds at every moment, or the run is `violated`. */
export const always: MakeProperty = (name, check) => property("always", name, check);

/** @internal An `always` property of a built-in problem, which reads no state. */
export function stably(stable: Property["stable"], name: string, check: Check<unknown, Decision>): Property {
  return { name, kind: "always", stable, check };
}

/** The job: holds once the run is at rest, or it is `stuck`. */
export const eventually: MakeProperty = (name, check) => property("eventually", name, check);

/** The answer: holds of a run at rest with its job done, or it is `violated`. */
export const atEnd: MakeProperty = (name, check) => property("atEnd", name, check);

/** Holds at some moment of some execution of a `check`, so that a pass is not empty. A single run ignores it. */
export const sometimes: MakeProperty = (name, check) => property("sometimes", name, check);

/** Keeps a `check` to the moments at which the test holds. The result names the bound, by default by the test's code. */
export function within<State, Decided = Decision, Own extends Declared = Undeclared>(
  ...given: [name: string, test: Check<State, Decided, Own>] | [test: Check<State, Decided, Own>]
): MadeProperty<State, Decided, Own> {
  if (given.length === 2) return property("within", ...given);
  return property("within", String(given[0]).replace(/\s+/g, " "), given[0]);
}

/** The process that made a claim. */
export interface Claimant<Own extends Declared = Undeclared>
  extends Pick<ProcessOutcome<unknown, unknown, Own>, "id" | "name" | "input" | "role"> {
  readonly params: Own["params"];
}

/**
 * Folds over the claims of all processes, in the order in which they are made. `step` is given a copy of the state, which
 * is plain data. It returns the next state or, where the order is wrong, false or a clause that says how.
 */
export function monitor<Kept, State = unknown, Decided = Decision, Own extends Declared = Undeclared>(
  name: string,
  initial: Kept,
  step: (state: Kept, claim: Own["claim"], by: Claimant<Own>) => Kept | false | string,
): MadeProperty<State, Decided, Own> {
  demand(
    typeof name === "string" && typeof step === "function",
    "monitor takes a name, an initial state and a function.",
  );
  const isFinding = initial === undefined || typeof initial === "string" || typeof initial === "boolean";
  demand(
    !isFinding,
    `The state of the monitor "${name}" must be a number, a list or an object, since returning false or a string reports a failure.`,
  );
  return Object.assign(
    property<State, Decided, Own>("monitor", name, () => true),
    { fold: { initial, step } },
  );
}

export interface Problem {
  readonly name: string;
  readonly properties: readonly Property[];
  /** Which id should win, where the problem says. */
  readonly winner?: "max" | "min" | "any";
  /** The message types that only tell the result. */
  readonly announcement?: readonly string[];
  /** For runs that never rest: they are judged so many milliseconds, or rounds, after the last fault. */
  readonly horizon?: number;
  /** @internal How many steps on n processes bring a run to its horizon, or its next timer, while a virtual clock stands. */
  standingSteps?(n: number): number;
  /** @internal Whether a solution may assume nothing of ids but their order, so that a search tries some with gaps. */
  readonly anyIds?: boolean;
  /** @internal Whether its solutions are at most quadratic, so that counts tell of a run that never ends. */
  readonly quadratic?: boolean;
  /** @internal The types of the messages whose sends and receipts are noted in order with the claims. */
  readonly notes?: readonly string[];
  /** @internal Why the claim cannot be judged, if it cannot. */
  misuseIn?(claim: Claim, occasion: ClaimOccasion): string | undefined;
  /** @internal Where a solution sets itself its own work, such as its requests: how to count that, for grading. */
  readonly workload?: Workload;
  /** The problem's part of the result. */
  summarise?(outcome: Outcome): Summary;
}

/** How `grade` counts the work that a solution sets itself. */
export interface Workload {
  /** Whether `count` is to be given the steps. */
  readonly readsSteps?: boolean;
  /** By what is counted, in the plural. */
  count(
    outcome: Outcome,
    sentByType: Readonly<Record<string, number>>,
    steps: readonly StepEvent[],
  ): Readonly<Record<string, number>>;
}

/** @internal A receipt is noted after its handler, which made the claims from the position `since` on. */
export type MessageNote = {
  readonly "#note": "sent" | "received";
  readonly port: number;
  readonly message: Message;
  readonly since?: number;
};

/** @internal Notes are kept in the list of claims, but only their problem may see them. */
export const withoutNotes = (claims: readonly Claim[]): Claim[] => claims.filter((claim) => !claim?.["#note"]);

export interface Summary {
  readonly leaders?: readonly number[];
  /** What the run came to in the problem's own words, by heading, such as `{ Entries: 4 }`. */
  readonly facts?: Readonly<Record<string, string | number>>;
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
