// What the browser keeps from one visit to the next. It may refuse, as in a private window or when it is full.
import type { SavedTurn, TurnStore } from "../story/tree.js";

const PREFIX = "ringleader";

export const storage = {
  /** Whether the browser has refused anything. */
  refused: false,
  read: (key: string): string | undefined => attempt(() => localStorage.getItem(`${PREFIX} ${key}`)) ?? undefined,
  write: (key: string, value: string): void => attempt(() => localStorage.setItem(`${PREFIX} ${key}`, value)),
};

function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    storage.refused = true;
    return undefined;
  }
}

/** An entry for each turn that was made of the recording with that key. */
export function turnStore(recordingKey: string): TurnStore {
  const prefix = `${PREFIX} ${recordingKey} `;
  const load = (): SavedTurn[] =>
    Object.entries(localStorage).flatMap(([key, value]) => (key.startsWith(prefix) ? JSON.parse(value) : []));
  return {
    load: () => attempt(load) ?? [],
    save: (turn) => storage.write(`${recordingKey} ${turn.id}`, JSON.stringify(turn)),
    remove: ({ id }) => attempt(() => localStorage.removeItem(prefix + id)),
  };
}
