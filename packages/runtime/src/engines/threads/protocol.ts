// All that crosses between the threads of a run.
import type { MessagePort } from "node:worker_threads";
import type { Placement } from "../../wire/placement.js";
import type { Shape } from "../../wire/shape.js";
import type { AlgorithmModule } from "../../workers/module.js";
import type { Arguments, Command, Reply } from "../engine.js";
import type { Job, Notices } from "../job.js";
import type { BlockReport } from "../report.js";

/** Controller to worker, before one or more runs of a job. */
export interface Assignment {
  readonly module: AlgorithmModule;
  /** To each neighbouring block. Left out if the last run's serve. */
  readonly ports: ReadonlyMap<number, MessagePort> | undefined;
  readonly job: Job;
  readonly index: number;
  readonly placement: Placement;
  /** Whether this one worker runs the `sim` engine. */
  readonly simulated: boolean;
}

/** What the threads of one run share. It is sent with the first call of the run. */
export type RunMemory = readonly [table: ArrayBufferLike, clock: ArrayBufferLike, counters: SharedArrayBuffer];

/** The control plane of a run, over comlink. */
export interface RunService {
  assign(assignment: Assignment): Promise<void>;
  /** Does the runs in turn, or goes on with the one begun, until the counters say stop. Reports on those that came to rest. */
  advance(memories: readonly RunMemory[] | undefined): Promise<BlockReport[]>;
  /** After the worker has been interrupted in a handler or a property. */
  abandon(cause: string, stack: string): void;
  call<Name extends Command>(
    memories: readonly RunMemory[] | undefined,
    run: number,
    name: Name,
    args: Arguments<Name>,
  ): Promise<Reply<Name>>;
}

/** Worker to controller, on the control port so that no reply can overtake it. */
export interface NoticeMessage {
  readonly notices: Notices;
  /** The number of the first event. */
  readonly first: number;
}

/** Worker to worker: packed messages. The words go alone where they need no boxes and no new shapes. */
export type Packet = ArrayBuffer | { words: ArrayBuffer; boxes: unknown[]; firstShape: number; shapes: Shape[] };
