// The kinds of run in a soak. Each knows its right answer, and throws on any other.
import { deepEqual, equal, rejects } from "node:assert/strict";
import { generate, InputError, replay, ring, run, start } from "ringleader";
import { findAlgorithm, lcr, lelann } from "ringleader/algorithms";
import { CURSED, mischief } from "./mischief.js";

const sized = (seed, topology) => generate({ n: 2 + (seed % 5), topology, seed });

function elects(name, winner, more = {}) {
  return async (options) => {
    const network = sized(options.seed);
    const { verdict, leaders } = await run(findAlgorithm(name), { ...options, ...more, network });
    deepEqual({ verdict, leaders }, { verdict: "ok", leaders: [winner === "max" ? network.n : 1] });
  };
}

function fails(curse, verdict, limits = {}) {
  return async (options) => {
    const result = await run(mischief, { ...options, ...limits, network: ring([1, CURSED[curse], 2]) });
    equal(result.verdict, verdict);
  };
}

async function spans(options) {
  const result = await run(findAlgorithm("ghs"), { ...options, network: sized(options.seed, "complete") });
  deepEqual([result.verdict, result.tree.components], ["ok", 1]);
}

async function replays(options) {
  const algorithm = findAlgorithm("hirschberg-sinclair");
  const first = await run(algorithm, { ...options, network: sized(options.seed), record: true });
  const again = await replay(algorithm, first.recording, options);
  deepEqual([again.verdict, again.fingerprint], ["ok", first.fingerprint]);
}

async function losesAll(options) {
  equal((await run(lcr, { ...options, network: sized(options.seed), faults: { drop: 1 } })).verdict, "stuck");
}

async function overtakes(options) {
  const controller = await start(lelann, { ...options, network: ring([1, 2]), channels: "non-fifo" });
  await controller.hold(1, 2);
  await controller.untilRest();
  await controller.deliver((await controller.inFlight()).find(({ message }) => message.id === 2));
  equal((await controller.stop()).verdict, "violated");
}

async function isRefused(options) {
  await rejects(run(lcr, { ...options, network: ring([1, 2]), initiators: [1] }), InputError);
}

/** At any point from start-up on, of a run that is busy or one that waits. */
async function isAborted(options) {
  const { seed } = options;
  const endless = { network: ring([1, CURSED.circles]), maxSteps: Infinity, delay: seed % 2 ? undefined : 1000 };
  await rejects(run(mischief, { ...options, ...endless, signal: AbortSignal.timeout(seed % 90) }), {
    name: "TimeoutError",
  });
}

async function listenerThrows(options) {
  const onStep = () => {
    throw new RangeError("from a listener");
  };
  await rejects(run(lcr, { ...options, network: ring([1, 2]), onStep }), RangeError);
}

/**
 * `share` is how often each is drawn. The `steady` pool keeps its threads from first to last, so a leak within a
 * thread shows. The `rough` one loses threads and replaces them. The other trials start threads of their own.
 */
export const TRIALS = [
  { name: "lcr", share: 150, pool: "steady", act: elects("lcr", "max") },
  { name: "packed", share: 100, pool: "steady", act: elects("peterson", "min", { threads: 2 }) },
  { name: "non-fifo", share: 100, pool: "steady", act: elects("franklin", "max", { channels: "non-fifo" }) },
  { name: "delayed", share: 50, pool: "steady", act: elects("chang-roberts", "min", { delay: "0..200us" }) },
  { name: "rounds", share: 50, pool: "steady", act: elects("time-slice", "min") },
  { name: "tree", share: 100, pool: "steady", act: spans },
  { name: "replayed", share: 100, pool: "steady", act: replays },
  { name: "stuck", share: 50, pool: "steady", act: losesAll },
  { name: "violated", share: 50, pool: "steady", act: overtakes },
  { name: "throws", share: 50, pool: "steady", act: fails("throws", "error") },
  { name: "exits", share: 30, pool: "steady", act: fails("exits", "error") },
  { name: "endless", share: 30, pool: "steady", act: fails("circles", "limit", { maxSteps: 100 }) },
  { name: "storm", share: 30, pool: "steady", act: fails("multiplies", "limit", { maxInFlight: 500 }) },
  { name: "refused", share: 20, pool: "steady", act: isRefused },
  { name: "after trouble", share: 49, pool: "rough", act: elects("lcr", "max", { threads: 2 }) },
  { name: "aborted", share: 20, pool: "rough", act: isAborted },
  { name: "listener throws", share: 5, pool: "rough", act: listenerThrows },
  { name: "loops", share: 1, pool: "rough", act: fails("loops", "limit", { maxHandlerSeconds: 1 }) },
  { name: "no pool", share: 10, act: elects("lcr", "max") },
  { name: "aborted, no pool", share: 5, act: isAborted },
];
