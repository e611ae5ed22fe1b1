// The JSON of a recording: its set-up without the network, its result and its algorithm's digest.

import type { Network, Setup } from "../../model/index.js";
import { checkTerms, InputError, isCount, LIMIT_NAMES, optionsOf, REPAIRS, resolveModel } from "../../model/index.js";
import type { Recording } from "../recording.js";
import { Damage } from "./bytes.js";

type Model = Omit<Setup, "network">;
type Description = Pick<Recording, "result" | "digest" | "allTimes"> & { readonly setup: Model };

/** A set-up that this release would misread. */
export class UnknownSetting extends InputError {}

/** What a value has to be: what a function accepts, a list of one shape, or an object. A key that ends in ? may be absent. */
type Shape = ((value: unknown) => boolean) | readonly [Shape] | { readonly [key: string]: Shape };

/** Unknown fields may come from a later release, and are let through, unless they could change the run: `isSetting`. */
function check(value: unknown, shape: Shape, path: string, isSetting = false): void {
  const isAlike = typeof value === "object" && value !== null && Array.isArray(value) === Array.isArray(shape);
  if (typeof shape === "function" ? !shape(value) : !isAlike) throw new Damage(`its ${path} is not what it should be`);
  if (typeof shape === "function") return;
  if (Array.isArray(shape)) for (const item of value as unknown[]) check(item, shape[0], path, isSetting);
  else {
    for (const [key, part] of Object.entries(shape)) {
      const name = key.replace("?", "");
      const field = Reflect.get(value as object, name);
      if (field !== undefined || name === key) check(field, part, `${path}.${name}`, isSetting);
    }
    const isKnown = (key: string): boolean => Object.hasOwn(shape, key) || Object.hasOwn(shape, `${key}?`);
    if (isSetting && !Object.keys(value as object).every(isKnown)) throw new UnknownSetting();
  }
}

const text = (value: unknown): boolean => typeof value === "string";
const flag = (value: unknown): boolean => typeof value === "boolean";
const number = (value: unknown): boolean => typeof value === "number";
const count = isCount;
const isObject = (value: unknown): boolean => Object(value) === value && !Array.isArray(value);
const countsByName = (value: unknown): boolean =>
  Object(value) === value && Object.values(value as object).every(count);
const oneOf = (values: readonly unknown[]): Shape => values.includes.bind(values);
const all = (shape: Shape, keys: string): object => Object.fromEntries(keys.split(" ").map((key) => [key, shape]));

function setupShape({ n }: Network): Shape {
  const process = (value: unknown): boolean => count(value) && (value as number) < n;
  const delay = { kind: text, ...all(number, "ms? min? max? mean?") };
  return {
    ...{ "initiators?": [process], channels: text, "delay?": delay, rounds: flag, seed: count, "repair?": text },
    ...{ "inputs?": [() => true], "openInputs?": flag, "params?": isObject, "roles?": countsByName },
    links: [{ ...all(process, "from? to?"), "channels?": text, "delay?": delay }],
    faults: {
      ...all(number, "drop duplicate until?"),
      crashes: [{ process, ...all(number, "at restartAt?") }],
      partitions: [{ ...all([process], "side other?"), "oneWay?": flag, ...all(number, "at? healAt?") }],
      slow: [{ process, delay }],
    },
  };
}

function resultShape({ n, edges }: Network): Shape {
  const counts = all(count, "total election announcement delivered late dropped duplicated overtakes");
  return {
    ...{ algorithm: text, n: oneOf([n]), edges: oneOf([edges]), ...all(count, "threads seed initiators depth") },
    ...{ problems: [text], failed: [text], leaders: [number], "rounds?": number, "tree?": { components: count } },
    engine: oneOf(["threads", "sim"]),
    channels: oneOf(["fifo", "non-fifo"]),
    verdict: oneOf(["error", "violated", "stuck", "limit", "ok"]),
    ending: oneOf(["rest", "horizon", "cut"]),
    "reference?": text,
    "limit?": oneOf(LIMIT_NAMES),
    "moments?": { judged: count, most: count, complete: flag, "firstBad?": [count], "claimOrder?": [count] },
    messages: { ...counts, inFlight: number, byType: countsByName },
    "phases?": [{ survivors: count, messages: count }],
    "faults?": countsByName,
    "error?": { ...all(text, "process during message where?") },
    "waiting?": { count, first: [text], "blocked?": [{ ...all(text, "process waitsFor where?") }] },
    "undelivered?": [{ ...all(text, "from to message why") }],
    fingerprint: (value: unknown) => typeof value === "string" && /^[\da-f]{16}$/.test(value),
  };
}

export function describe({ setup: { network: _, ...setup }, result, digest, allTimes }: Recording): Description {
  return { setup, result, digest, allTimes };
}

export function readDescription(json: unknown, network: Network): Omit<Recording, "script"> {
  check(json, { "digest?": text, "allTimes?": flag }, "description");
  const { setup, result, digest, allTimes } = json as Description;
  check(setup, setupShape(network), "setup", true);
  check(result, resultShape(network), "result");
  checkModel(setup, network);
  return { setup: { network, ...setup }, result, digest, allTimes };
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
  checkTerms(model, network);
  resolveModel(optionsOf({ ...model, network }));
}
