// A variable outside the handlers is in no process's state. Processes on one thread share it, and the others do not.
import { inspect, types } from "node:util";
import { tellSharing } from "../judge/verdict.js";
import { type Host, usingOuterVariables } from "../kernel/index.js";
import { type Algorithm, compared, demand, HANDLERS, type Property } from "../model/index.js";
import { type Scope, scopesOf } from "./scopes.js";

/** A library that the handlers call can lead to any number of functions, and a table can hold any number of objects. */
const FOLLOWED = { functions: 200, objects: 10_000 };
const SHOWN = { depth: 12, maxArrayLength: null, maxStringLength: null, showHidden: true, customInspect: false };
const WORD = /(?<![\p{ID_Continue}$]|[^.]\.)(?:global(?:This)?\.)?[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
const PATH = /(?<![\w$]|[^.]\.)(instanceof\s+)?([\w$]+)((?:\.[\w$]+)*)/g;
const [QUOTED, SEARCH] = [/"[^"\n]*"/g, /\.(includes|indexOf|has)$/];
/** After a name: an assignment to it or to a part of it, or a call that changes a collection. */
const WRITE = String.raw`(\.#?\w+|\[[^\]]*\])*\s*(\+\+|--|[-+*/|&?]*=(?![=>])|\.(add|delete|set|clear|push|pop|shift|unshift|splice)\()`;
const [{ random }, { now }] = [Math, Date];

/** The variables, of a file or of a closure, that an algorithm's handlers can reach. */
export class OuterVariables {
  private readonly variables: { readonly name: string; readonly user: object; readonly shown: string }[] = [];
  /** The name by which each object was reached. */
  private readonly objects = new Map<object, string>();
  private functions = 0;
  /** Those that the code may change, if only for a while or in a private field, where `changed` would not see it. */
  readonly written = new Set<string>();
  /** Whether their code names a source of time, or of chance, that is not `self`. */
  readsClock = false;
  draws = false;

  constructor(private readonly algorithm: Algorithm) {
    for (const handler of HANDLERS) this.follow(algorithm[handler], handler);
    for (const action of Object.values(algorithm.actions ?? {}))
      for (const part of [action.when, action.do]) this.follow(part, "actions");
    if (this.written.size > 0) usingOuterVariables.add(algorithm);
    const { problem, properties = [] } = algorithm;
    // The problems that name a winner are our own, and read no state.
    for (const each of [...(problem.winner ? [] : problem.properties), ...(properties as Property[])])
      this.followProperty(each);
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
    const held = new Set(this.written);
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
    if (name.includes(".")) return Reflect.get(globalThis, name.split(".")[1]);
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
    const code = String(typeof value === "function" ? value : isUsers && type.constructor);
    // A class holds its static fields and an instance the others. A prototype holds none.
    const isHolder =
      typeof value === "function" ? /static\s*#/.test(code) : !Object.hasOwn(value as object, "constructor");
    if (isHolder && new RegExp(`\\.#\\w+${WRITE}`).test(code)) this.written.add(reachedBy);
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
      const word = `(?<![\\w$.])${name.replace(/[$.]/g, "\\$&")}(?![\\w$])`;
      if (new RegExp(`${word}${WRITE}|(\\+\\+|--)${word}`).test(source)) this.written.add(name);
      this.follow(value, name);
    }
  }

  /** A property is given copies of the states, and must read nothing else that processes change. */
  private followProperty({ name, check, fold }: Property): void {
    const functions = new Set<object>([fold?.step ?? check]);
    for (const code of functions) {
      const scopes = scopesOf(code);
      for (const [, isClass, first, rest] of String(code).replace(QUOTED, "").matchAll(PATH)) {
        const keys = rest.split(".").slice(1);
        const isSearched = SEARCH.test(rest) && keys.pop();
        const value = keys.reduce((outer, key) => (outer as Scope)?.[key], this.read(first, scopes));
        const refuse = (what: string): void => demand(false, `The property "${name}" ${what}.`);
        if (this.written.has(first)) refuse(`reads ${first}, but the algorithm ${tellSharing([first])}`);
        if ((isClass && !isNative(value)) || keys.includes("constructor"))
          refuse("asks for a class, but it is given plain copies of the states: test a field");
        const objects = value instanceof Map ? value.keys() : isSearched ? partsOf(Object(value)) : [value];
        for (const object of objects) if (Object(object) === object) compared.add(object as object);
        if (!isNative(value) && functions.size < FOLLOWED.functions) functions.add(value as object);
      }
    }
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

const known = new WeakMap<Algorithm, OuterVariables>();

/** As they are now. An algorithm that leaves them alone is looked through only once. */
export function outerVariablesOf(algorithm: Algorithm): OuterVariables {
  const last = known.get(algorithm);
  const variables = last && last.changed().length === 0 ? last : new OuterVariables(algorithm);
  known.set(algorithm, variables);
  return variables;
}
