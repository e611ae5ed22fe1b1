import type { Message } from "../model/algorithm.js";
import type { Claim } from "../model/self.js";
import type { Host } from "./host.js";
import type { ProcessTable } from "./table.js";

/** All that a process's next steps depend on. Counters, such as its depth, are no part of it. */
export interface Snapshot {
  readonly status: number;
  readonly state: unknown;
  readonly postponed: readonly { readonly port: number; readonly message: Message }[];
  readonly alarms: readonly { readonly name: string; readonly due: number }[];
  readonly draws: number;
  readonly decision: unknown;
  readonly claims: readonly Claim[];
}

/** Shares the process's objects, so restore the process before it takes another step. */
export function snapshotOf(host: Host, process: number): Snapshot {
  return {
    status: host.status[process],
    state: host.states.get(process),
    postponed: Array.from(host.postponed.of(process), ({ port, message }) => ({ port, message })),
    alarms: host.alarms.of(process).map(({ name, due }) => ({ name, due })),
    draws: host.draws.get(process) ?? 0,
    decision: host.outputs.decisionOf(process),
    claims: host.outputs.claims.get(process) ?? [],
  };
}

export function restore(host: Host, table: ProcessTable, process: number, snapshot: Snapshot): void {
  const { outputs, alarms } = host;
  // Unlike `copyValue`, this keeps two references to one object as such.
  const { state, postponed } = structuredClone({ state: snapshot.state, postponed: snapshot.postponed });
  host.postponed.clear(process);
  host.status[process] = snapshot.status;
  host.states.set(process, state);
  host.draws.set(process, snapshot.draws);
  for (const { port, message } of postponed) host.postponed.add(process, port, message);
  alarms.cancel(process);
  for (const { name, due } of snapshot.alarms) alarms.set(process, name, due);
  alarms.fresh.length = 0;
  table.decisions[process] = 0;
  if (snapshot.decision !== undefined) outputs.decide(process, snapshot.decision);
  outputs.claims.set(process, [...snapshot.claims]);
}
