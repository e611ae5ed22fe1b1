// Copies of what a process holds, for properties and for people. No process is ever restored from one.
import { InputError, messageOf } from "../model/errors.js";
import { LIMITS } from "../model/limits.js";
import type { Claim } from "../model/self.js";
import type { ProcessView } from "../model/step.js";
import { copyValue } from "../model/value.js";
import type { Host } from "./host.js";
import { RunningProcess } from "./self.js";
import { Status } from "./table.js";

/** A state as plain data, or why it has no such copy. */
export interface StateCopy {
  readonly state?: unknown;
  readonly unreadable?: string;
}

/** What properties can read of a process at one moment. */
export interface Snapshot extends StateCopy {
  readonly status: number;
  readonly decision: unknown;
  /** Its claims are the first `claimCount` of these, since the list may go on growing. */
  readonly claims: readonly Claim[];
  readonly claimCount: number;
}

/** Counts the values that have been copied, so that callers can bound their work. */
export const copied = { values: 0 };

export function snapshotOf(host: Host, process: number, copy: StateCopy = copyState(host, process)): Snapshot {
  const claims = host.outputs.claimsOf(process);
  const decision = host.outputs.decisionOf(process);
  const { state, unreadable } = copy;
  return { status: host.status[process], decision, claims, claimCount: claims.length, state, unreadable };
}

export function copyState(host: Host, process: number): StateCopy {
  try {
    return { state: asData(host.stateOf(process), 0) };
  } catch (error) {
    return { unreadable: `The state of process ${host.network.name(process)} cannot be read: ${messageOf(error)}.` };
  }
}

export function stateIn({ state, unreadable }: StateCopy): unknown {
  if (unreadable) throw new InputError(unreadable);
  return state;
}

/** An instance of a class gives its fields and the values of its getters, which is all that can pass between threads. */
function asData(value: unknown, level: number): unknown {
  copied.values++;
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof RunningProcess) return undefined;
  if (level > LIMITS.nesting) throw new TypeError(`it contains itself or nests over ${LIMITS.nesting} deep`);
  const copy = (item: unknown): unknown => asData(item, level + 1);
  if (Array.isArray(value)) return value.map(copy);
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [copy(key), copy(item)]));
  if (value instanceof Set) return new Set(Array.from(value, copy));
  if (ArrayBuffer.isView(value) || value instanceof Date) {
    copied.values += (value as Uint8Array).length >> 4;
    return structuredClone(value);
  }
  const fields: Record<string, unknown> = { ...value };
  for (let type = Object.getPrototypeOf(value); type && type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(type))) {
      if (get) fields[key] = Reflect.get(value, key);
    }
  }
  for (const key in fields) fields[key] = copy(fields[key]);
  return fields;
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
    state: stateIn(copyState(host, process)),
    decision: copyValue(host.outputs.decisionOf(process)),
    claims: copyValue(host.outputs.claimsOf(process)),
    postponed: Array.from(host.postponed.of(process), ({ port, message }) => ({ port, message: copyValue(message) })),
    alarms: host.alarms.of(process).map(({ name, due }) => ({ name, due })),
  };
}
