// Holds each reduction of the search, and each rule of the textbook's forms and adversary, against a brute force.
// BRUTE_FORCE_SEEDS=1000..3000 tries other cases.
import { fileURLToPath } from "node:url";
import {
  always,
  atEnd,
  check,
  graph,
  historyOf,
  loadAlgorithm,
  replay,
  ring,
  run,
  sometimes,
  ThreadPool,
  within,
} from "ringleader";
import { afterAll, describe, expect, test } from "vitest";
import acting, {
  isDone,
  isInOrder,
  isInside,
  isSafe,
  isWanted,
  kindOf,
  orderMonitor,
  sightOf,
} from "./drawn/acting.ts";
import alarming from "./drawn/alarming.ts";
import blocking, { asHandlers as blockingHandlers } from "./drawn/blocking.ts";
import { dice, idsOf } from "./drawn/dice.ts";
import { consistentCuts, follow, ordersAlong, outcomeAt } from "./drawn/follow.ts";
import { isFair, loopsAmong, Model } from "./drawn/model.ts";
import round, { asHandlers as roundHandlers } from "./drawn/round.ts";

const pool = new ThreadPool();
afterAll(() => pool.close());

const [FIRST, LAST] = (process.env.BRUTE_FORCE_SEEDS ?? "1..160").split("..").map(Number);
/** Their loops are of the rarer kinds. */
const LOOPING = [210, 260, 280, 298, 360, 568];
const SEEDS = [...Array.from({ length: LAST - FIRST + 1 }, (_, at) => FIRST + at), ...LOOPING];
const FORMS = { acting, alarming, blocking, round };
const HANDLERS = { acting, alarming, blocking: blockingHandlers, round: roundHandlers };

const files = {};
const load = (form) =>
  (files[form] ??= loadAlgorithm(fileURLToPath(new URL(`drawn/${form}.ts`, import.meta.url)), { pool }));
const sorted = (items) => [...new Set(items)].sort();
const prefixesOf = (order) => order.map((_, at) => order.slice(0, at + 1));
const eventsOf = (algorithm, recording) => historyOf(algorithm, recording).steps.map(({ event }) => event);
const showEnd = ({ processes }) =>
  JSON.stringify(
    processes.map((it) => [it.alive, it.halted, it.decision ?? null, it.claims, it.state.light, it.state.trail]),
  );

function draw(seed) {
  const roll = dice(seed, 12);
  const ids = idsOf(seed, 2 + roll(2));
  const kind = kindOf(ids[0]);
  const network = kind.oneWay || roll(2) ? ring(ids) : graph(ids.slice(1).map((id, before) => [ids[before], id, 1]));
  const initiators = ids.filter((_, process) => process === seed % ids.length || roll(3) > 0 || kind.form === "round");
  const [channels, inputs] = [roll(2) || kind.rounds ? "fifo" : "non-fifo", ids.map(() => roll(2))];
  const options = { network, initiators, channels, inputs, rounds: kind.rounds, seed };
  return { ...kind, ids, roll, options, algorithm: FORMS[kind.form], label: `seed ${seed}` };
}

/** Runs an algorithm whose properties hold everywhere, and gives what they were shown. */
async function watch(algorithm, { monitored, bounded }, work) {
  const [moments, ends, orders] = [[], [], []];
  const properties = [
    always("noted", (outcome) => moments.push(sightOf(outcome)) > 0),
    atEnd("noted at the end", (outcome) => ends.push(showEnd(outcome)) > 0),
    ...(monitored ? [orderMonitor((order) => orders.push(order.join()))] : []),
    ...(bounded ? [within("inside", isInside)] : []),
  ];
  const result = await work({ ...algorithm, properties });
  return { result, shown: { moments: sorted(moments), ends: sorted(ends), orders: sorted(orders) } };
}

const BUDGETS = [
  ...[{}, {}, {}, { drop: 1 }, { duplicate: 1 }, { crash: 1 }, { crash: 1 }, { crash: 1, drop: 1 }],
  ...[
    { crash: 1, restart: 1 },
    { crash: 1, restart: 1 },
    { crash: 2, restart: 1 },
  ],
];
const MOST_WORLDS = 700;

/** A search, with all that the brute force finds; none if that is too much, or nothing. */
function drawSearch(seed) {
  const drawn = draw(seed);
  const { roll, ids, form } = drawn;
  const faults = BUDGETS[roll(BUDGETS.length)];
  const { drop = 0, duplicate = 0, crash = 0, restart = 0 } = faults;
  const budget = { drops: drop, duplicates: duplicate, crashes: crash, restarts: restart };
  // Rounds without faults are first run once, and such a run is shown more than is within the bounds.
  const bounded = roll(4) === 0 && (!drawn.rounds || Object.keys(faults).length > 0);
  const [monitored, isOpen] = [roll(3) === 0, ids.length === 2 && roll(4) === 0];
  const options = { ...drawn.options, ...(isOpen && { inputs: undefined }), budget, exhaustive: true, threads: 0 };
  const modelFor = (inputs) => new Model(HANDLERS[form], { ...options, inputs, late: true, keepsOrder: monitored });
  const found = { moments: [], ends: [], orders: [], failures: [], loops: [], wanted: false };
  for (const inputs of isOpen ? [0, 1, 2, 3].map((bits) => [bits >> 1, bits & 1]) : [options.inputs]) {
    const model = modelFor(inputs);
    const all = model.reach(faults, MOST_WORLDS, (world) => !bounded || isInside(model.outcomeIn(world)));
    if (!all?.[0].inside) return [];
    found.orders.push(...all.flatMap(({ order }) => prefixesOf(order).map(String)));
    for (const world of all.filter(({ inside }) => inside)) {
      const outcome = model.outcomeIn(world);
      found.moments.push(sightOf(outcome));
      found.wanted ||= isWanted(outcome);
      if (!isSafe(outcome) || !prefixesOf(world.order).every(isInOrder)) found.failures.push("violated");
      if (model.isAtRest(world) && found.ends.push(showEnd(outcome)) && !isDone(outcome)) found.failures.push("stuck");
    }
    for (const loop of loopsAmong(all)) {
      const isBad = !loop.every((world) => isDone(model.outcomeIn(world)));
      found.loops.push(!isBad ? "harmless loop" : isFair(model, loop) ? "bad loop" : "unfair loop");
    }
  }
  const { moments, ends, orders, failures, loops, wanted } = found;
  const truth = { moments: sorted(moments), ends: sorted(ends), orders: sorted(orders) };
  const verdicts = sorted([...failures, ...(loops.includes("bad loop") ? ["stuck"] : [])]);
  return { ...drawn, options, faults, monitored, bounded, modelFor, truth, verdicts, loops, wanted };
}

/** A recording keeps only each process's order. */
function asTold(events, sentences) {
  return sentences.map((sentence) => {
    const [id] = sentence.match(/(?<=^|^Round \d+: | ms, )\d+(?= )|\d+(?= is (dropped|duplicated|down)|, which has)/);
    return events.splice(
      events.findIndex(({ process }) => process === Number(id)),
      1,
    )[0];
  });
}

/** The story is an execution of the model, within the budget and the bounds, that ends in the failure. */
function confirmStory({ algorithm, modelFor, faults, bounded, label }, { verdict, recording, loopFrom, steps }) {
  const model = modelFor(recording.setup.inputs);
  const { world, path } = follow(model, asTold(eventsOf(algorithm, recording), steps), faults);
  const last = model.outcomeIn(world);
  if (bounded)
    expect(
      [...path, world].every((each) => isInside(model.outcomeIn(each))),
      label,
    ).toBe(true);
  if (loopFrom !== undefined) {
    const loop = path.slice(loopFrom - 1);
    expect(showEnd(model.outcomeIn(loop[0])), label).toBe(showEnd(last));
    expect(
      isFair(model, loop, ({ step }) => [step]),
      label,
    ).toBe(true);
  }
  const isStuck = (loopFrom !== undefined || model.isAtRest(world)) && !isDone(last);
  expect
    .soft(verdict, label)
    .toBe(isSafe(last) && prefixesOf(world.order).every(isInOrder) ? isStuck && "stuck" : "violated");
}

const MODES = { "no reduction": { reduce: false }, "ample sets": {}, "sleep sets": { ampleSets: false } };

const all = [];
const cases = () => (all.length > 0 ? all : Object.assign(all, SEEDS.flatMap(drawSearch)));

/** With the properties that the brute force has judged. */
function judgedOf({ algorithm, monitored, bounded }, ...others) {
  const [safe, done, inOrder] = algorithm.properties;
  const optional = [monitored && inOrder, bounded && within("inside", isInside)].filter(Boolean);
  return { ...algorithm, properties: [safe, done, ...optional, ...others] };
}

describe("an exhaustive search", () => {
  test("sees every moment, end, order of claims and loop, and no other, with each reduction", async () => {
    const spared = new Set();
    for (const each of cases()) {
      const states = {};
      for (const [name, mode] of Object.entries(MODES)) {
        const label = `${each.label}, ${name}`;
        const { result, shown } = await watch(each.algorithm, each, (it) => check(it, { ...each.options, ...mode }));
        expect.soft(shown, label).toEqual(each.truth);
        expect.soft(result, label).toMatchObject({ verdict: "ok", complete: true });
        expect.soft(/executions never end/.test(result.coverage), label).toBe(each.loops.length > 0);
        states[name] = result.states;
      }
      expect.soft(states["sleep sets"], each.label).toBe(states["no reduction"]);
      if (states["ample sets"] < states["no reduction"])
        for (const what of [each.form, each.rounds && "rounds", ...Object.keys(each.faults)]) spared.add(what);
    }
    const kinds = [...Object.keys(FORMS), "rounds", "drop", "duplicate", "crash", "restart"];
    expect([...spared]).toEqual(expect.arrayContaining(kinds));
  });

  test("gives the model's verdict, and a true story, with each reduction", async () => {
    const met = new Set();
    for (const each of cases()) {
      const { bounded, verdicts, wanted, form, seed, label } = each;
      // Such a search proves safety alone, and goes on to a long sample.
      if (bounded && form !== "acting") continue;
      const judged = judgedOf(each, sometimes("wanted", isWanted));
      const mode = Object.values(MODES)[seed % 3];
      const { verdict, counterexample } = await check(judged, { ...each.options, ...mode });
      expect.soft(verdicts.length > 0 ? verdicts : [wanted ? "ok" : "violated"], label).toContain(verdict);
      expect.soft(counterexample !== undefined, label).toBe(verdicts.length > 0);
      if (counterexample) confirmStory({ ...each, algorithm: judged }, counterexample);
      met.add(counterexample?.loopFrom === undefined ? verdict : "bad loop").add(!counterexample && !wanted && "never");
      if (verdict === "ok") for (const loop of each.loops) met.add(loop);
    }
    const kinds = ["ok", "stuck", "violated", "never", "bad loop", "harmless loop", "unfair loop"];
    expect([...met]).toEqual(expect.arrayContaining(kinds));
  });

  test("gives one verdict and one story on 0, 1 and 2 threads", async () => {
    const verdicts = new Set();
    for (const { form, options, label, seed } of cases().filter(
      ({ seed, ids }) => seed % 7 === 0 && seed % 2 === 1 && ids.length === 2,
    )) {
      const open = { ...options, inputs: undefined, initiators: undefined, ampleSets: seed % 4 === 1, pool };
      const told = [];
      for (const threads of [0, 1, 2]) {
        const { verdict, states, coverage, counterexample } = await check(await load(form), { ...open, threads });
        told.push({ verdict, states, coverage, story: counterexample?.story });
        verdicts.add(verdict);
        if (threads < 2 || !counterexample || counterexample.loopFrom) continue;
        const again = await replay(await load(form), counterexample.recording, { pool });
        expect(again.verdict, label).toBe(verdict);
      }
      expect(told, label).toEqual([told[0], told[0], told[0]]);
    }
    expect(verdicts.size).toBeGreaterThan(1);
  });
});

test("a sample sees only what can be, and tells true stories", async () => {
  for (const each of cases().filter(({ seed, endless, bounded }) => seed % 2 === 0 && !endless && !bounded)) {
    // A sample also has a process restart long after all is quiet, and a `round` can tell.
    if (each.form === "round" && each.faults.restart) continue;
    const options = { ...each.options, exhaustive: false, runs: 20 };
    const { shown } = await watch(each.algorithm, each, (it) => check(it, options));
    for (const [kind, seen] of Object.entries(shown))
      expect.soft(each.truth[kind], each.label).toEqual(expect.arrayContaining(seen));
    const judged = judgedOf(each);
    const { verdict, counterexample } = await check(judged, options);
    expect.soft([...each.verdicts, "ok"], each.label).toContain(verdict);
    if (counterexample) confirmStory({ ...each, algorithm: judged }, counterexample);
  }
});

describe("a run is judged on what is in flight at each cut, and on each order of its claims", () => {
  const runs = (seeds) =>
    seeds.map(draw).flatMap((drawn) => {
      const { roll, ids, endless } = drawn;
      const crashes = roll(4) ? [] : [{ process: ids[0], at: 1, ...(roll(2) && { restartAt: 2 }) }];
      const faults = { drop: roll(4) ? 0 : 0.2, duplicate: roll(3) ? 0 : 0.3, crashes };
      return endless ? [] : { ...drawn, options: { ...drawn.options, faults, record: true, states: true } };
    });

  function confirmRun({ algorithm, form, options, rounds, label }, result) {
    const model = new Model(HANDLERS[form], options);
    const any = { drop: Infinity, duplicate: Infinity, crash: Infinity, restart: Infinity };
    const { world, lanes } = follow(model, eventsOf(algorithm, result.recording), any);
    expect(model.isAtRest(world), label).toBe(true);
    expect(showEnd(result.outcome), label).toBe(showEnd(model.outcomeIn(world)));
    const isTimed = rounds || form === "alarming" || options.faults.crashes.length > 0;
    const cuts = consistentCuts(lanes, isTimed || (({ usesAlarms }) => usesAlarms));
    const moments = cuts.map((cut) => outcomeAt(model, lanes, cut));
    const orders = ordersAlong(lanes, cuts).flatMap(prefixesOf);
    const isRight = moments.every(isSafe) && orders.every(isInOrder);
    expect.soft(result.verdict, label).toBe(!isRight ? "violated" : isDone(moments.at(-1)) ? "ok" : "stuck");
    return { moments: sorted(moments.map(sightOf)), orders: sorted(orders.map(String)) };
  }

  test("in sim", async () => {
    for (const each of runs(SEEDS)) {
      const options = { ...each.options, engine: "sim" };
      const truth = confirmRun(each, await run(each.algorithm, options));
      const { shown } = await watch(each.algorithm, { monitored: true }, (it) =>
        run(it, { ...options, record: false }),
      );
      expect.soft(shown, each.label).toMatchObject(truth);
    }
  });

  test("on threads", async () => {
    for (const each of runs(SEEDS.filter((seed) => seed % 3 === 0))) {
      const threads = [1, 2, "each"][each.roll(3)];
      const result = await run(await load(each.form), { ...each.options, threads, pool });
      confirmRun(each, result);
      const again = await replay(each.algorithm, result.recording, { engine: "sim", states: true });
      expect([again.verdict, showEnd(again.outcome)], each.label).toEqual([result.verdict, showEnd(result.outcome)]);
    }
  });
});
