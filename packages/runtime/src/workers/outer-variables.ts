// A variable outside the handlers is in no process's state. Processes on one thread share it, and the others do not.
import { inspect, types } from "node:util";
import { type Host, usingOuterVariables } from "../kernel/index.js";
import { type Algorithm, HANDLERS } from "../model/index.js";
import { checkPropertyReads } from "./property-reads.js";
import { FOLLOWED, isBuiltInIterator, isNative, partsOf } from "./reflection.js";
import { areOurs, type Scope, scopesOf, scopeWith } from "./scopes.js";

const SHOWN = { depth: 12, maxArrayLength: null, maxStringLength: null, showHidden: true, customInspect: false };
const WORD = /(?<![\p{ID_Continue}$]|[^.]\.)(?:global(?:This)?\.)?[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
/** After a name: an assignment to it or to a part of it, or a call that changes a collection. */
const WRITE = String.raw`(\.#?\w+|\[[^\]]*\])*\s*(\+\+|--|[-+*/|&?]*=(?![=>])|\.(add|delete|set|clear|push|pop|shift|unshift|splice|getOrInsert(Computed)?)\()`;
const [{ random }, { now }] = [Math, Date];

/** The variables, of a file or of a closure, that an algorithm's handlers can reach. */
export class OuterVariables {
  private readonly variables: { readonly name: string; readonly user: object; readonly shown: string }[] = [];
  /** The name by which each object was reached. */
  private readonly objects = new Map<object, string>();
  private functions = 0;
  /** Those that the code may change, if only for a while, in a private field or in an iterator, where `changed` would not see it. */
  readonly written = new Set<string>();
  /** Whether their code names a source of time, or of chance, that is not `self`. */
  readsClock = false;
  draws = false;

  constructor(private readonly algorithm: Algorithm) {
    for (const handler of HANDLERS) this.follow(algorithm[handler], handler);
    for (const action of Object.values(algorithm.actions ?? {}))
      for (const part of [action.when, action.do]) this.follow(part, "actions");
    if (this.written.size > 0) usingOuterVariables.add(algorithm);
    checkPropertyReads(algorithm, this.written);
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
    return scopeWith(name, scopes)?.[name];
  }

  private follow(value: unknown, reachedBy: string): void {
    if (Object(value) !== value || this.objects.has(value as object) || this.objects.size > FOLLOWED.objects) return;
    if (types.isModuleNamespaceObject(value) || types.isProxy(value)) return;
    this.objects.set(value as object, reachedBy);
    this.draws ||= value === random;
    this.readsClock ||= value === now || value === globalThis.Temporal?.Now;
    if (typeof value === "function") this.followWordsOf(value);
    else if (isBuiltInIterator(value as object)) this.written.add(reachedBy);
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
    if (isNative(user) || this.functions > FOLLOWED.functions) return;
    const scopes = scopesOf(user);
    // Ringleader's own code keeps to the model, and its caches are no process's data.
    if (areOurs(scopes)) return;
    this.functions++;
    const source = Function.prototype.toString.call(user);
    this.readsClock ||= /\b(Date\.now|new Date\b|Temporal\.Now|performance\.now|hrtime)/.test(source);
    this.draws ||= /\b(getRandomValues|randomUUID|randomInt|randomBytes)\d*\(/.test(source);
    const isHandler = HANDLERS.some((handler) => this.algorithm[handler] === user);
    for (const name of new Set(source.match(WORD))) {
      const isOuter = name === "this" ? isHandler : name.includes(".") || scopeWith(name, scopes);
      const value = isOuter ? this.read(name, scopes) : undefined;
      if (!isOuter || name === "require" || types.isModuleNamespaceObject(value)) continue;
      this.variables.push({ name, user, shown: inspect(value, SHOWN) });
      const word = `(?<![\\w$.])${RegExp.escape(name)}(?![\\w$])`;
      if (new RegExp(`${word}${WRITE}|(\\+\\+|--)${word}`).test(source)) this.written.add(name);
      this.follow(value, name);
    }
  }
}

const known = new WeakMap<Algorithm, OuterVariables>();

/** As they are now. An algorithm that leaves them alone is looked through only once. */
export function outerVariablesOf(algorithm: Algorithm): OuterVariables {
  const last = known.get(algorithm);
  const variables = last && last.changed().length === 0 ? last : new OuterVariables(algorithm);
  known.set(algorithm, variables);
  return variables;
}
