import type { MessagePort } from "node:worker_threads";
import type { Endpoint } from "comlink";

/** A port as comlink wants it. Listening with `on` spares every message an event object. */
export function endpointOf(port: MessagePort): Endpoint {
  return {
    postMessage: (message, transfers) => port.postMessage(message, (transfers ?? []) as MessagePort[]),
    addEventListener: (_type, listener) =>
      port.on("message", (data) => (listener as EventListener)({ data } as MessageEvent)),
    removeEventListener: () => port.removeAllListeners("message"),
  };
}
