// Copies of what a process holds, for properties and for people. No process is ever restored from one.
import type { Claim, Message, ProcessView } from "../model/index.js";
import { copyValue, entryOf, InputError, isPlainObject, messageOf, withoutNotes } from "../model/index.js";
import type { Host } from "./host.js";
import { RunningProcess } from "./self.js";
import { Status } from "./table.js";

/** A state as plain data, or why it has no such copy. */
export interface StateCopy {
  readonly state?: unknown;
  readonly unreadable?: string;
  /** The messages that the process has put aside, if any. */
  readonly postponed?: readonly Arriving[] | undefined;
}

/** A message as the process that it is for knows it. */
export interface Arriving {
  readonly port: number;
  readonly message: Message;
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
  const { state, unreadable, postponed } = copy;
  return { status: host.status[process], decision, claims, claimCount: claims.length, state, unreadable, postponed };
}

export function copyState(host: Host, process: number): StateCopy {
  try {
    const state = copyValue(host.stateOf(process), fieldsOf);
    const early = host.status[process] & Status.halted ? undefined : host.repair?.earlyAt(process);
    if ((host.status[process] & Status.postponing) === 0 && !early?.length) return { state };
    return { state, postponed: copyValue([...host.postponed.of(process), ...(early ?? [])], fieldsOf) };
  } catch (error) {
    return { unreadable: `The state of process ${host.network.name(process)} cannot be read: ${messageOf(error)}.` };
  }
}

export const claimsIn = ({ claims, claimCount }: Snapshot): Claim[] => claims.slice(0, claimCount);

/** A copy of its own for a property, which may sort it, say. With `onRead`, each key is copied when it is first read. */
export function stateIn({ state, unreadable }: StateCopy, onRead?: (key: string) => void): unknown {
  if (unreadable) throw new InputError(unreadable);
  if (!onRead || !hasKeys(state) || isUncopied(state)) return readable(state, "state");
  const [given, copies] = [{}, new Map<string, unknown>()];
  for (const key in state) {
    const get = (): unknown => {
      onRead(key);
      return typeof state[key] === "object" ? entryOf(copies, key, () => readable(state[key], key)) : state[key];
    };
    Object.defineProperty(given, key, { get, enumerable: !isUncopied(state[key]) });
  }
  return given;
}

export function hasKeys(state: unknown): state is Record<string, unknown> {
  return typeof state === "object" && state !== null && isPlainObject(state);
}

/** The key of what stands for a value with no copy. Left out in silence, it would make every comparison false. */
const UNCOPIED = "#uncopied";
const NO_COPY =
  "holds a symbol, a function or a constant object, which cannot be copied for a property to read: use a string instead";
const isUncopied = (value: unknown): value is Record<string, string> => hasKeys(value) && UNCOPIED in value;

const holdsUncopied = (value: unknown): boolean =>
  (value instanceof Map || value instanceof Set) && [...value].flat().some(isUncopied);

/** A copy in which reading such a value throws. */
function readable(value: unknown, name: string | number): unknown {
  if (isUncopied(value)) throw new InputError(`${JSON.stringify(name)} ${value[UNCOPIED]}.`);
  if (value instanceof Map) return new Map(readable([...value], name) as [unknown, unknown][]);
  if (value instanceof Set) return new Set(readable([...value], name) as unknown[]);
  if (!Array.isArray(value) && !hasKeys(value)) return copyValue(value);
  const copy = (Array.isArray(value) ? value.slice() : { ...value }) as Record<string, unknown>;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const item = copy[key];
    if (isUncopied(item) || holdsUncopied(item))
      Object.defineProperty(copy, key, { get: () => readable(item, key), enumerable: false });
    else if (typeof item === "object") copy[key] = readable(item, key);
  }
  return copy;
}

/** An instance of a class gives its fields and the values of its getters, which is all that can pass between threads. */
function fieldsOf(value: unknown): unknown {
  if (typeof value !== "object") return { [UNCOPIED]: NO_COPY };
  if (value instanceof RunningProcess) return undefined;
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (value instanceof Date) return value.getTime();
  const fields: Record<string, unknown> = {};
  for (let type = value; type && type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    for (const key of Object.getOwnPropertyNames(type))
      if (key !== "constructor") fields[key] = fieldOf(value as object, key);
  }
  return fields;
}

function fieldOf(value: object, key: string): unknown {
  try {
    return Reflect.get(value, key);
  } catch (error) {
    return { [UNCOPIED]: `cannot be read: ${messageOf(error)}` };
  }
}

export function inspect(host: Host, process: number, withClaims = true): ProcessView {
  const bits = host.status[process];
  const blocked = host.blocking?.blocked(process);
  const living = bits & Status.halted ? "halted" : bits & Status.awake ? "running" : "asleep";
  return {
    status: bits & Status.crashed ? "crashed" : living,
    state: stateIn(copyState(host, process)),
    decision: copyValue(host.outputs.decisionOf(process)),
    claims: withClaims ? copyValue(withoutNotes(host.outputs.claimsOf(process))) : [],
    postponed: Array.from(host.postponed.of(process), ({ port, message }) => ({ port, message: copyValue(message) })),
    alarms: host.alarms.of(process).map(({ name, due }) => ({ name, due })),
    ...(blocked && { blocked }),
  };
}
