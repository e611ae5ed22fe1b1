import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { type Endpoint, type Remote, wrap } from "comlink";
import { InputError, messageOf } from "../model/errors.js";
import { type NoticeMessage, WORKER_MARK, type WorkerApi } from "./protocol.js";

/** A worker thread, as the controller holds it. It keeps the program alive only while a call is under way. */
export class Thread {
  /** The URL and name of the algorithm that it has loaded. */
  loaded: string | undefined;
  /** Equal for threads whose ports were made together. */
  wiring: { readonly layout: string; readonly threads: readonly Thread[] } | undefined;
  onNotice: ((message: NoticeMessage) => void) | undefined;
  private readonly worker: Worker;
  private readonly control: MessagePort;
  private readonly remote: Remote<WorkerApi>;
  /** comlink's calls would hang for ever if the worker died. */
  private readonly rejections = new Set<(reason: unknown) => void>();
  private ended: { reason: unknown } | undefined;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.control = port1;
    this.worker = new Worker(new URL("./worker.js", import.meta.url), {
      workerData: { mark: WORKER_MARK, control: port2 },
      transferList: [port2],
      execArgv: [],
    });
    this.worker.on("error", (error) =>
      this.fail(new InputError(`A worker thread failed: ${messageOf(error)}.`, { cause: error })),
    );
    this.worker.on("exit", (status) => this.fail(new InputError(`A worker thread exited with status ${status}.`)));
    this.remote = wrap<WorkerApi>(port1 as unknown as Endpoint);
    port1.on("message", (message: Partial<NoticeMessage>) => {
      if (message.notices) this.onNotice?.(message as NoticeMessage);
    });
    this.worker.unref();
    port1.unref();
  }

  get usable(): boolean {
    return !this.ended;
  }

  ask<Result>(call: (remote: Remote<WorkerApi>) => Promise<Result>): Promise<Result> {
    if (this.ended) return Promise.reject(this.ended.reason);
    return new Promise((resolve, reject) => {
      this.rejections.add(reject);
      this.worker.ref();
      call(this.remote)
        // comlink keeps an error's name, but not its class.
        .then(resolve, (error) => reject(error?.name === "InputError" ? new InputError(error.message) : error))
        .finally(() => {
          this.rejections.delete(reject);
          if (this.rejections.size === 0 && !this.ended) this.worker.unref();
        });
    });
  }

  async terminate(reason: unknown): Promise<void> {
    this.fail(reason);
    this.control.close();
    await this.worker.terminate();
  }

  private fail(reason: unknown): void {
    this.ended ??= { reason };
    for (const reject of this.rejections) reject(this.ended.reason);
    this.rejections.clear();
  }
}
