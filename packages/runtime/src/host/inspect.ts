import { InputError, messageOf } from "../model/errors.js";
import { ownState } from "../model/repair.js";
import type { ProcessView } from "../model/step.js";
import { copyValue } from "../model/value.js";
import type { Host } from "./host.js";
import { Status } from "./table.js";

export function copyState(host: Host, process: number): unknown {
  try {
    return copyValue(ownState(host.algorithm, host.stateOf(process)));
  } catch (error) {
    throw new InputError(`The state of process ${host.network.name(process)} cannot be read: ${messageOf(error)}.`);
  }
}

export function inspect(host: Host, process: number): ProcessView {
  const status = host.status[process];
  return {
    status:
      status & Status.crashed
        ? "crashed"
        : status & Status.halted
          ? "halted"
          : status & Status.awake
            ? "running"
            : "asleep",
    state: copyState(host, process),
    decision: copyValue(host.outputs.decisionOf(process)),
    claims: copyValue(host.outputs.claims.get(process) ?? []),
    postponed: Array.from(host.postponed.of(process), ({ port, message }) => ({ port, message: copyValue(message) })),
    alarms: host.alarms.of(process).map(({ name, due }) => ({ name, due })),
  };
}

/** Fails the process that holds the most, by a rough count, or the last to run where states are not the cause. */
export function blameMemory(host: Host): void {
  let most = LARGE_STATE;
  for (const [process, state] of host.states.entries()) {
    const size = roughSize(state, 3);
    if (size > most) [most, host.process] = [size, process];
  }
  host.abandon("the memory in use kept growing, and passed its limit; --max-memory raises it", "");
}

const LARGE_STATE = 100;

/** Lengths added up, through objects but not through collections. */
function roughSize(value: unknown, levels: number): number {
  if (typeof value === "string" || Array.isArray(value) || value instanceof Uint8Array) return value.length;
  if (value instanceof Map || value instanceof Set) return value.size;
  if (typeof value !== "object" || value === null || levels === 0) return 1;
  return Object.values(value).reduce((size: number, field) => size + roughSize(field, levels - 1), 0);
}
