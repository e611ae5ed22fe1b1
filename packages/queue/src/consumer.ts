import { hostname } from "node:os";
import { type Job, UnrecoverableError, WaitingError, Worker } from "bullmq";
import { type Algorithm, InputError } from "ringleader";
import { demand, type Executor, messageOf } from "ringleader/internal";
import { type Connection, tidy } from "./connection.js";
import { type JobData, PREFIX, pack, unpack } from "./protocol.js";
import type { Semaphore } from "./semaphore.js";

/** The worker's copy of one of a command's algorithms, and what each of them calls its file. */
export interface Match {
  readonly algorithm: Algorithm;
  readonly ownFile?: string;
  readonly commandsFile?: string;
}

export interface ConsumerOptions {
  readonly executor: Executor<never, unknown>;
  readonly matches: readonly Match[];
  readonly threads: number;
  readonly turns: Semaphore;
  readonly lockMs: number;
  note(text: string): void;
}

/** A job whose worker is lost more often than this is taken to be what kills them. */
const MOST_STALLS = 5;

/** Takes one command's jobs from its queue, and does them on this machine. */
export class Consumer {
  done = 0;
  private readonly worker: Worker<JobData, string>;
  private readonly active = new Set<Job>();
  private closed = false;

  constructor(
    connection: Connection,
    command: string,
    private readonly options: ConsumerOptions,
  ) {
    this.worker = new Worker(command, (job) => this.process(job), {
      connection: connection.redis,
      prefix: PREFIX,
      concurrency: options.threads,
      lockDuration: options.lockMs,
      lockRenewTime: options.lockMs / 3,
      stalledInterval: Math.ceil(options.lockMs / 3),
      maxStalledCount: MOST_STALLS,
      runRetryDelay: 1000,
    });
    // A lost connection is told once, by the worker, and a job whose lock was lost is done again.
    this.worker.on("error", () => {});
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.worker.pause(true);
    const handBack = Promise.allSettled([...this.active].map((job) => job.moveToWait(job.token)));
    await Promise.all([tidy(() => handBack), this.options.executor.close()]);
    await tidy(() => this.worker.close(true));
  }

  private async process(job: Job<JobData, string>): Promise<string> {
    this.active.add(job);
    try {
      // A job that was being fetched as the consumer closed.
      if (this.closed) await job.moveToWait(job.token);
      const output = await this.options.turns.with(() => this.run(job.data));
      // Closing cuts a job short, and what it then gives is no result.
      if (this.closed) throw new WaitingError();
      this.done++;
      return output;
    } catch (error) {
      if (this.closed) throw new WaitingError();
      const isRefusal = error instanceof InputError;
      const message = isRefusal ? error.message : `A job failed on ${hostname()}: ${messageOf(error)}.`;
      this.options.note(message);
      // A refusal would be the same anywhere. BullMQ has anything else tried again.
      throw isRefusal ? new UnrecoverableError(message) : new Error(message);
    } finally {
      this.active.delete(job);
    }
  }

  private async run(data: JobData | null): Promise<string> {
    const { executor, matches } = this.options;
    if (this.closed) throw new WaitingError();
    const match = typeof data?.algorithm === "number" ? matches[data.algorithm] : undefined;
    demand(data && match, "A job is malformed: it names none of its command's algorithms.");
    return pack(renameFile(await executor.run(match.algorithm, unpack<never>(data.input, "A job")), match));
  }
}

/** An output's sentences name places in the file as the command knows it, wherever this worker has its copy. */
function renameFile(output: unknown, { ownFile, commandsFile }: Match): unknown {
  if (ownFile === commandsFile) return output;
  const rename = (value: unknown): unknown =>
    typeof value === "string" ? value.split(`(${ownFile}:`).join(`(${commandsFile}:`) : value;
  return Object.fromEntries(Object.entries(output as object).map(([key, value]) => [key, rename(value)]));
}
