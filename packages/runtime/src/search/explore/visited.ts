import { type LookUps, Store } from "./store.js";
import { StoreThread } from "./store-thread.js";

/** With fewer states than this, a search would be over before another thread had started. */
const THREAD_FROM = 50_000;

/** The states that a search has found. Batches are answered in order, on a second thread once there are many states. */
export class Visited {
  /** As of the last answer, so that it does not depend on which thread gave it. */
  bytes = 0;
  private here: Store | undefined;
  private thread: StoreThread | undefined = undefined;
  /** For each batch whose answer has not been taken: the store's bytes after it, unless the thread has it. */
  private readonly asked: (number | undefined)[] = [];

  constructor(
    width: number,
    private mayUseThread: boolean,
  ) {
    this.here = new Store(width);
  }

  get store(): Store {
    this.close();
    return this.here as Store;
  }

  /** Brings the states back to this thread, for good. */
  close(): void {
    const { thread } = this;
    [this.thread, this.mayUseThread] = [undefined, false];
    try {
      this.here ??= thread?.giveBack();
    } finally {
      thread?.close();
    }
  }

  ask(lookUps: LookUps): void {
    const { here } = this;
    if (here && this.mayUseThread && here.size >= THREAD_FROM) {
      this.thread ??= new StoreThread();
      if (this.thread.isReady) {
        this.thread.hold(here);
        this.here = undefined;
      }
    }
    if (this.here) this.here.addAll(lookUps);
    else this.thread?.add(lookUps);
    this.asked.push(this.here?.bytes);
  }

  /** Returns once the oldest batch has its answers. */
  awaitAnswers(): void {
    this.bytes = this.asked.shift() ?? (this.thread as StoreThread).added();
  }
}
