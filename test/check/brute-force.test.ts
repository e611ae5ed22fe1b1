// Holds the engines and the searches against a brute force, on small algorithms that are drawn from a seed.
import { fileURLToPath } from "node:url";
import { always, check, eventually, graph, historyOf, loadAlgorithm, ring, run, ThreadPool } from "ringleader";
import { afterAll, describe, expect, test } from "vitest";
import { BUSY, dice, idsOf, traitsOf } from "./drawn/dice.ts";
import { consistentCuts, follow } from "./drawn/follow.ts";
import judged, { isDone, isSafe, momentOf } from "./drawn/judged.ts";
import { Model } from "./drawn/model.ts";
import timed from "./drawn/timed.ts";

const pool = new ThreadPool();
afterAll(() => pool.close());

const load = (name) => loadAlgorithm(fileURLToPath(new URL(`drawn/${name}.ts`, import.meta.url)), { pool });
const seeds = (count) => Array.from({ length: count }, (_, at) => at + 1);
const withBusy = (count, busy) => [...seeds(count), ...seeds(busy).map((seed) => BUSY + seed)];
const sorted = (items) => [...new Set(items)].sort();
const showMoment = (processes) => momentOf(processes).join("; ");
const showEnd = (processes) =>
  JSON.stringify(processes.map((each) => [each.alive, each.halted, each.decision ?? null, each.claims, each.state]));

/** A network and its channels, as `options` for the runtime and as a `model`. */
function draw(seed, given = {}, late = false) {
  const roll = dice(seed, 3);
  const ids = idsOf(seed, 2 + Math.min(roll(3), 1));
  const traits = traitsOf(ids[0]);
  const isRing = traits.oneWay || roll(2) === 0;
  const network = isRing ? ring(ids) : graph(ids.slice(1).map((id, before) => [ids[before], id, 1]));
  const initiators = ids.filter((_, process) => process === seed % ids.length || roll(3) > 0);
  const options = { network, initiators, channels: roll(2) ? "fifo" : "non-fifo", seed, ...given };
  const algorithm = traits.alarms ? timed : judged;
  return { ids, traits, algorithm, options, model: new Model(algorithm, { ...options, late }) };
}

function drawFaults(seed, ids) {
  const roll = dice(seed, 4);
  const at = roll(3);
  const crash = { process: ids[roll(ids.length)], at, ...(roll(3) > 0 && { restartAt: at + 1 }) };
  const faults = { drop: roll(3) ? 0 : 0.2, duplicate: roll(3) ? 0 : 0.3, crashes: roll(3) ? [] : [crash] };
  return { faults, delay: roll(4) ? undefined : ["1", "0..2"][roll(2)] };
}

/** Algorithms whose properties hold everywhere, and note what they are shown. */
const seen = { moments: new Set(), ends: new Set() };
const noting = [
  always("noted", ({ processes }) => Boolean(seen.moments.add(showMoment(processes)))),
  eventually("noted at the end", ({ processes }) => Boolean(seen.ends.add(showEnd(processes)))),
];
const watched = new Map([judged, timed].map((algorithm) => [algorithm, { ...algorithm, properties: noting }]));

async function watch(algorithm, work) {
  for (const set of Object.values(seen)) set.clear();
  const result = await work(watched.get(algorithm));
  return { result, moments: sorted(seen.moments), ends: sorted(seen.ends) };
}

/** A property that turns to a new key in mid-run may be shown a stale value once. That answer is not used. */
const showsOnlyTruth = ({ traits }) => traits.reads !== "trail when lit";

const eventsOf = (algorithm, recording) => historyOf(algorithm, recording).steps.map(({ event }) => event);

/** Holds a recorded run against the model. Gives its steps, and the processes at each of its cuts. */
function confirmRun({ algorithm, model, traits }, { faults = {}, delay }, result) {
  const label = `seed ${traits.seed}`;
  const { drop, duplicate, crashes = [] } = faults;
  const [crash, restart] = [crashes.length, crashes.filter(({ restartAt }) => restartAt).length];
  const events = eventsOf(algorithm, result.recording);
  const allowed = { drop: drop ? Infinity : 0, duplicate: duplicate ? Infinity : 0, crash, restart };
  const { world, lanes } = follow(model, events, allowed);
  const last = model.processesIn(world);
  expect(model.isAtRest(world), label).toBe(true);
  expect(world.left, label).toMatchObject({ crash: 0, restart: 0 });
  expect(showEnd(result.outcome.processes), label).toBe(showEnd(last));

  const cuts = consistentCuts(lanes, traits.alarms || crash > 0 || delay !== undefined);
  const at = (cut) => cut.map((steps, process) => lanes[process][steps].held);
  const bad = cuts.filter((cut) => !isSafe(at(cut)));
  expect(result.verdict, label).toBe(bad.length > 0 ? "violated" : isDone(last) ? "ok" : "stuck");
  if (bad.length > 0) expect(bad, label).toContainEqual(result.moments.firstBad);
  else expect(result.moments.complete, label).toBe(true);
  return { events, moments: cuts.map(at), passing: bad.length > 0 && isSafe(last) };
}

describe("a run is an execution of the model, and is judged at each of its cuts", () => {
  test("in sim", async () => {
    const met = new Set();
    for (const seed of withBusy(200, 40)) {
      const drawn = draw(seed);
      const options = { ...drawn.options, ...drawFaults(seed, drawn.ids), engine: "sim", record: true, states: true };
      const result = await run(drawn.algorithm, options);
      const { events, moments, passing } = confirmRun(drawn, options, result);
      const shown = await watch(drawn.algorithm, (algorithm) => run(algorithm, { ...options, record: false }));
      const expected = sorted(moments.map(showMoment));
      expect(shown.moments, `seed ${seed}`).toEqual(
        showsOnlyTruth(drawn) ? expected : expect.arrayContaining(expected),
      );
      met.add(result.verdict).add(passing && "passing failure");
      for (const { kind, fate, overtake, resumed } of events)
        for (const what of [kind, fate, overtake && "overtake", resumed.length > 1 && "resumed"]) met.add(what);
    }
    const verdicts = ["ok", "stuck", "violated", "passing failure"];
    const steps = ["alarm", "drop", "duplicate", "crash", "restart", "late", "lost", "overtake", "resumed"];
    expect([...met]).toEqual(expect.arrayContaining([...verdicts, ...steps]));
  });

  test("on threads", async () => {
    const files = new Map([
      [judged, await load("judged")],
      [timed, await load("timed")],
    ]);
    for (const seed of withBusy(60, 6)) {
      const drawn = draw(seed);
      const threads = seed % 4 === 0 ? 2 : "each";
      const options = { ...drawn.options, ...drawFaults(seed, drawn.ids), threads, pool, record: true, states: true };
      confirmRun(drawn, options, await run(files.get(drawn.algorithm), options));
    }
  });
});

describe("the direct loop", () => {
  const plain = (count) =>
    seeds(count)
      .map((seed) => draw(seed, { channels: "fifo", threads: [1, 2, "each", "each"][seed % 4], pool, states: true }))
      .filter(({ traits }) => !traits.alarms);

  test("is judged at each cut of the steps that it records", async () => {
    const algorithm = await load("judged");
    for (const drawn of plain(120)) confirmRun(drawn, {}, await run(algorithm, { ...drawn.options, record: true }));
  });

  test("ends where the model can, with a compiled receive", async () => {
    const algorithm = await load("unjudged");
    expect(Object.getOwnPropertySymbols(algorithm.receive)).toHaveLength(1);
    for (const { model, options } of plain(120)) {
      const worlds = model.reach({}, Infinity).filter((world) => model.isAtRest(world));
      const { outcome } = await run(algorithm, options);
      const ends = worlds.map((world) => showEnd(model.processesIn(world)));
      expect(ends, `seed ${options.seed}`).toContain(showEnd(outcome.processes));
    }
  });

  // It starts processes in batches, so only a larger ring has messages that come before a start.
  test("keeps to the model on a large ring", async () => {
    const algorithm = await load("unjudged");
    const ids = seeds(120).flatMap((seed) => (traitsOf(4 * seed).alarms ? [] : idsOf(seed, 4)));
    const options = { network: ring(ids), channels: "fifo", threads: 1, pool, states: true };
    const model = new Model(algorithm, options);
    const { recording, outcome } = await run(algorithm, { ...options, record: true });
    const { world } = follow(model, eventsOf(algorithm, recording));
    expect(model.isAtRest(world)).toBe(true);
    expect(showEnd(outcome.processes)).toBe(showEnd(model.processesIn(world)));
  });
});

const BUDGETS = [{}, {}, {}, {}, { drop: 1 }, { duplicate: 1 }, { crash: 1 }, { crash: 1, restart: 1 }];
const MOST_WORLDS = 2000;

/** Those of the seeds' searches that are small enough, each with all that the brute force finds. */
function* searches(count) {
  for (const seed of seeds(count)) {
    const faults = BUDGETS[dice(seed, 5)(BUDGETS.length)];
    const { drop = 0, duplicate = 0, crash = 0, restart = 0 } = faults;
    const budget = { drops: drop, duplicates: duplicate, crashes: crash, restarts: restart };
    const drawn = draw(seed, { budget, threads: 0 }, true);
    const worlds = drawn.model.reach(faults, MOST_WORLDS);
    if (worlds) yield { ...drawn, faults, label: `seed ${seed}`, truth: findingsIn(drawn.model, worlds) };
  }
}

function findingsIn(model, worlds) {
  const moments = worlds.map((world) => model.processesIn(world));
  const ends = moments.filter((_, at) => model.isAtRest(worlds[at]));
  const failures = [...(moments.every(isSafe) ? [] : ["violated"]), ...(ends.every(isDone) ? [] : ["stuck"])];
  return { moments: sorted(moments.map(showMoment)), ends: sorted(ends.map(showEnd)), failures };
}

/** The story is an execution of the model, within the budget, that ends in the failure. */
function confirmStory({ algorithm, model, faults, label }, { verdict, recording }) {
  const { world } = follow(model, eventsOf(algorithm, recording), faults);
  const last = model.processesIn(world);
  const stuck = model.isAtRest(world) && !isDone(last);
  expect(verdict, label).toBe(isSafe(last) ? stuck && "stuck" : "violated");
}

describe("an exhaustive search", () => {
  const all = [];
  const cases = () => (all.length > 0 ? all : Object.assign(all, [...searches(120)]));

  test.each([true, false])("sees every moment and every end, and no other, with reduce: %s", async (reduce) => {
    for (const each of cases()) {
      const { algorithm, options, truth, label } = each;
      const { result, ...shown } = await watch(algorithm, (it) => check(it, { ...options, exhaustive: true, reduce }));
      const moments = showsOnlyTruth(each) ? truth.moments : expect.arrayContaining(truth.moments);
      expect(shown, label).toEqual({ moments, ends: truth.ends });
      expect(result.verdict, label).toBe("ok");
      expect(result.complete, label).toBe(true);
    }
    expect(cases().length).toBeGreaterThan(60);
  });

  test.each([true, false])("gives the model's verdict, and a true story, with reduce: %s", async (reduce) => {
    const verdicts = new Set();
    for (const each of cases().slice(0, 30)) {
      const { algorithm, options, truth, label } = each;
      const { verdict, counterexample } = await check(algorithm, { ...options, exhaustive: true, reduce });
      expect(truth.failures.length > 0 ? truth.failures : ["ok"], label).toContain(verdict);
      if (verdict !== "ok") confirmStory(each, counterexample);
      verdicts.add(verdict);
    }
    expect(sorted(verdicts)).toEqual(["ok", "stuck", "violated"]);
  });
});

test("a sample sees only what can be, raises no false alarm, and misses nothing common", async () => {
  const [verdicts, felt] = [new Set(), new Set()];
  for (const each of searches(90)) {
    const { algorithm, model, faults, truth, label } = each;
    const options = { ...each.options, runs: 40 };
    const roll = dice(options.seed, 6);
    const walks = seeds(20).map(() => findingsIn(model, model.wander(roll)));
    const common = (kind) => truth[kind].filter((it) => walks.filter((walk) => walk[kind].includes(it)).length > 12);

    const shown = await watch(algorithm, (it) => check(it, options));
    for (const kind of ["moments", "ends"]) {
      if (kind === "ends" || showsOnlyTruth(each))
        expect(truth[kind], label).toEqual(expect.arrayContaining(shown[kind]));
      expect(shown[kind], label).toEqual(expect.arrayContaining(common(kind)));
    }
    const [last] = Object.keys(faults).slice(-1);
    const without = last && findingsIn(model, model.reach({ ...faults, [last]: 0 }, Infinity));
    if (without && shown.ends.some((end) => !without.ends.includes(end))) felt.add(last);

    const { verdict, counterexample } = await check(algorithm, options);
    expect([...truth.failures, ...(common("failures").length > 0 ? [] : ["ok"])], label).toContain(verdict);
    if (verdict !== "ok") confirmStory(each, counterexample);
    verdicts.add(verdict);
  }
  expect(sorted(verdicts)).toEqual(["ok", "stuck", "violated"]);
  expect(sorted(felt)).toEqual(["crash", "drop", "duplicate", "restart"]);
});
