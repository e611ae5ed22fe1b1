// Copies of what a process holds, for properties and for people. No process is ever restored from one.
import type { Claim, ProcessView } from "../model/index.js";
import { copyValue, demand, InputError, isPlainObject, messageOf } from "../model/index.js";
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

export function snapshotOf(host: Host, process: number, copy: StateCopy = copyState(host, process)): Snapshot {
  const claims = host.outputs.claimsOf(process);
  const decision = host.outputs.decisionOf(process);
  const { state, unreadable } = copy;
  return { status: host.status[process], decision, claims, claimCount: claims.length, state, unreadable };
}

export function copyState(host: Host, process: number): StateCopy {
  try {
    return { state: copyValue(host.stateOf(process), fieldsOf) };
  } catch (error) {
    return { unreadable: `The state of process ${host.network.name(process)} cannot be read: ${messageOf(error)}.` };
  }
}

export const claimsIn = ({ claims, claimCount }: Snapshot): Claim[] => claims.slice(0, claimCount);

/** For a property to read. With `onRead` the copy is needed again, so each key is copied anew: a property may sort it. */
export function stateIn({ state, unreadable }: StateCopy, onRead?: (key: string) => void): unknown {
  if (unreadable) throw new InputError(unreadable);
  if (!onRead && !holdsUncopied(state)) return state;
  if (!hasKeys(state)) return readable(state, "state");
  const [given, copies] = [{}, new Map<string, unknown>()];
  for (const key in state) {
    const get = (): unknown => {
      onRead?.(key);
      if (typeof state[key] !== "object") return state[key];
      if (!copies.has(key)) copies.set(key, readable(state[key], `state.${key}`));
      return copies.get(key);
    };
    Object.defineProperty(given, key, { get, enumerable: true });
  }
  return given;
}

export function hasKeys(state: unknown): state is Record<string, unknown> {
  return typeof state === "object" && state !== null && isPlainObject(state);
}

/** The key of what stands for a symbol or a function. Left out in silence, it would make every comparison false. */
const UNCOPIED = "#uncopied";

function holdsUncopied(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const parts = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  return UNCOPIED in value || parts.some(holdsUncopied);
}

function readable(value: unknown, name: string): unknown {
  demand(!holdsUncopied(value), `${name} holds a symbol, a function or a getter that throws, so it cannot be read.`);
  return copyValue(value);
}

/** An instance of a class gives its fields and the values of its getters, which is all that can pass between threads. */
function fieldsOf(value: unknown): unknown {
  if (typeof value !== "object") return { [UNCOPIED]: typeof value === "symbol" ? value.toString() : "function" };
  if (value instanceof RunningProcess) return undefined;
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (value instanceof Date) return value.getTime();
  const fields: Record<string, unknown> = {};
  for (let type = value; type && type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(type)))
      if (type === value || typeof field.value !== "function") fields[key] = fieldOf(value as object, key);
  }
  return fields;
}

function fieldOf(value: object, key: string): unknown {
  try {
    return Reflect.get(value, key);
  } catch (error) {
    return { [UNCOPIED]: messageOf(error) };
  }
}

export function inspect(host: Host, process: number): ProcessView {
  const bits = host.status[process];
  const { state, unreadable } = copyState(host, process);
  const living = bits & Status.halted ? "halted" : bits & Status.awake ? "running" : "asleep";
  return {
    status: bits & Status.crashed ? "crashed" : living,
    state: unreadable ?? state,
    decision: copyValue(host.outputs.decisionOf(process)),
    claims: copyValue(host.outputs.claimsOf(process)),
    postponed: Array.from(host.postponed.of(process), ({ port, message }) => ({ port, message: copyValue(message) })),
    alarms: host.alarms.of(process).map(({ name, due }) => ({ name, due })),
  };
}
