// The inputs, parameters and roles that an algorithm declares.
import { demand } from "./errors.js";
import { isPlainObject, sameValue } from "./value.js";

export type Params = Readonly<Record<string, unknown>>;
/** How many processes have each role. The lowest ids get the first. */
export type Roles<Role extends string = string> = Readonly<Record<Role, number>>;

/** The values that a process's input can have, and which assignments of them are allowed. */
export type Inputs<Input = unknown, Given = Params, Role extends string = string> =
  | readonly Input[]
  | {
      readonly values: readonly Input[];
      /** `inputs` and `roles` are in order of id. */
      where?(inputs: readonly Input[], terms: { readonly params: Given; readonly roles: readonly Role[] }): boolean;
    };

interface Declarations {
  readonly name: string;
  readonly inputs?: Inputs<unknown, unknown>;
  readonly params?: object;
  readonly roles?: Roles;
}

export function inputValues({ inputs }: Pick<Declarations, "inputs">): readonly unknown[] {
  return Array.isArray(inputs) ? inputs : ((inputs as { values?: unknown[] } | undefined)?.values ?? []);
}

export const isRecord = (value: unknown): value is Params =>
  typeof value === "object" && !!value && isPlainObject(value);
export const isCount = (count: unknown): boolean => Number.isSafeInteger(count) && (count as number) >= 0;

/** A recording has to hold it. */
export function isJson(value: unknown): boolean {
  try {
    return sameValue(JSON.parse(JSON.stringify(value)), value);
  } catch {
    return false;
  }
}

const JSON_VALUES = "finite numbers, text, booleans, null, or lists and objects of those";

export function checkDeclaredTerms({ name, inputs, params = {}, roles }: Declarations): void {
  const values = Object(inputs) === inputs ? inputValues({ inputs }) : undefined;
  if (inputs !== undefined) {
    demand(
      Array.isArray(values) && values.length > 0,
      `The inputs of ${name} must be a list of values, such as [0, 1].`,
    );
    demand(isJson([...values]), `The inputs of ${name} must be ${JSON_VALUES}.`);
  }
  demand(isRecord(params), `The params of ${name} must be an object of default values, such as { f: 1 }.`);
  demand(isJson({ ...params }), `The params of ${name} must be ${JSON_VALUES}.`);
  const areCounts =
    roles === undefined || (isRecord(roles) && Object.values(roles).every(isCount) && countOfRoles(roles) > 0);
  demand(
    areCounts,
    `The roles of ${name} must be an object with a count for each role, such as { client: 2, server: 1 }.`,
  );
}

export const countOfRoles = (roles: Roles): number => Object.values(roles).reduce((sum, count) => sum + count, 0);
