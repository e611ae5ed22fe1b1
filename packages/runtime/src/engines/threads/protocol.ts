// All that crosses between threads.
import type { MessagePort } from "node:worker_threads";
import type { Placement } from "../../wire/placement.js";
import type { Shape } from "../../wire/shape.js";
import type { AlgorithmModule } from "../../workers/module.js";
import type { Commands } from "../engine.js";
import type { Job, Notices } from "../job.js";
import type { BlockReport } from "../report.js";

/** Controller to worker, before one or more runs of a job. */
export interface Assignment {
  /** Left out if the worker has it loaded. */
  readonly module: AlgorithmModule | undefined;
  /** To each neighbouring block. Left out if the last run's serve. */
  readonly ports: ReadonlyMap<number, MessagePort> | undefined;
  readonly job: Job;
  readonly index: number;
  readonly placement: Placement;
  readonly spin: boolean;
  /** Whether this one worker runs the `sim` engine. */
  readonly simulated: boolean;
}

/** What the threads of one run share. It is sent with the first call of the run. */
export type RunMemory = readonly [table: ArrayBufferLike, clock: ArrayBufferLike, counters: SharedArrayBuffer];

/** The control plane, over comlink. */
export interface WorkerApi {
  /** Imports the library, as a user's file is about to. */
  expectFile(): Promise<void>;
  /** Only loads a module, with the heartbeat showing that. */
  load(module: AlgorithmModule): Promise<void>;
  /** Takes up other work than runs: that of the module at `url`, whose default export is a `Hire`. */
  hire(url: string, terms: unknown): Promise<void>;
  /** Calls a method of what that gave. */
  perform(name: string, argument: unknown): unknown;
  assign(assignment: Assignment): Promise<void>;
  /** Does the runs in turn, or goes on with the one begun, until a counters says stop. Reports on those that came to rest. */
  advance(memories: readonly RunMemory[] | undefined): BlockReport[];
  /** After the worker has been interrupted in a handler. */
  abandon(cause: string, stack: string): void;
  call<Name extends keyof Commands>(
    memories: readonly RunMemory[] | undefined,
    run: number,
    name: Name,
    args: Parameters<Commands[Name]>,
  ): ReturnType<Commands[Name]>;
}

/** Sets a worker up for other work than runs. With `alert` that work gets the controller's attention. */
export type Hire<Terms, Work> = (terms: Terms, alert: () => void) => Promise<Work>;

/** Worker to controller. */
export interface AlertMessage {
  readonly alert: true;
}

/** Worker to controller, on the control port so that no reply can overtake it. */
export interface NoticeMessage {
  readonly notices: Notices;
  /** The number of the first event. */
  readonly first: number;
}

/** Worker to controller: what a handler has printed. */
export interface OutputMessage {
  readonly output: string;
}

export interface WorkerData {
  readonly mark: typeof WORKER_MARK;
  readonly control: MessagePort;
  /** Counts the `OutputMessage`s that the controller has yet to print. */
  readonly unprinted: Int32Array;
  readonly heartbeat: Int32Array;
}

/** Worker to worker: packed messages. The words go alone where they need no boxes and no new shapes. */
export type Packet =
  | ArrayBuffer
  | {
      readonly words: ArrayBuffer;
      readonly boxes: unknown[];
      readonly firstShape: number;
      readonly shapes: readonly Shape[];
    };

export const WORKER_MARK = "ringleader worker";
