import type { Params, Roles } from "./declarations.js";
import type { ChannelModel } from "./setup.js";

export type EngineName = "threads" | "sim";

/** The first that applies: a handler failed; safety broke; at rest with the job not done; cut short; all holds. */
export type Verdict = "error" | "violated" | "stuck" | "limit" | "ok";

/** Why the run ended: nothing could move, its horizon came, or it was cut short. */
export type Ending = "rest" | "horizon" | "cut";

export const LIMIT_NAMES = ["steps", "inFlight", "memory", "handler", "pace"] as const;
export type LimitName = (typeof LIMIT_NAMES)[number];

type MessageFate = "delivered" | "late" | "dropped" | "duplicated" | "inFlight";

/** total + duplicated = delivered + late + dropped + inFlight */
export interface MessageCounts extends Readonly<Record<MessageFate, number>> {
  readonly total: number;
  readonly election: number;
  readonly announcement: number;
  readonly overtakes: number;
  /** Where processes sent any to themselves. Those cross no link, so no bound counts them. */
  readonly toSelf?: number;
  readonly byType: Readonly<Record<string, number>>;
}

export interface PhaseCount {
  readonly phase: number;
  readonly survivors: number;
  readonly messages: number;
}

/** A message that no handler has dealt with, between named processes. */
export interface Undelivered {
  readonly from: string;
  readonly to: string;
  readonly message: string;
  readonly why: "postponed" | "held" | "dropped";
}

/** A `*process` that waits in a `receive`. */
export interface Blocked {
  readonly process: string;
  /** For example `one or two from 3`. */
  readonly waitsFor: string;
  /** `file:line:column` in the algorithm's source. */
  readonly where?: string;
}

export interface HandlerError {
  readonly process: string;
  /** For example `receiving token(id: 3) from 2`. */
  readonly during: string;
  readonly message: string;
  /** `file:line:column` in the algorithm's source. */
  readonly where?: string;
}

/** How far the `always` properties were judged before the last moment, where that one does not tell. */
export interface Moments {
  /** Moments that the properties cannot tell apart count as one. */
  readonly judged: number;
  /** About as many as it was allowed to judge. */
  readonly most: number;
  /** Whether they were seen to hold at every one. */
  readonly complete: boolean;
  /** Where one first failed: how many steps each process had taken, in the order of the network. */
  readonly firstBad?: readonly number[];
  /** Where a monitor failed: the processes of the steps with claims, in the order that broke it. */
  readonly claimOrder?: readonly number[];
}

/** What a run came to, as JSON. */
export interface RunResult {
  readonly algorithm: string;
  readonly engine: EngineName;
  readonly threads: number;
  readonly channels: ChannelModel;
  readonly seed: number;
  readonly n: number;
  readonly edges: number;
  readonly initiators: number;
  readonly verdict: Verdict;
  readonly ending: Ending;
  /** The limit that cut it short, if one did. */
  readonly limit?: LimitName;
  /** A sentence for each failed property. */
  readonly problems: readonly string[];
  /** The names of those properties. */
  readonly failed: readonly string[];
  readonly moments?: Moments;
  /** In a recording that `grade` made: the reference, under whose terms it was judged. */
  readonly reference?: string;
  readonly leaders: readonly number[];
  /** The problem's own summary, by heading. */
  readonly facts?: Readonly<Record<string, string | number>>;
  /** Where the algorithm has them. The inputs are in order of id, and left out beyond 1,000 processes. */
  readonly params?: Params;
  readonly roles?: Roles;
  readonly inputs?: readonly unknown[];
  readonly messages: MessageCounts;
  /** The longest causal chain of messages: asynchronous time. */
  readonly depth: number;
  /** In synchronous runs, the last round in which anything happened, counted from 0. */
  readonly rounds?: number;
  readonly tree?: { readonly weight: number; readonly components: number };
  readonly phases?: readonly PhaseCount[];
  /** Where there were any. `slow` and `partitions` count those that were set up. */
  readonly faults?: Readonly<Record<"crashes" | "restarts" | "partitions" | "slow", number>>;
  readonly error?: HandlerError;
  /** Unless the verdict is `ok`: the living processes that have not halted, and the names of the first few. */
  readonly waiting?: {
    readonly count: number;
    readonly first: readonly string[];
    readonly blocked?: readonly Blocked[];
  };
  /** Unless the verdict is `ok`: the first few. */
  readonly undelivered?: readonly Undelivered[];
  /** When recorded or replayed: a hash of what each process received, in its order, late messages aside. */
  readonly fingerprint?: string;
  readonly ms: { readonly startup: number; readonly run: number };
}
