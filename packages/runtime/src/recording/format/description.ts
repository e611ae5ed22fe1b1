// The JSON of a recording: its set-up without the network, its result and its algorithm's digest.

import { InputError } from "../../model/errors.js";
import type { Network } from "../../model/network.js";
import { LIMIT_NAMES } from "../../model/result.js";
import { optionsOf, REPAIRS, resolveModel, type Setup } from "../../model/setup.js";
import type { Recording } from "../recording.js";
import { Damage } from "./bytes.js";

type Model = Omit<Setup, "network">;
type Description = Pick<Recording, "result" | "digest"> & { readonly setup: Model };

/** A set-up that this release would misread. */
export class UnknownSetting extends InputError {}

/** Throws unless `value`, which was found at `path`, has some shape. */
type Check = (value: unknown, path: string) => void;

function such(holds: (value: unknown) => boolean): Check {
  return (value, path) => {
    if (!holds(value)) throw new Damage(`its ${path || "description"} is not what it should be`);
  };
}

const text = such((value) => typeof value === "string");
const flag = such((value) => typeof value === "boolean");
const number = such((value) => typeof value === "number");
const count = such((value) => Number.isSafeInteger(value) && (value as number) >= 0);
const array = such(Array.isArray);
const object = such((value) => typeof value === "object" && value !== null && !Array.isArray(value));
const oneOf = (...values: unknown[]): Check => such((value) => values.includes(value));

function optional(check: Check): Check {
  return (value, path) => value === undefined || check(value, path);
}

/** An array's items, or an object's values. */
function each(check: Check, container: Check = array): Check {
  return (value, path) => {
    container(value, path);
    for (const item of Object.values(value as object)) check(item, path);
  };
}

/** Other fields may come from a later release, and are let through. */
function fields(checks: Readonly<Record<string, Check>>): Check {
  return (value, path) => {
    object(value, path);
    for (const key in checks) checks[key](Reflect.get(value as object, key), path ? `${path}.${key}` : key);
  };
}

/** A field that this release does not know would change the run in a way that it cannot tell. */
function settings(checks: Readonly<Record<string, Check>>): Check {
  return (value, path) => {
    fields(checks)(value, path);
    if (Object.keys(value as object).some((key) => !Object.hasOwn(checks, key))) throw new UnknownSetting();
  };
}

function counts(...keys: string[]): Record<string, Check> {
  return Object.fromEntries(keys.map((key) => [key, count]));
}

function modelShape({ n }: Network): Check {
  const process = such((value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) < n);
  const time = optional(number);
  const delay = settings({ kind: text, ms: time, min: time, max: time, mean: time });
  const sides = { side: each(process), other: optional(each(process)) };
  return settings({
    initiators: optional(each(process)),
    channels: text,
    delay: optional(delay),
    links: each(
      settings({ from: optional(process), to: optional(process), channels: optional(text), delay: optional(delay) }),
    ),
    rounds: flag,
    seed: count,
    faults: settings({
      drop: number,
      duplicate: number,
      until: time,
      crashes: each(settings({ process, at: number, restartAt: time })),
      partitions: each(settings({ ...sides, oneWay: optional(flag), at: time, healAt: time })),
      slow: each(settings({ process, delay })),
    }),
    repair: optional(text),
  } satisfies Record<keyof Model, Check>);
}

function resultShape({ n, edges }: Network): Check {
  return fields({
    algorithm: text,
    engine: oneOf("threads", "sim"),
    channels: oneOf("fifo", "non-fifo"),
    ...counts("threads", "seed", "initiators", "depth"),
    n: oneOf(n),
    edges: oneOf(edges),
    verdict: oneOf("error", "violated", "stuck", "limit", "ok"),
    ending: oneOf("rest", "horizon", "cut"),
    limit: oneOf(undefined, ...LIMIT_NAMES),
    problems: each(text),
    failed: each(text),
    moments: optional(fields({ ...counts("judged", "most"), complete: flag, firstBad: optional(each(count)) })),
    leaders: each(number),
    messages: fields({
      ...counts("total", "election", "announcement", "delivered", "late", "dropped", "duplicated", "overtakes"),
      inFlight: number,
      byType: each(count, object),
    }),
    rounds: optional(number),
    tree: optional(fields(counts("components"))),
    phases: optional(each(fields(counts("survivors", "messages")))),
    faults: optional(each(count, object)),
    error: optional(fields({ process: text, during: text, message: text, where: optional(text) })),
    waiting: optional(fields({ count, first: each(text) })),
    undelivered: optional(each(fields({ from: text, to: text, message: text, why: text }))),
    fingerprint: such((value) => typeof value === "string" && /^[\da-f]{16}$/.test(value)),
  });
}

export function describe({ setup: { network: _, ...setup }, result, digest }: Recording): Description {
  return { setup, result, digest };
}

export function readDescription(json: unknown, network: Network): Omit<Recording, "script"> {
  fields({ setup: modelShape(network), result: resultShape(network), digest: optional(text) })(json, "");
  const { setup, result, digest } = json as Description;
  checkModel(setup, network);
  return { setup: { network, ...setup }, result, digest };
}

/** Puts the set-up through the checks that a user's options get. */
function checkModel(model: Model, network: Network): void {
  const { faults, repair } = model;
  if (repair !== undefined && !REPAIRS.includes(repair)) throw new UnknownSetting();
  const { initiators = [] } = model;
  const ordered =
    initiators.every((process, at) => at === 0 || initiators[at - 1] < process) &&
    faults.crashes.every((crash, at) => at === 0 || faults.crashes[at - 1].at <= crash.at);
  if (!ordered) throw new Damage("its initiators or crashes are out of order");
  resolveModel(optionsOf({ ...model, network }));
}
