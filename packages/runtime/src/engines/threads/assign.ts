import { type Remote, transfer } from "comlink";
import type { Network } from "../../model/network.js";
import type { Placement } from "../../wire/placement.js";
import type { AlgorithmModule } from "../../workers/module.js";
import { CORES, share, shareNetwork } from "../../workers/shared-memory.js";
import type { Thread } from "../../workers/thread.js";
import type { Job } from "../job.js";
import type { Assignment, RunService } from "./protocol.js";
import { wire } from "./wiring.js";

interface Assigned {
  readonly threads: readonly Thread[];
  readonly module: AlgorithmModule;
  readonly network: Network;
  readonly script: unknown;
  /** The rest of the job, as JSON. */
  readonly terms: string;
}

const lastAssigned = new WeakMap<Thread, Assigned>();

/** Tells each thread its part in a job, unless they did the same job last: telling costs more than a small run. */
export async function assign(
  threads: readonly Thread[],
  module: AlgorithmModule,
  job: Job,
  placement: Placement,
  simulated: boolean,
): Promise<void> {
  const { setup, replay } = job;
  const { network } = setup;
  const terms = JSON.stringify([
    { ...job, setup: { ...setup, network: 0 }, replay: replay && { ...replay, script: 0 } },
    simulated,
    threads.length,
  ]);
  const last = lastAssigned.get(threads[0]);
  const same =
    last?.module === module && last.network === network && last.script === replay?.script && last.terms === terms;
  if (same && threads.every((thread, index) => lastAssigned.get(thread) === last && last.threads[index] === thread))
    return;

  const shared: Job = {
    ...job,
    setup: { ...setup, network: shareNetwork(network) },
    replay: replay && {
      ...replay,
      script: { offsets: share(replay.script.offsets), bytes: share(replay.script.bytes) },
    },
  };
  const assigned = { threads, module, network, script: replay?.script, terms };
  const allPorts = wire(threads, network, placement);
  const spin = threads.length <= CORES;
  await Promise.all(
    threads.map((thread, index) => {
      const loaded = lastAssigned.get(thread)?.module;
      const isLoaded = loaded?.url === module.url && loaded.name === module.name;
      const ports = allPorts?.[index];
      const assignment: Assignment = {
        job: shared,
        placement,
        index,
        spin,
        simulated,
        ports,
        module: isLoaded ? undefined : module,
      };
      lastAssigned.set(thread, assigned);
      return thread.ask((worker: Remote<RunService>) =>
        worker.assign(transfer(assignment, [...(ports?.values() ?? [])] as unknown as Transferable[])),
      );
    }),
  );
}
