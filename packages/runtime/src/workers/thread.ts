import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { type Remote, wrap } from "comlink";
import {
  type AlertMessage,
  type NoticeMessage,
  type OutputMessage,
  WORKER_MARK,
  type WorkerApi,
  type WorkerData,
} from "../engines/threads/protocol.js";
import { sharedHeartbeat } from "../kernel/heartbeat.js";
import { InputError, messageOf } from "../model/errors.js";
import { endpointOf } from "./endpoint.js";

/** A handler that is blocked outside JavaScript cannot be interrupted. */
const INTERRUPT_MS = 10_000;

/** A worker thread, as the controller holds it. It keeps the program alive only while a call is under way. */
export class Thread {
  /** Equal for threads whose ports were made together. */
  wiring: { readonly layout: string; readonly threads: readonly Thread[] } | undefined;
  onNotice: ((message: NoticeMessage) => void) | undefined;
  onAlert: (() => void) | undefined;
  readonly heartbeat: Int32Array = sharedHeartbeat();
  private readonly worker: Worker;
  private readonly control: MessagePort;
  private readonly remote: Remote<WorkerApi>;
  /** comlink's calls would hang for ever if the worker died. */
  private readonly calls = new Set<{ resolve(result: never): void; reject(reason: unknown): void }>();
  private spoilt = false;
  private ended: { reason: unknown } | undefined;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.control = port1;
    const unprinted = new Int32Array(new SharedArrayBuffer(4));
    this.worker = new Worker(new URL("./worker.js", import.meta.url), {
      workerData: { mark: WORKER_MARK, control: port2, unprinted, heartbeat: this.heartbeat } satisfies WorkerData,
      transferList: [port2],
      execArgv: [],
      // Left unread: the worker replaces its streams, and would fail on a late request for more of them.
      stdout: true,
      stderr: true,
    });
    this.worker.on("error", (error) =>
      this.fail(new InputError(`A worker thread failed: ${messageOf(error)}.`, { cause: error })),
    );
    this.worker.on("exit", (status) => this.fail(new InputError(`A worker thread exited with status ${status}.`)));
    this.remote = wrap<WorkerApi>(endpointOf(port1));
    port1.on("message", (message: Partial<NoticeMessage & OutputMessage & AlertMessage>) => {
      if (message.notices) this.onNotice?.(message as NoticeMessage);
      if (message.alert) this.onAlert?.();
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

  ask<Result>(call: (remote: Remote<WorkerApi>) => Promise<Result>): Promise<Result> {
    if (this.ended) return Promise.reject(this.ended.reason);
    return new Promise((resolve, reject) => {
      const pending = { resolve, reject };
      this.calls.add(pending);
      this.worker.ref();
      call(this.remote)
        // comlink keeps an error's name, but not its class.
        .then(resolve, (error) => reject(error?.name === "InputError" ? new InputError(error.message) : error))
        .finally(() => {
          this.calls.delete(pending);
          if (this.calls.size === 0 && !this.ended) this.worker.unref();
        });
    });
  }

  /** Stops what the worker is running, whose call is left waiting, and gives its stack. The worker takes no more runs. */
  async interrupt(): Promise<string> {
    this.spoilt = true;
    const { interrupt } = await import("./interrupt.js");
    return interrupt(this.worker.threadId, AbortSignal.timeout(INTERRUPT_MS));
  }

  /** Stops the handler that the worker is in. The call that ran it gives undefined. */
  async abandonHandler(cause: string): Promise<void> {
    const cutOff = [...this.calls];
    const stack = await this.interrupt();
    await this.ask((worker) => worker.abandon(cause, stack));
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
