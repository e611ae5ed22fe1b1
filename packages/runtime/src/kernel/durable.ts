/** Carries the `durable` keys over to a restarted process's new state. A misspelt one would silently lose its value. */
export function keepDurable(durable: readonly string[], before: unknown, fresh: unknown): void {
  for (const key of durable) {
    if (!Object.hasOwn(Object(fresh), key))
      throw new Error(`"${key}" is declared durable, but the state has no such key`);
    if (before) Reflect.set(Object(fresh), key, Reflect.get(Object(before), key));
  }
}
