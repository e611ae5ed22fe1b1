// What an algorithm is run on, besides a network: its parameters, and each process's role and input.
import type { Algorithm } from "./algorithm.js";
import { countOfRoles, inputValues, isCount, isJson, isRecord, type Params, type Roles } from "./declarations.js";
import { demand, InputError, messageOf } from "./errors.js";
import type { Network } from "./network.js";
import { Purpose, Random } from "./random.js";
import { counted, showList, showValue } from "./show.js";
import { copyValue, sameValue } from "./value.js";

export interface TermOptions {
  /** One for each process, in order of id. By default the seed draws them. */
  readonly inputs?: readonly unknown[];
  /** Those that are to differ from the algorithm's own. */
  readonly params?: Params;
  /** The counts that are to differ from the algorithm's own. */
  readonly roles?: Roles;
}

/** The checked terms of a run. Each is absent where the algorithm has none. */
export interface Terms extends TermOptions {
  /** Whether the user left the inputs open, so that a search or the shrinker may try others. */
  readonly openInputs?: true;
}

function checkNames(algorithm: Algorithm, kind: "params" | "roles", given: unknown): void {
  const [noun, known] = [kind === "params" ? "parameter" : "role", Object.keys(algorithm[kind] ?? {})];
  demand(isRecord(given), `The ${kind} must be an object with a value for each name, not ${showValue(given)}.`);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  const has = known.length === 0 ? "it declares none" : `it has ${showList(known)}`;
  demand(unknown === undefined, `${algorithm.name} has no ${noun} ${showValue(unknown)}: ${has}.`);
}

const kindOf = (value: unknown): string => (Array.isArray(value) ? "list" : value === null ? "null" : typeof value);

export function resolveParams(algorithm: Algorithm, given: Params = {}): Params | undefined {
  checkNames(algorithm, "params", given);
  const params: Record<string, unknown> = { ...algorithm.params };
  for (const [name, value] of Object.entries(given)) {
    const kind = kindOf(params[name]);
    const fits = isJson(value) && (kind === "null" || kind === kindOf(value));
    demand(
      fits,
      `The parameter ${name} must be a ${kind}, such as ${showValue(params[name])}, not ${showValue(value)}.`,
    );
    params[name] = value;
  }
  return algorithm.params && params;
}

export function resolveRoles(algorithm: Algorithm, given: Roles = {}): Roles | undefined {
  checkNames(algorithm, "roles", given);
  for (const [role, count] of Object.entries(given))
    demand(
      isCount(count),
      `The count of the role ${role} must be a whole number of at least 0, not ${showValue(count)}.`,
    );
  return algorithm.roles && { ...algorithm.roles, ...given };
}

export const showRoles = (roles: Roles): string =>
  Object.entries(roles)
    .map((entry) => entry.join("="))
    .join(",");

/** The number of processes that the roles, or else the given inputs, call for. */
export function countProcesses(algorithm: Algorithm, { roles, inputs }: TermOptions): number | undefined {
  const counts = resolveRoles(algorithm, roles);
  return counts ? countOfRoles(counts) : inputs?.length;
}

/** Those that hold whatever the algorithm. */
export function checkTerms({ inputs, roles }: TermOptions, { n }: Network): void {
  const processes = counted(n, "process", "processes");
  demand(inputs === undefined || Array.isArray(inputs), `The inputs must be a list, not ${showValue(inputs)}.`);
  if (inputs)
    demand(inputs.length === n, `There are ${counted(inputs.length, "input")} for ${processes}: give one for each.`);
  if (roles && countOfRoles(roles) !== n)
    throw new InputError(
      `The roles ${showRoles(roles)} are for ${countOfRoles(roles)} processes, but the network has ${n}: change the counts with --roles.`,
    );
}

export function resolveTerms(algorithm: Algorithm, options: TermOptions, network: Network, seed: number): Terms {
  const [params, roles] = [resolveParams(algorithm, options.params), resolveRoles(algorithm, options.roles)];
  const terms = { ...(params && { params }), ...(roles && { roles }) };
  const { name } = algorithm;
  const { inputs } = options;
  demand(algorithm.inputs || !inputs, `${name} declares no inputs, so it takes none.`);
  checkTerms({ roles, inputs }, network);
  if (!algorithm.inputs) return terms;
  if (!inputs) {
    const drawn = drawInputs(algorithm, terms, network.n, new Random(seed, Purpose.input));
    demand(
      drawn,
      `No random inputs for ${network.n} processes passed the inputs.where of ${name}: give them with --inputs.`,
    );
    return { ...terms, inputs: drawn, openInputs: true };
  }
  const values = inputValues(algorithm);
  const stray = inputs.findIndex((input) => !values.some((value) => sameValue(value, input)));
  demand(stray < 0, `${showValue(inputs[stray])} is not an input of ${name}, which takes ${showInputs(values)}.`);
  demand(
    allowsInputs(algorithm, terms, inputs),
    `${name} does not allow these inputs together: its inputs.where returns false for them.`,
  );
  return { ...terms, inputs: [...inputs] };
}

export const showInputs = (values: readonly unknown[]): string =>
  showList(values.slice(0, 10).map(showValue), values.length);

export function allowsInputs(
  algorithm: Algorithm,
  { params = {}, roles = {} }: Terms,
  inputs: readonly unknown[],
): boolean {
  const { inputs: declared, name } = algorithm;
  if (!declared || !("where" in declared) || !declared.where) return true;
  try {
    return Boolean(declared.where([...inputs], { params: copyValue(params), roles: rolesInOrder(roles) }));
  } catch (error) {
    throw new InputError(`The inputs.where of ${name} threw an error: ${messageOf(error)}.`);
  }
}

const DRAWS = { even: 32, values: 20_000_000, most: 20_000 };

/**
 * An assignment that the algorithm allows, if one is found. A `skewed` draw has one value nearly everywhere, as
 * "at most one traitor" needs on a large network, and as a test of validity does.
 */
export function drawInputs(
  algorithm: Algorithm,
  terms: Terms,
  n: number,
  random: Random,
  skewed = false,
): unknown[] | undefined {
  const values = inputValues(algorithm);
  const any = (): unknown => values[random.below(values.length)];
  for (let tried = 0; tried < Math.min(DRAWS.most, 2 * DRAWS.even + DRAWS.values / n); tried++) {
    const isSkewed = skewed || (tried >= DRAWS.even && tried % 4 > 0);
    const inputs = isSkewed ? new Array(n).fill(any()) : Array.from({ length: n }, any);
    const others = isSkewed
      ? random.below(1 + Math.min(n, 2 ** random.below(1 + random.below(33 - Math.clz32(n)))))
      : 0;
    for (let left = others; left > 0; left--) inputs[random.below(n)] = any();
    if (allowsInputs(algorithm, terms, inputs)) return inputs;
  }
  return undefined;
}

export function rolesInOrder(roles: Roles): string[] {
  return Object.entries(roles).flatMap(([role, count]) => new Array<string>(count).fill(role));
}
