import type { Piscina } from "piscina";
import { resolveLimits } from "../engine/limits.js";
import { Pulse } from "../host/pulse.js";
import type { Source } from "../load/source.js";
import type { Algorithm } from "../model/algorithm.js";
import { InputError } from "../model/errors.js";
import type { Network } from "../model/network.js";
import { interrupt } from "../threads/interrupt.js";
import { revived, sendable } from "../threads/sharing.js";
import { type Runaway, Watchdog } from "../threads/watchdog.js";
import { type Batch, type Findings, NOTHING_FOUND } from "./batch.js";
import type { Errand, Notice, Reply } from "./check-worker.js";
import type { HandlerLimits } from "./options.js";
import { NO_ID, Seat } from "./seat.js";
import type { ShrinkErrand } from "./shrink/errand.js";
import type { Trial } from "./trial.js";

export interface CrewOptions extends HandlerLimits {
  readonly network: Network;
  readonly threads: number;
  readonly signal?: AbortSignal | undefined;
}

const STACK_MS = 1000;
/** A search keeps the steps of a run, so by default it may take more than a run alone. */
const KEPT_STEPS_BYTES = 2 ** 29;

/** A pool of threads that search or shrink, under a watchdog. A runaway ends all its work. */
export class Crew {
  /** What had to be stopped and why, in a sentence. */
  runaway: string | undefined;
  private readonly counts = { states: cell(), seats: cell() };
  private readonly seats: SharedArrayBuffer;
  private readonly watchdog: Watchdog;
  private readonly abort = (): void => void this.close();
  private readonly memoryBytes: number;
  private closing: Promise<void> | undefined;

  static async start(algorithm: Algorithm, source: Source, options: CrewOptions): Promise<Crew> {
    const { Piscina } = await import("piscina");
    const limits = resolveLimits(algorithm, options.network, options);
    const filename = new URL("./check-worker.js", import.meta.url).href;
    const pool = new Piscina({
      filename,
      minThreads: 1,
      maxThreads: options.threads,
      idleTimeout: Infinity,
      execArgv: [],
    });
    return new Crew(pool, source, limits, options);
  }

  private constructor(
    private readonly pool: Piscina<Errand, Reply>,
    private readonly source: Source,
    limits: ReturnType<typeof resolveLimits>,
    private readonly options: CrewOptions,
  ) {
    this.memoryBytes = limits.memoryBytes + (options.maxMemory === undefined ? KEPT_STEPS_BYTES : 0);
    this.seats = new SharedArrayBuffer(options.threads * Seat.BYTES);
    const seats = Array.from({ length: options.threads }, (_, index) => new Seat(this.seats, index));
    const pulses = seats.map(({ pulse }) => pulse.fill(Pulse.idle));
    this.watchdog = new Watchdog(pulses, limits, (runaway) => void this.stop(seats[runaway.thread], runaway));
    pool.on("message", (notice: Notice) => ("text" in notice ? process.stderr.write(notice.text) : this.stopFull()));
    pool.on("error", (error) => {
      // A reply that crosses the end of its thread comes as an error.
      if (!this.closing) throw error;
    });
    options.signal?.addEventListener("abort", this.abort);
  }

  /** Found so far, roughly. */
  get states(): number {
    return Atomics.load(this.counts.states, 0);
  }

  async search(batch: Batch): Promise<Findings> {
    const scope = { ...batch.scope, model: sendable(batch.scope.model) };
    const findings = (await this.run({ ...batch, scope })) as Findings | undefined;
    return findings ?? { ...NOTHING_FOUND, stopped: "handler", runaway: this.runaway };
  }

  async shrink(errand: ShrinkErrand): Promise<Trial | undefined> {
    const trial = (await this.run({ ...errand, setup: sendable(errand.setup) })) as Trial | undefined;
    return trial && { ...trial, setup: revived(trial.setup) };
  }

  close(): Promise<void> {
    this.watchdog.stop();
    this.options.signal?.removeEventListener("abort", this.abort);
    this.closing ??= this.pool.destroy();
    return this.closing;
  }

  private async run(work: Errand["work"]): Promise<Findings | Trial | undefined> {
    const { counts, seats, memoryBytes, source, options } = this;
    options.signal?.throwIfAborted();
    if (this.closing) return undefined;
    const reply = await this.pool
      .run({ module: source.module, work, counts, seats, memoryBytes })
      .catch((error): Reply => {
        options.signal?.throwIfAborted();
        if (error?.code === "ERR_WORKER_OUT_OF_MEMORY") this.stopFull();
        if (this.runaway === undefined) throw error;
        return { found: undefined };
      });
    if ("refusal" in reply) throw new InputError(reply.refusal);
    return reply.found;
  }

  private stopFull(): void {
    this.runaway ??= "A run reached the limit on memory, which may grow without end; --max-memory raises the limit.";
    void this.close();
  }

  private async stop({ id, threadId }: Seat, { cause }: Runaway): Promise<void> {
    const who = whoHas(id, this.options.network);
    const stack = await interrupt(threadId, AbortSignal.timeout(STACK_MS)).catch(() => "");
    const where = this.source.locate?.(stack);
    this.runaway ??= `${who} was stopped: ${cause}${where ? ` (${where})` : ""}.`;
    await this.close();
  }
}

function whoHas(id: number, network: Network): string {
  if (id === NO_ID.property) return "A property";
  if (id === NO_ID.anonymous) return "An anonymous process";
  return `Process ${network.ids.includes(id) ? network.name(network.ids.indexOf(id)) : id}`;
}

function cell(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4));
}
