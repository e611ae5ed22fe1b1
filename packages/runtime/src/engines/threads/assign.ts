import { MessageChannel, type MessagePort } from "node:worker_threads";
import { type Remote, transfer } from "comlink";
import { neighbouringBlocks } from "../../wire/placement.js";
import { share, shareNetwork } from "../../workers/shared-memory.js";
import type { Thread } from "../../workers/thread.js";
import type { Assignment, RunService } from "./protocol.js";

/** Tells each thread its part in a job. */
export async function assign(threads: readonly Thread[], common: Omit<Assignment, "index" | "ports">): Promise<void> {
  const { setup, replay } = common.job;
  const script = replay && { offsets: share(replay.script.offsets), bytes: share(replay.script.bytes) };
  const network = shareNetwork(setup.network);
  const job = { ...common.job, setup: { ...setup, network }, replay: replay && script && { ...replay, script } };
  const allPorts = connect(threads, neighbouringBlocks(setup.network, common.placement));
  const tell = (thread: Thread, index: number): Promise<void> => {
    const ports = allPorts?.[index];
    const assignment = transfer({ ...common, job, index, ports }, [...(ports?.values() ?? [])] as never[]);
    return thread.ask((worker: Remote<RunService>) => worker.assign(assignment));
  };
  await Promise.all(threads.map(tell));
}

/** Equal for threads whose ports were made together. */
const wirings = new WeakMap<Thread, { readonly layout: string; readonly threads: readonly Thread[] }>();

/** A `MessageChannel` for each pair of blocks, by thread. Undefined if the threads already have them. */
function connect(threads: readonly Thread[], pairs: [number, number][]): Map<number, MessagePort>[] | undefined {
  const wiring = { layout: `${threads.length}: ${pairs.join(" ")}`, threads };
  const last = wirings.get(threads[0]);
  const isInPlace = (thread: Thread, index: number): boolean =>
    wirings.get(thread) === last && last?.threads[index] === thread;
  if (last?.layout === wiring.layout && threads.every(isInPlace)) return undefined;
  const ports = threads.map(() => new Map<number, MessagePort>());
  for (const [one, other] of pairs) {
    const { port1, port2 } = new MessageChannel();
    ports[one].set(other, port1);
    ports[other].set(one, port2);
  }
  for (const thread of threads) wirings.set(thread, wiring);
  return ports;
}
