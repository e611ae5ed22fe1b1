import { MessageChannel, type MessagePort } from "node:worker_threads";
import type { Network } from "../../model/network.js";
import { neighbouringBlocks, type Placement } from "../../wire/placement.js";
import type { Thread } from "../../workers/thread.js";

/** A `MessageChannel` for each pair of neighbouring blocks, by thread. Undefined if the threads already have them. */
export function wire(
  threads: readonly Thread[],
  network: Network,
  placement: Placement,
): Map<number, MessagePort>[] | undefined {
  const pairs = neighbouringBlocks(network, placement);
  const layout = pairs.join(" ");
  const last = threads[0].wiring;
  const same = last?.layout === layout && last.threads.length === threads.length;
  if (same && threads.every((thread, index) => thread.wiring === last && last.threads[index] === thread))
    return undefined;
  const ports = threads.map(() => new Map<number, MessagePort>());
  for (const [one, other] of pairs) {
    const { port1, port2 } = new MessageChannel();
    ports[one].set(other, port1);
    ports[other].set(one, port2);
  }
  const wiring = { layout, threads };
  for (const thread of threads) thread.wiring = wiring;
  return ports;
}
