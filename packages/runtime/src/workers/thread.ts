import type { HeapInfo } from "node:v8";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { type Remote, wrap } from "comlink";
import { sharedHeartbeat } from "../kernel/index.js";
import { demand, InputError, messageOf, RunawayError } from "../model/index.js";
import { endpointOf } from "./endpoint.js";
import { interrupt } from "./interrupt.js";

export const WORKER_MARK = "ringleader worker";

export interface WorkerData {
  readonly mark: typeof WORKER_MARK;
  readonly control: MessagePort;
  /** Counts the pieces of output that the controller has yet to print. */
  readonly unprinted: Int32Array;
  readonly heartbeat: Int32Array;
}

/** A worker thread, as the controller holds it. It keeps the program alive only while a call is under way. */
export class Thread {
  /** Is given what the worker tells in mid-run. */
  onNotice: ((message: never) => void) | undefined;
  readonly heartbeat: Int32Array = sharedHeartbeat();
  private readonly worker: Worker;
  private readonly control: MessagePort;
  private readonly remote: Remote<object>;
  /** comlink's calls would hang for ever if the worker died. */
  private readonly calls = new Set<{ resolve(result: never): void; reject(reason: unknown): void }>();
  private spoilt = false;
  private ended: { reason: unknown } | undefined;

  constructor() {
    demand(process.permission?.has("worker") !== false, "Node's permission model forbids threads: add --allow-worker.");
    const { port1, port2 } = new MessageChannel();
    this.control = port1;
    const unprinted = new Int32Array(new SharedArrayBuffer(4));
    this.worker = new Worker(new URL("./worker-start.cjs", import.meta.url), {
      workerData: { mark: WORKER_MARK, control: port2, unprinted, heartbeat: this.heartbeat } satisfies WorkerData,
      transferList: [port2],
      execArgv: [],
      trackUnmanagedFds: false,
      // Left unread: the worker replaces its streams, and would fail on a late request for more of them.
      stdout: true,
      stderr: true,
    });
    this.worker.on("error", (cause: NodeJS.ErrnoException) => {
      const Failure = cause?.code === "ERR_WORKER_OUT_OF_MEMORY" ? RunawayError : InputError;
      this.fail(new Failure(`A worker thread failed: ${messageOf(cause)}.`, { cause }));
    });
    this.worker.on("exit", (status) => this.fail(new InputError(`A worker thread exited with status ${status}.`)));
    this.remote = wrap<object>(endpointOf(port1));
    port1.on("message", (message: { notices?: unknown; output?: string }) => {
      if (message.notices) this.onNotice?.(message as never);
      if (message.output === undefined) return;
      // Standard output belongs to the program, which may be printing JSON.
      process.stderr.write(message.output);
      Atomics.sub(unprinted, 0, 1);
      Atomics.notify(unprinted, 0);
    });
    this.worker.unref();
    port1.unref();
  }

  get usable(): boolean {
    return !this.ended && !this.spoilt;
  }

  /** Calls one of the services that `worker.ts` offers. */
  ask<Service, Result>(call: (remote: Remote<Service>) => Promise<Result>): Promise<Result> {
    if (this.ended) return Promise.reject(this.ended.reason);
    return new Promise((resolve, reject) => {
      const pending = { resolve, reject };
      this.calls.add(pending);
      this.worker.ref();
      call(this.remote as Remote<Service>)
        // comlink keeps an error's name, but not its class.
        .then(resolve, (error) => reject(error?.name === "InputError" ? new InputError(error.message) : error))
        .finally(() => {
          this.calls.delete(pending);
          if (this.calls.size === 0 && !this.ended) this.worker.unref();
        });
    });
  }

  /** It answers even in mid-step. */
  heapStatistics(): Promise<HeapInfo> {
    return this.worker.getHeapStatistics();
  }

  /** Stops what the worker is running, whose call is left waiting, and gives its stack. The worker takes no more runs. */
  async interrupt(): Promise<string> {
    this.spoilt = true;
    return interrupt(this.worker.threadId);
  }

  /** Stops the code that the worker is in, and has `tidy` deal with that. The call that ran it gives undefined. */
  async abandon(tidy: (stack: string) => Promise<unknown>): Promise<void> {
    const cutOff = [...this.calls];
    await tidy(await this.interrupt());
    for (const { resolve } of cutOff) resolve(undefined as never);
  }

  async terminate(reason: unknown): Promise<void> {
    this.fail(reason);
    this.control.close();
    // comlink holds the port until its proxy is collected, and the port's listeners would hold that proxy for good.
    this.control.removeAllListeners();
    await this.worker.terminate();
  }

  private fail(reason: unknown): void {
    this.ended ??= { reason };
    for (const { reject } of this.calls) reject(this.ended.reason);
    this.calls.clear();
  }
}
