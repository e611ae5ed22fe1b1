import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadAlgorithm, ThreadPool } from "ringleader";
import { afterAll } from "vitest";
import { scratchFolder } from "../cli/ringleader.js";

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** Threads for the tests of one file. */
export function sharedPool() {
  const pool = new ThreadPool();
  afterAll(() => pool.close());
  return pool;
}

/** A ring algorithm that asks nothing, and in which each sends one message. `parts` replace what they name. */
export const pinging = (parts) => ({
  name: "mine",
  network: "ring",
  initiators: "all",
  problem: { name: "none", properties: [] },
  start: (self) => self.send(self.next, { type: "ping", id: self.id }),
  receive() {},
  ...parts,
});

/** The same as a user's file. `top` begins on line 2 and, if that is one line, `parts` on line 6. */
export const pingingSource = (parts, top = "") =>
  `import { always, atEnd, defineAlgorithm, eventually } from "ringleader";
${top}
export default defineAlgorithm({
  name: "mine", network: "ring", initiators: "all", problem: { name: "none", properties: [] },
  ...{ start: (self) => self.send(self.next, { type: "ping", id: self.id }), receive() {} },
  ${parts}
});`;

export const loadPinging = (pool, parts, top) =>
  loadAlgorithm(join(scratchFolder({ "mine.js": pingingSource(parts, top) }), "mine.js"), { pool });
