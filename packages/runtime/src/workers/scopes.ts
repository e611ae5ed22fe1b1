import { type Runtime, Session } from "node:inspector";

export type Scope = Record<string, unknown>;

const OUR_VARIABLE = "__ringleaderCode";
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
export function scopesOf(code: object): Scope[] {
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

export function scopeWith(name: string, scopes: readonly Scope[]): Scope | undefined {
  return scopes.find((scope) => Object.hasOwn(scope, name));
}

/** Whether they are those of one of Ringleader's own functions. The build gives each of its files this variable. */
export function areOurs(scopes: readonly Scope[]): boolean {
  return scopeWith(OUR_VARIABLE, scopes) !== undefined;
}

/** Leaves out the top level of Ringleader's own files, and all that lies around it. */
export function withoutOurFile(scopes: readonly Scope[]): readonly Scope[] {
  const at = scopes.findIndex((scope) => Object.hasOwn(scope, OUR_VARIABLE));
  return at < 0 ? scopes : scopes.slice(0, at);
}
