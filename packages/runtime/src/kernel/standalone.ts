import type { Algorithm } from "../model/algorithm.js";
import type { Setup } from "../model/setup.js";
import { codecFor } from "../wire/codec.js";
import { place } from "../wire/placement.js";
import { Router } from "../wire/router.js";
import { Host } from "./host.js";
import { createTable } from "./table.js";

/** A host of all the processes that is part of no run: its caller brings the messages and the time. */
export function standaloneHost(algorithm: Algorithm, setup: Setup): Host {
  const table = createTable(setup, false, (bytes) => new ArrayBuffer(bytes));
  const router = new Router(codecFor(algorithm), place(setup.network.n, 1), []);
  return new Host({ algorithm, setup, table, router, clock: { time: () => 0 } });
}
