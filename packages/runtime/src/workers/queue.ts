// A queue, as its users see it. `packages/queue` implements it, and is loaded on first use.
import type { Algorithm } from "../model/index.js";
import type { Executor, JobKind } from "./executor.js";

export interface QueueOptions {
  /** Has the work done by the workers of this Redis or Valkey server: `redis://HOST:PORT`, or `rediss://` for TLS. */
  readonly queue?: string;
  /** Called whenever the status changes. */
  readonly onQueue?: (status: QueueStatus) => void;
  readonly signal?: AbortSignal;
}

export interface QueueStatus {
  /** False while the server is being waited for. */
  readonly connected: boolean;
  /** Those that do this command's jobs, and their threads in all. */
  readonly workers: number;
  readonly threads: number;
  /** Why the other workers do not, in sentences. */
  readonly mismatches: readonly string[];
}

/** A command's side of a queue. A `description` is any data that tells the command from the user's others. */
export interface QueueClient {
  /** A fresh seed, or the one that the same command drew before it was cut short. */
  seed(description: unknown): Promise<number>;
  open<Settings, Input, Output>(
    kind: JobKind<Settings, Input, Output>,
    algorithms: readonly Algorithm[],
    settings: Settings,
    description: unknown,
  ): Promise<Executor<Input, Output>>;
}

export interface WorkerOptions {
  /** `redis://HOST:PORT`, or `rediss://` for TLS. */
  readonly queue: string;
  /** Those that it runs besides the built-ins. */
  readonly algorithms?: readonly Algorithm[];
  /** How many jobs it does at a time: one for each core by default. */
  readonly threads?: number;
  /** Is told in sentences what the worker takes on, what it refuses, and when it has lost the server. */
  readonly onNote?: (note: string) => void;
  /** @internal How long a job stays with a worker that has fallen silent. */
  readonly lockMs?: number;
}

export interface ServeOptions extends WorkerOptions {
  readonly kinds: readonly JobKind<never, never, unknown>[];
}

export interface QueueWorker {
  /** Hands its unfinished jobs back to the queue. */
  close(): Promise<void>;
}
