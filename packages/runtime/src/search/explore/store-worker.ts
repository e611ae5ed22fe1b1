// The far side of a `StoreThread`.
import { workerData } from "node:worker_threads";
import { Store } from "./store.js";
import type { StoreReply, StoreRequest, StoreWorkerData } from "./store-thread.js";

const { port, replies }: StoreWorkerData = workerData;
let store: Store;

function reply(message: StoreReply, buffers: ArrayBufferLike[] = []): void {
  port.postMessage(message, buffers as ArrayBuffer[]);
  Atomics.add(replies, 0, 1);
  Atomics.notify(replies, 0);
}

port.on("message", (request: StoreRequest) => {
  try {
    if (request === "give back") {
      const { parts } = store;
      reply(
        { parts },
        [parts.slots, ...parts.rows.pages].map(({ buffer }) => buffer),
      );
    } else if ("hold" in request) store = Store.from(request.hold);
    else {
      store.addAll(request.add);
      reply({ bytes: store.bytes });
    }
  } catch (error) {
    reply({ error });
  }
});
reply({});
