import { InputError, messageOf } from "../model/errors.js";
import type { ProcessView } from "../model/step.js";
import { copyValue } from "../model/value.js";
import type { Host } from "./host.js";
import { ownState } from "./repair.js";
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
