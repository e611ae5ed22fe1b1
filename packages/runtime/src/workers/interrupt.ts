// The inspector reaches a worker in mid-step. `terminate()` would take its counts and its recording with it.
import { Session } from "node:inspector";
import { isMainThread } from "node:worker_threads";

/** A handler that is blocked outside JavaScript cannot be interrupted. */
const ANSWER_MS = 10_000;
const [EVALUATE, UNWIND] = [1, 2];

/** Stops what a worker is running, and gives its stack. */
export async function interrupt(threadId: number): Promise<string> {
  const session = new Session();
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  let stack = "";
  const send = (sessionId: string, request: object): void =>
    session.post("NodeWorker.sendMessageToWorker", { sessionId, message: JSON.stringify(request) });
  session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
    if (!workerInfo.title.startsWith(`[worker ${threadId}]`)) return;
    send(sessionId, { id: EVALUATE, method: "Runtime.evaluate", params: { expression: "new Error().stack" } });
  });
  session.on("NodeWorker.receivedMessageFromWorker", ({ params: { sessionId, message } }) => {
    const { id, result } = JSON.parse(message);
    if (id === UNWIND) resolve(stack);
    if (id !== EVALUATE) return;
    stack = result?.result?.value ?? "";
    send(sessionId, { id: UNWIND, method: "Runtime.terminateExecution" });
  });
  session[isMainThread ? "connect" : "connectToMainThread"]();
  session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
  setTimeout(() => reject(new Error("The thread does not answer.")), ANSWER_MS).unref();
  return promise.finally(() => session.disconnect());
}
