// A property that reads `state.busy` would hold, and mean nothing, of a submission that calls that field something else.
import { type Algorithm, isRecord, type Outcome, propertiesOf, showList } from "../model/index.js";

/** The methods of a Map or a Set do not work through a proxy. */
const hasFields = (state: unknown): state is object => isRecord(state) || Array.isArray(state);

/** The fields that the properties read, among those that the states have. `outcome` must have kept the states. */
export function fieldsRead(algorithm: Algorithm, outcome: Outcome): string[] {
  const read = new Set<string>();
  const watched = (state: unknown): unknown =>
    hasFields(state)
      ? new Proxy(state, { get: (target, key) => read.add(String(key)) && Reflect.get(target, key) })
      : state;
  const reader = new Proxy(outcome, {
    get(target, key) {
      if (key === "state") return (process: number) => watched(target.state(process));
      if (key === "processes") return target.processes.map((each) => ({ ...each, state: watched(each.state) }));
      const value = Reflect.get(target, key);
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
  if (!outcome.processes.some(({ state }) => hasFields(state))) return [];
  for (const { check } of propertiesOf(algorithm)) check(reader);
  return [...read].filter((field) => outcome.processes.some(({ state }) => Object.hasOwn(Object(state), field)));
}

export function tellMissingFields(fields: readonly string[], outcome: Outcome): string | undefined {
  const missing = fields.filter((field) => !outcome.processes.some(({ state }) => field in Object(state)));
  if (missing.length === 0) return undefined;
  return `The exercise's properties read ${showList(missing.map((field) => `state.${field}`))}, which its state lacks.`;
}
