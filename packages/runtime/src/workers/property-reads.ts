// A property is given copies of the states, and must read nothing else that processes change.

import { tellSharing } from "../judge/verdict.js";
import { type Algorithm, compared, demand, type Property, propertiesOf } from "../model/index.js";
import { FOLLOWED, isNative, partsOf } from "./reflection.js";
import { areOurs, type Scope, scopesOf, scopeWith, withoutOurFile } from "./scopes.js";

const PATH = /(?<![\w$]|[^.]\.)(instanceof\s+)?([\w$]+)((?:\.[\w$]+)*)/g;
const [QUOTED, SEARCH] = [/"[^"\n]*"/g, /\.(includes|indexOf|has)$/];

/** Refuses a property that reads one of the `written` variables or asks for a class, and notes the objects that it compares. */
export function checkPropertyReads(algorithm: Algorithm, written: ReadonlySet<string>): void {
  for (const each of propertiesOf(algorithm)) if (!each.readsNoState) checkReads(each, written);
}

function checkReads({ name, check, fold }: Property, written: ReadonlySet<string>): void {
  const refuse = (what: string): void => demand(false, `The property "${name}" ${what}.`);
  const functions = new Set<object>([fold?.step ?? check]);
  for (const code of functions) {
    const all = scopesOf(code);
    // Ours do none of this, but may call a user's function that they were given.
    const [isUsers, scopes] = [!areOurs(all), withoutOurFile(all)];
    for (const [, isClass, first, rest] of String(code).replace(QUOTED, "").matchAll(PATH)) {
      const keys = rest.split(".").slice(1);
      const isSearched = SEARCH.test(rest) && keys.pop();
      const scope = scopeWith(first, scopes);
      const value = keys.reduce((outer, key) => (outer as Scope)?.[key], scope?.[first]);
      if (isUsers && scope && written.has(first)) refuse(`reads ${first}, but the algorithm ${tellSharing([first])}`);
      if (isUsers && ((isClass && !isNative(value)) || keys.includes("constructor")))
        refuse("tests for a class, but properties see plain copies of the states: test a field instead");
      const objects = value instanceof Map ? value.keys() : isSearched ? partsOf(Object(value)) : [value];
      for (const object of objects) if (isUsers && Object(object) === object) compared.add(object as object);
      if (!isNative(value) && functions.size < FOLLOWED.functions) functions.add(value as object);
    }
  }
}
