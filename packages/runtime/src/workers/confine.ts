// What a worker does about handlers that reach outside the model.
import { Writable } from "node:stream";
import type { MessagePort } from "node:worker_threads";

/** Sends what this thread prints to `write` at once. A worker's own streams wait for its event loop, which a run blocks. */
export function redirectOutput(write: (text: string) => void): void {
  const stream = new Writable({
    write(chunk, _encoding, done) {
      write(String(chunk));
      done();
    },
  });
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { value: stream });
}

/** For a submission, whose output nobody reads: a line for each message could use up its time. */
export function silenceConsole(): void {
  for (const name of ["log", "info", "debug", "warn", "error", "dir", "table"] as const) console[name] = () => {};
}

/** Rejects once the thread has nothing to wait for but its `port` and this promise, which then cannot settle. */
export function unlessStalled(loading: Promise<unknown>, port: MessagePort): Promise<unknown> {
  port.unref();
  return new Promise((resolve, reject) => {
    const stalled = (): void => reject(new Error("a top-level await in it never ends"));
    process.once("beforeExit", stalled);
    loading.then(resolve, reject).finally(() => process.off("beforeExit", stalled));
  }).finally(() => port.ref());
}
