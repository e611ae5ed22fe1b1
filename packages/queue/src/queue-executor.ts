import { setTimeout } from "node:timers/promises";
import { type Algorithm, InputError } from "ringleader";
import { type Executor, QueueError } from "ringleader/internal";
import type { Announcer } from "./announcer.js";
import { type Connection, tidy } from "./connection.js";
import { digestOf, type JobData, pack, unpack } from "./protocol.js";
import { type JobQueue, keepAlive, openQueue, removeQueue, resultsKey } from "./store.js";

interface Request<Output> {
  readonly algorithm: number;
  readonly input: unknown;
  resolve(output: Output): void;
  reject(reason: unknown): void;
}

/** A request that the server has been given, or is about to be. */
interface Submission<Output> extends Request<Output> {
  readonly data: JobData;
}

const POLL_MS = 20;
const AUDIT_MS = 1000;
/** Enough on the server that no thread waits for the next poll, and little enough for its memory. */
const SUBMITTED = { least: 32, eachThread: 8, bytes: 64 * 2 ** 20 };
/** Below the 512 MB that a server takes in one value. */
const LARGEST_JOB_BYTES = 400 * 2 ** 20;
const STALLED = "job stalled more than allowable limit";

/**
 * Has jobs done by a queue's workers. It polls, in one loop, so a lost connection loses no event. A job's id is the
 * digest of its input, so adding it twice is harmless, and a result is never taken for another job's.
 */
export class QueueExecutor<Input, Output> implements Executor<Input, Output> {
  /** It takes many, and passes on as many as there are threads for. */
  readonly size: number = 2048;
  private readonly waiting: Request<Output>[] = [];
  private readonly submitted = new Map<string, Submission<Output>>();
  private readonly queue: JobQueue;
  private readonly results: string;
  private readonly polling: Promise<void>;
  private readonly abort = (): void => this.end(this.signal?.reason);
  private ended: { readonly reason: unknown } | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly command: string,
    private readonly algorithms: readonly Algorithm[],
    private readonly announcer: Announcer,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.queue = openQueue(connection, command);
    this.results = resultsKey(command);
    signal?.addEventListener("abort", this.abort);
    this.polling = this.poll().catch((error) => this.end(connection.explain(error)));
  }

  run(algorithm: Algorithm, input: Input): Promise<Output> {
    if (this.ended) return Promise.reject(this.ended.reason);
    return new Promise((resolve, reject) => {
      this.waiting.push({ algorithm: this.algorithms.indexOf(algorithm), input, resolve, reject });
    });
  }

  close(): Promise<void> {
    this.end(new QueueError("The command has ended."));
    this.closing ??= tidy(async () => {
      await Promise.all([this.announcer.stop(), this.polling]);
      await removeQueue(this.connection, this.queue);
    });
    return this.closing;
  }

  private end(reason: unknown): void {
    this.ended ??= { reason };
    this.signal?.removeEventListener("abort", this.abort);
    for (const { reject } of [...this.waiting.splice(0), ...this.submitted.values()]) reject(this.ended.reason);
    this.submitted.clear();
  }

  private async poll(): Promise<void> {
    // An earlier attempt may have been killed as it removed the queue, which begins with a pause.
    await this.queue.resume();
    for (let auditAt = 0; !this.ended;) {
      await this.collect();
      if (performance.now() >= auditAt) {
        await this.audit();
        auditAt = performance.now() + AUDIT_MS;
      }
      const fresh = this.takeWaiting();
      const unfinished = await this.settleFinished(fresh);
      await this.add(unfinished);
      // Results from an earlier attempt are taken up at full speed.
      if (unfinished.length === fresh.length) await setTimeout(POLL_MS);
    }
  }

  /** Moves finished jobs from the queue to the results, which are far smaller. A failure is not kept. */
  private async collect(): Promise<void> {
    const { queue } = this;
    const [completed, failed] = await Promise.all([queue.getCompleted(), queue.getFailed()]);
    // The same command, given twice at once, may have removed a job between its listing and its reading.
    const outputs = completed.filter(Boolean).map(({ id = "", returnvalue }) => [id, returnvalue] as const);
    // This comes first, so that a malformed result is not kept.
    for (const [id, output] of outputs) this.settle(id, output);
    if (outputs.length > 0) {
      await this.connection.redis.hset(this.results, new Map(outputs));
      await keepAlive(this.connection, this.command);
    }
    const failures = failed.filter(Boolean).map(({ id = "", failedReason }) => [id, failedReason] as const);
    await Promise.all([...outputs, ...failures].map(([id]) => queue.remove(id)));
    for (const [id, reason] of failures) {
      const lost = "Every worker that took this job was lost, so it may need more memory than they have.";
      this.submitted.get(id)?.reject(new InputError(reason === STALLED ? lost : reason));
      this.submitted.delete(id);
    }
  }

  /** Adds the jobs again if the server has lost any, as one does that restarts without its data. */
  private async audit(): Promise<void> {
    await keepAlive(this.connection, this.command);
    const unfinished = await this.settleFinished([...this.submitted.keys()]);
    const held = await this.queue.getJobCountByTypes("waiting", "active", "completed", "failed");
    if (held < unfinished.length) await this.add(unfinished);
  }

  private takeWaiting(): string[] {
    const { waiting, submitted } = this;
    const { threads } = this.announcer.status;
    const ids: string[] = [];
    let bytes = [...submitted.values()].reduce((sum, { data }) => sum + data.input.length, 0);
    const hasRoom = (): boolean =>
      submitted.size <= threads ||
      (submitted.size < SUBMITTED.least + SUBMITTED.eachThread * threads && bytes < SUBMITTED.bytes);
    while (waiting.length > 0 && hasRoom()) {
      const [request] = waiting;
      const { algorithm, input } = request;
      const data = { algorithm, input: pack(input) };
      if (data.input.length > LARGEST_JOB_BYTES) throw new Error("a job with this network is too large for it");
      const id = digestOf([algorithm, input]);
      // An equal job waits its turn, and then finds the result.
      if (submitted.has(id)) break;
      waiting.shift();
      submitted.set(id, { ...request, data });
      bytes += data.input.length;
      ids.push(id);
    }
    return ids;
  }

  /** Gives the others. */
  private async settleFinished(ids: readonly string[]): Promise<string[]> {
    const outputs = ids.length > 0 ? await this.connection.redis.hmget(this.results, ...ids) : [];
    for (const [at, output] of outputs.entries()) if (output !== null) this.settle(ids[at], output);
    return ids.filter((_, at) => outputs[at] === null);
  }

  private settle(id: string, packed: string): void {
    const output = unpack<Output>(packed, "a job's result");
    this.submitted.get(id)?.resolve(output);
    this.submitted.delete(id);
  }

  private async add(ids: readonly string[]): Promise<void> {
    const jobs = ids.flatMap((jobId) => {
      const data = this.submitted.get(jobId)?.data;
      return data ? { name: "job", data, opts: { jobId, attempts: 3 } } : [];
    });
    if (jobs.length > 0) await this.queue.addBulk(jobs);
  }
}
