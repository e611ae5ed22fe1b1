// A variable outside the handlers is in no process's state. Processes on one thread share it, and the others do not.
import { type Runtime, Session } from "node:inspector";
import { inspect, types } from "node:util";
import type { Host } from "../kernel/index.js";
import { type Algorithm, demand, HANDLERS, type Property } from "../model/index.js";

type Scope = Record<string, unknown>;

/** A library that the handlers call can lead to any number of functions, and a table can hold any number of objects. */
const FOLLOWED = { functions: 200, objects: 10_000 };
const SHOWN = { depth: 12, maxArrayLength: null, maxStringLength: null, showHidden: true, customInspect: false };
const WORD = /(?<![\p{ID_Continue}$]|[^.]\.)(?:globalThis\.)?[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;

/** A constant or a class, by its capital, beside a test of identity. */
const COMPARED = /(?:[!=]=|\bcase |\binstanceof )\s*([A-Z][\w.]*)(?![\w.([])|(?<![\w$.])([A-Z][\w.]*)\s*[!=]=/g;
const [{ random }, { now }] = [Math, Date];

/** The variables, of a file or of a closure, that an algorithm's handlers can reach. */
export class OuterVariables {
  private readonly variables: { readonly name: string; readonly user: object; readonly shown: string }[] = [];
  /** The name by which each object was reached. */
  private readonly objects = new Map<object, string>();
  private functions = 0;
  /** Whether their code names a source of time, or of chance, that is not `self`. */
  readsClock = false;
  draws = false;

  constructor(private readonly algorithm: Algorithm) {
    for (const handler of HANDLERS) this.follow(algorithm[handler], handler);
    const { problem, properties = [] } = algorithm;
    // The problems that name a winner are our own, and read no state.
    for (const property of [...(problem.winner ? [] : problem.properties), ...properties]) demandByValue(property);
  }

  /** The names of those that are not as they were. */
  changed(): string[] {
    const scopes = new Map<object, Scope[]>();
    const changed = this.variables.filter(({ name, user, shown }) => {
      if (!scopes.has(user)) scopes.set(user, scopesOf(user));
      return inspect(this.read(name, scopes.get(user) as Scope[]), SHOWN) !== shown;
    });
    return [...new Set(changed.map(({ name }) => name))];
  }

  /** After a run. A state that refers to an outer object may have changed it and changed it back. */
  review({ states }: Host): { changed: string[]; held: string[] } {
    const held = new Set<string>();
    const look = (value: unknown, levels: number): void => {
      if (typeof value !== "object" || value === null) return;
      const name = this.objects.get(value);
      if (name && !(Object.isFrozen(value) && !types.isMap(value) && !types.isSet(value))) held.add(name);
      else if (levels > 0) for (const item of partsOf(value).slice(0, 32)) look(item, levels - 1);
    };
    if (this.variables.length > 0) look(states.entries().next().value?.[1], 3);
    return { changed: this.changed(), held: [...held] };
  }

  private read(name: string, scopes: readonly Scope[]): unknown {
    if (name === "this") return this.algorithm;
    if (name.startsWith("globalThis.")) return Reflect.get(globalThis, name.slice("globalThis.".length));
    return scopes.find((scope) => Object.hasOwn(scope, name))?.[name];
  }

  private follow(value: unknown, reachedBy: string): void {
    if (Object(value) !== value || this.objects.has(value as object) || this.objects.size > FOLLOWED.objects) return;
    if (types.isModuleNamespaceObject(value) || types.isProxy(value)) return;
    this.objects.set(value as object, reachedBy);
    this.draws ||= value === random;
    this.readsClock ||= value === now;
    if (typeof value === "function") this.followWordsOf(value);
    const type = Object.getPrototypeOf(value);
    const isUsers = type && !isNative(type.constructor);
    for (const part of [...partsOf(value as object), isUsers && type]) this.follow(part, reachedBy);
  }

  private followWordsOf(user: object): void {
    if (isNative(user) || this.functions++ > FOLLOWED.functions) return;
    const source = Function.prototype.toString.call(user);
    const scopes = scopesOf(user);
    this.readsClock ||= /\b(Date\.now|new Date\b|performance\.now|hrtime)/.test(source);
    this.draws ||= /\b(getRandomValues|randomUUID|randomInt|randomBytes)\d*\(/.test(source);
    const isHandler = HANDLERS.some((handler) => this.algorithm[handler] === user);
    for (const name of new Set(source.match(WORD))) {
      const isOuter =
        name === "this" ? isHandler : name.includes(".") || scopes.some((scope) => Object.hasOwn(scope, name));
      const value = isOuter ? this.read(name, scopes) : undefined;
      if (!isOuter || name === "require" || types.isModuleNamespaceObject(value)) continue;
      this.variables.push({ name, user, shown: inspect(value, SHOWN) });
      this.follow(value, name);
    }
  }
}

/** A property is given copies, none of which is an object of its file, or an instance of a class there. */
function demandByValue({ name, check }: Property): void {
  const functions = new Set<object>([check]);
  for (const code of functions) {
    const [source, scopes] = [String(code), scopesOf(code)];
    const read = (keys: string[]): unknown => {
      const scope = scopes.find((each) => Object.hasOwn(each, keys[0]));
      return keys.reduce<unknown>((outer, key) => (outer as Scope)?.[key], scope);
    };
    for (const [, right, constant = right] of source.matchAll(COMPARED)) {
      const complaint = `compares with ${constant}, but it is given copies of the states: compare strings or numbers`;
      demand(!(read(constant.split(".")) instanceof Object), `The property "${name}" ${complaint}.`);
    }
    for (const helper of (source.match(WORD) ?? []).map((word) => read([word])))
      if (!isNative(helper) && functions.size < FOLLOWED.functions) functions.add(helper as object);
  }
}

function isNative(code: unknown): boolean {
  return typeof code !== "function" || /\[native code\]\s*}$/.test(Function.prototype.toString.call(code));
}

/** Read with no getter called. */
function partsOf(value: object): unknown[] {
  if (ArrayBuffer.isView(value)) return [];
  if (types.isMap(value) || types.isSet(value)) return [...value.values()];
  if (Array.isArray(value)) return value;
  return Object.values(Object.getOwnPropertyDescriptors(value)).flatMap(({ value, get }) => [get ?? value]);
}

const objectGroup = "ringleader";
let session: Session | undefined;

/** A session on its own thread answers at once. */
function ask<Answer>(method: string, parameters: object): Answer {
  let answer: unknown;
  if (!session) {
    session = new Session();
    session.connect();
  }
  session.post(`Runtime.${method}`, parameters, (_, result) => {
    answer = result;
  });
  return answer as Answer;
}

/** A function's variables as they are now, the innermost scope first. Only the inspector can see into a closure. */
function scopesOf(code: object): Scope[] {
  if (process.permission?.has("inspector") === false) return [];
  const exchange: { code: object; scopes: { description: string; object: Scope }[] } = { code, scopes: [] };
  const place = 'globalThis[Symbol.for("ringleader.inspected")]';
  Reflect.set(globalThis, Symbol.for("ringleader.inspected"), exchange);
  const { result } = ask<Runtime.EvaluateReturnType>("evaluate", { expression: `${place}.code`, objectGroup });
  const found = ask<Runtime.GetPropertiesReturnType>("getProperties", {
    objectId: result.objectId,
    ownProperties: true,
  });
  const objectId = found.internalProperties?.find(({ name }) => name === "[[Scopes]]")?.value?.objectId;
  if (objectId) ask("callFunctionOn", { objectId, functionDeclaration: `function () { ${place}.scopes = this; }` });
  ask("releaseObjectGroup", { objectGroup });
  Reflect.deleteProperty(globalThis, Symbol.for("ringleader.inspected"));
  return Array.from(exchange.scopes).flatMap(({ description, object }) => (description === "Global" ? [] : [object]));
}

const known = new WeakMap<Algorithm, OuterVariables>();

/** As they are now. An algorithm that leaves them alone is looked through only once. */
export function outerVariablesOf(algorithm: Algorithm): OuterVariables {
  const last = known.get(algorithm);
  const variables = last && last.changed().length === 0 ? last : new OuterVariables(algorithm);
  known.set(algorithm, variables);
  return variables;
}
