// Half of a large search's time goes to looking states up. So a second thread holds the store, and looks up one batch
// while the search makes the next. It runs no user's code, and its answers are those that the search would have had.
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { allocateShared } from "../../workers/shared-memory.js";
import { type LookUps, Store, type StoreParts } from "./store.js";

export interface StoreWorkerData {
  readonly port: MessagePort;
  /** Counts the thread's replies, of which the first says that it has started. */
  readonly replies: Int32Array;
}

export type StoreRequest = { readonly hold: StoreParts } | { readonly add: LookUps } | "give back";
export type StoreReply = { readonly bytes?: number; readonly parts?: StoreParts; readonly error?: unknown };

export class StoreThread {
  private readonly port: MessagePort;
  private readonly replies = new Int32Array(allocateShared(4));
  private taken = 0;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    const workerData: StoreWorkerData = { port: port2, replies: this.replies };
    const url = new URL("./store-worker.js", import.meta.url);
    // A thread that fails to start is never ready, and the search goes on alone.
    new Worker(url, { workerData, transferList: [port2], execArgv: [] }).on("error", () => undefined).unref();
  }

  get isReady(): boolean {
    return Atomics.load(this.replies, 0) > 0;
  }

  hold(store: Store): void {
    this.reply();
    this.ask({ hold: store.parts });
  }

  add(lookUps: LookUps): void {
    this.ask({ add: lookUps });
  }

  /** Waits for the oldest batch, and gives the bytes that the store took after it. */
  added(): number {
    return this.reply().bytes as number;
  }

  giveBack(): Store {
    this.ask("give back");
    for (;;) {
      const { parts } = this.reply();
      if (parts) return Store.from(parts);
    }
  }

  close(): void {
    this.port.close();
  }

  private ask(request: StoreRequest): void {
    this.port.postMessage(request);
  }

  private reply(): StoreReply {
    while (Atomics.load(this.replies, 0) === this.taken) Atomics.wait(this.replies, 0, this.taken);
    this.taken++;
    const reply: StoreReply = receiveMessageOnPort(this.port)?.message;
    if (reply.error) throw reply.error;
    return reply;
  }
}
