// The inspector reaches a worker in mid-step. `terminate()` would take its counts and its recording with it.
import { Session } from "node:inspector";
import { isMainThread } from "node:worker_threads";

/** A handler that is blocked outside JavaScript cannot be interrupted. */
const ANSWER_MS = 10_000;
const [EVALUATE, UNWIND] = [1, 2];

/** Evaluates `expression` in the midst of what a worker is running. With `unwind`, that is then stopped. */
export function evaluateIn<Value>(threadId: number, expression: string, unwind = false): Promise<Value | undefined> {
  const session = new Session();
  return new Promise<Value | undefined>((resolve, reject) => {
    let value: Value | undefined;
    const send = (sessionId: string, request: object): void =>
      session.post("NodeWorker.sendMessageToWorker", { sessionId, message: JSON.stringify(request) });
    session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
      if (!workerInfo.title.startsWith(`[worker ${threadId}]`)) return;
      send(sessionId, { id: EVALUATE, method: "Runtime.evaluate", params: { expression, returnByValue: true } });
    });
    session.on("NodeWorker.receivedMessageFromWorker", ({ params: { sessionId, message } }) => {
      const { id, result } = JSON.parse(message);
      if (id === EVALUATE) value = result?.result?.value;
      if (id === (unwind ? UNWIND : EVALUATE)) resolve(value);
      else if (id === EVALUATE) send(sessionId, { id: UNWIND, method: "Runtime.terminateExecution" });
    });
    setTimeout(() => reject(new Error("The thread does not answer.")), ANSWER_MS).unref();
    session[isMainThread ? "connect" : "connectToMainThread"]();
    session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
  }).finally(() => session.disconnect());
}
