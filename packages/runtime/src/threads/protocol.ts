// All that crosses between threads, and the memory that they share.
import type { MessagePort } from "node:worker_threads";
import type { Commands } from "../engine/engine.js";
import type { Job, Notices } from "../engine/job.js";
import type { BlockReport } from "../engine/report.js";
import type { Placement } from "../host/placement.js";
import type { Shape } from "../host/shape.js";
import type { ProcessTable } from "../host/table.js";
import type { AlgorithmModule } from "../load/module.js";
import { Graph } from "../model/graph.js";
import type { Network } from "../model/network.js";
import { Ring } from "../model/ring.js";

/** Controller to worker, before a run. */
export interface Assignment {
  /** Left out if the worker has it loaded. */
  readonly module: AlgorithmModule | undefined;
  /** To each neighbouring block. Left out if the last run's serve. */
  readonly ports: ReadonlyMap<number, MessagePort> | undefined;
  readonly job: Job;
  readonly index: number;
  readonly table: ProcessTable;
  readonly placement: Placement;
  readonly clock: Float64Array;
  readonly board: SharedArrayBuffer;
  readonly spin: boolean;
  /** Whether this one worker runs the `sim` engine. */
  readonly simulated: boolean;
}

/** The control plane, over comlink. */
export interface WorkerApi {
  prepare(assignment: Assignment): Promise<void>;
  /** Blocks the worker until the board says stop. At rest, the report is final and comes along. */
  advance(): BlockReport | undefined;
  /** After the worker has been interrupted in a handler. */
  abandon(cause: string, stack: string): void;
  call<Name extends keyof Commands>(name: Name, args: Parameters<Commands[Name]>): ReturnType<Commands[Name]>;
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
}

/** Worker to worker: packed messages. The words go alone where they need no boxes and no new shapes. */
export type Batch =
  | ArrayBuffer
  | {
      readonly words: ArrayBuffer;
      readonly boxes: unknown[];
      readonly firstShape: number;
      readonly shapes: readonly Shape[];
    };

export const WORKER_MARK = "ringleader worker";

export function allocateShared(bytes: number): SharedArrayBuffer {
  return new SharedArrayBuffer(bytes);
}

/** One monotonic clock for all threads, in milliseconds. */
export function realTime(): number {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1e3 + nanoseconds / 1e6;
}

/** Below this, copying an array to each thread is cheaper than sharing it. */
const SHARE_FROM_BYTES = 16_384;

export function share<Numbers extends Int32Array | Uint32Array | Float64Array | Uint8Array>(numbers: Numbers): Numbers {
  if (numbers.byteLength < SHARE_FROM_BYTES) return numbers.slice() as Numbers;
  const shared: Numbers = Reflect.construct(numbers.constructor, [allocateShared(numbers.byteLength)]);
  shared.set(numbers);
  return shared;
}

/** The same network, on arrays that are cheap to send. */
export function shareNetwork(network: Network): Network {
  if (!(network instanceof Graph)) return new Ring(share(network.ids));
  const { ids, names, firstLink, neighbours, farPorts, weights } = network;
  return new Graph(share(ids), names, {
    firstLink: share(firstLink),
    neighbours: share(neighbours),
    farPorts: share(farPorts),
    weights: share(weights),
  });
}

/** Cloning keeps a network's fields, but not its class. */
export function reviveNetwork(cloned: Network): Network {
  return cloned.kind === "ring" ? new Ring(cloned.ids) : new Graph(cloned.ids, cloned.names, cloned as Graph);
}
