// `terminate()` would take a worker's counts and recording with it. The inspector unwinds its stack and leaves it alive.
import { Session } from "node:inspector";
import { isMainThread } from "node:worker_threads";

const [READ_STACK, UNWIND] = [1, 2];

/** Stops the JavaScript that a worker is running. Gives the stack at that moment, once the worker is idle again. */
export function interrupt(threadId: number, signal: AbortSignal): Promise<string> {
  const session = new Session();
  if (isMainThread) session.connect();
  else session.connectToMainThread();
  return new Promise<string>((resolve, reject) => {
    let stack = "";
    const send = (sessionId: string, request: object): void =>
      session.post("NodeWorker.sendMessageToWorker", { sessionId, message: JSON.stringify(request) });
    session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
      if (!workerInfo.title.startsWith(`[worker ${threadId}]`)) return;
      send(sessionId, { id: READ_STACK, method: "Runtime.evaluate", params: { expression: "new Error().stack" } });
    });
    session.on("NodeWorker.receivedMessageFromWorker", ({ params: { sessionId, message } }) => {
      const { id, result } = JSON.parse(message);
      if (id === UNWIND) resolve(stack);
      if (id !== READ_STACK) return;
      stack = result?.result?.value ?? "";
      send(sessionId, { id: UNWIND, method: "Runtime.terminateExecution" });
    });
    signal.addEventListener("abort", () => reject(signal.reason));
    session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
  }).finally(() => session.disconnect());
}
