// Many runs in one process, on real threads: node --expose-gc test/soak/soak.js [RUNS]
// Fails on a hang, a wrong verdict, a heap that grows, or a thread left. Prints memory as it goes, in JSON lines.
import { equal, ok } from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { ThreadPool } from "ringleader";
import { Random } from "ringleader/internal";
import { TRIALS } from "./trials.js";

const HANG_MS = 60_000;
const SAMPLES = 10;
/** What the second half may add to the heap: compiled code, mostly. */
const GROWTH_MB = 2;

const runs = Number(process.argv[2] ?? 10_000);
ok(Number.isInteger(runs) && runs >= TRIALS.length, `A soak has at least ${TRIALS.length} runs.`);
ok(globalThis.gc, "Run it with node --expose-gc.");

let threads = 0;
const everStarted = [];
process.on("worker", (worker) => {
  everStarted.push(new WeakRef(worker));
  threads++;
  worker.once("exit", () => threads--);
});

async function sample(done) {
  await setImmediate();
  globalThis.gc();
  const { rss, heapUsed, external } = process.memoryUsage();
  const [rssMb, heapMb] = [rss, heapUsed + external].map((bytes) => Number((bytes / 2 ** 20).toFixed(1)));
  console.log(JSON.stringify({ runs: done, seconds: Math.round(process.uptime()), threads, rssMb, heapMb }));
  return heapMb;
}

async function attempt({ name, act }, options) {
  const which = `The trial "${name}" with seed ${options.seed}`;
  const hang = setTimeout(() => ok(false, `${which} hangs.`), HANG_MS);
  await act(options).catch((cause) => Promise.reject(new Error(`${which} failed.`, { cause })));
  clearTimeout(hang);
}

const pools = { steady: new ThreadPool(), rough: new ThreadPool() };
const deck = TRIALS.flatMap((trial) => Array(trial.share).fill(trial));
const random = new Random(1);
const heaps = [];
for (let seed = 1; seed <= runs; seed++) {
  // Each kind comes once first, so that a short soak has them all.
  const trial = TRIALS[seed - 1] ?? deck[random.below(deck.length)];
  await attempt(trial, { seed, pool: pools[trial.pool] });
  if (seed >= ((heaps.length + 1) * runs) / SAMPLES) heaps.push(await sample(seed));
}
await Promise.all(Object.values(pools).map((pool) => pool.close()));
await sample(runs);

equal(threads, 0, `${threads} threads are left.`);
const held = everStarted.filter((worker) => worker.deref()).length;
equal(held, 0, `${held} of the ${everStarted.length} threads that have ended are still held in memory.`);
const growth = heaps[SAMPLES - 1] - heaps[SAMPLES / 2 - 1];
ok(growth <= GROWTH_MB, `The heap grew by ${growth.toFixed(1)} MB in the second half.`);
