import type { Host } from "./host.js";

/** Fails the process that holds the most, by a rough count, or the last to run where states are not the cause. */
export function blameMemory(host: Host): void {
  let most = LARGE_STATE;
  for (const [process, state] of host.states.entries()) {
    const size = roughSize(state, 3);
    if (size > most) [most, host.process] = [size, process];
  }
  host.abandon("the memory in use kept growing, until it ran short or passed the limit that --max-memory sets", "");
}

const LARGE_STATE = 100;

/** Lengths added up, through objects but not through collections. */
function roughSize(value: unknown, levels: number): number {
  if (typeof value === "string" || Array.isArray(value) || value instanceof Uint8Array) return value.length;
  if (value instanceof Map || value instanceof Set) return value.size;
  if (typeof value !== "object" || value === null || levels === 0) return 1;
  return Object.values(value).reduce((size: number, field) => size + roughSize(field, levels - 1), 0);
}
