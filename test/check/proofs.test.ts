// What fails in a run is never proved, and what processes share by accident is harmless or named.
import { always, atEnd, check, election, eventually, observe, ring, run } from "ringleader";
import { describe, expect, test } from "vitest";
import { ringleader, scratchFolder } from "../cli/ringleader.js";
import { loadPinging, pinging, pingingSource, sharedPool } from "./support.js";

const pool = sharedPool();
const three = { network: ring([1, 2, 3]), seed: 1, pool };
const PLACES = [{ engine: "sim" }, { threads: 1 }, { threads: "each" }];
const SEARCHES = [{ runs: 20 }, { exhaustive: true }];

/** The results of a run in each place, and of both searches. One that is refused gives its sentence. */
async function everywhere(algorithm, options = {}) {
  const refused = ({ name, message }) => ({ verdict: name === "InputError" ? "refused" : name, problems: [message] });
  const results = [];
  for (const place of PLACES) results.push(await run(algorithm, { ...three, ...options, ...place }).catch(refused));
  for (const search of SEARCHES)
    results.push(await check(algorithm, { ...three, ...options, ...search }).catch(refused));
  return results;
}

const verdictsOf = (results) => results.map(({ verdict }) => verdict);
const five = (item) => new Array(5).fill(item);

describe("a state that a clone would change", () => {
  const NOBODY = Object.freeze({});
  const NONE = Symbol("none");
  class Tally {
    #heard = [];
    add(id) {
      this.#heard.push(id);
    }
    first() {
      return this.#heard[0];
    }
  }
  // Each gives the first id that it has been given.
  const memories = {
    "a getter": [
      () => ({
        heard: [],
        get first() {
          return this.heard[0];
        },
      }),
      (state, id) => state.heard.push(id) && state.first,
    ],
    "a frozen object": [
      () => ({ box: {} }),
      (state, id) => {
        Reflect.set(state.box, "first", id);
        return Object.freeze(state.box).first;
      },
    ],
    "no prototype": [() => Object.create(null), (state, id) => (state.toString ??= id)],
    "a class with private fields": [() => new Tally(), (state, id) => state.add(id) ?? state.first()],
    "an object as a sentinel": [
      () => ({ first: NOBODY }),
      (state, id) => (state.first = state.first === NOBODY ? id : state.first),
    ],
    "a symbol as a sentinel": [
      () => ({ first: NONE }),
      (state, id) => (state.first = state.first === NONE ? id : state.first),
    ],
    "a closure": [
      () => {
        let first = 0;
        return { remember: (id) => (first ||= id) };
      },
      (state, id) => state.remember(id),
    ],
    "one list under two keys": [
      () => {
        const list = [];
        return { written: list, read: list };
      },
      (state, id) => state.written.push(id) && state.read[0],
    ],
    "the order of its keys": [
      () => ({}),
      (state, id) => Number(Object.keys(Object.assign(state, { [`p${id}`]: true }))[0].slice(1)),
    ],
  };

  // After two messages in either order, only the memory tells the states apart. The third makes it speak.
  const remembering = ([state, remember], allowed) =>
    pinging({
      initiators: "any",
      state,
      start(self) {
        for (const id of [1, 2]) self.send(self.next, { type: "tell", id });
      },
      receive(self, { type, id }, port) {
        if (type === "tell") {
          remember(self.state, id);
          self.send(port, { type: "told" });
        } else if (type === "ask") self.decide({ first: remember(self.state, 3) });
        else if (self.decision) self.send(port, { type: "ask" });
        else self.decide({ first: "asking" });
      },
      properties: [atEnd("remembers", ({ processes }) => allowed.includes(processes[1].decision.first))],
    });

  test.each(Object.entries(memories))("with %s, is searched as it runs", async (_, memory) => {
    const options = { network: ring([1, 2]), initiators: [1], channels: "non-fifo", seed: 1, exhaustive: true };
    expect(await check(remembering(memory, [1, 2]), options)).toMatchObject({ verdict: "ok", complete: true });
    for (const first of [1, 2]) {
      const { counterexample } = await check(remembering(memory, [first]), options);
      expect(counterexample).toMatchObject({ verdict: "violated", failed: ["remembers"] });
    }
  });
});

describe("a property that reads a state", () => {
  // Everyone is inside once all have started.
  const room = (top, state, enter, isInside) =>
    loadPinging(
      pool,
      `state: () => (${state}),
      start(self) { const { state } = self; ${enter}; self.send(self.next, { type: "ping" }); },
      properties: [always("somebody stays out", ({ processes }) => !processes.every(({ state }) => ${isInside}))],`,
      top,
    );

  test.each([
    [
      "a getter of a class",
      "class Door { #in = false; enter() { this.#in = true; } get at() { return this.#in; } }",
      "new Door()",
      "state.enter()",
      "state.at",
    ],
    ["a field beside a Date", "", "{ since: new Date(0), at: false }", "state.at = true", "state.at"],
    ["an inherited field", "", "Object.create({ open: true })", "state.at = true", "state.at && state.open"],
  ])("sees %s", async (_, ...parts) => {
    const algorithm = await room(...parts);
    expect(verdictsOf(await everywhere(algorithm))).toEqual(five("violated"));
  });

  test.each([
    ["a symbol", "const INSIDE = Symbol();"],
    ["a function", "function INSIDE() {}"],
  ])("is not passed for want of %s that a copy has lost", async (_, top) => {
    const algorithm = await room(top, "{ at: null }", "state.at = INSIDE", "state.at === INSIDE");
    expect(verdictsOf(await everywhere(algorithm))).toEqual(five(expect.stringMatching(/violated|error|refused/)));
  });

  test.each([
    ["a constant", "const modes = { held: {} };", "modes.held", "state.at === modes.held", "error"],
    ["a helper's", "const HELD = {}; const is = (s, m) => s.at === m;", "HELD", "is(state, HELD)", "error"],
    ["a list's", "const HELD = {}; const BUSY = [HELD];", "HELD", "BUSY.includes(state.at)", "error"],
    ["a method", "class Held { inside() { return true; } }", "new Held()", "state.at?.inside?.()", "error"],
    ["a class", "class Held {}", "new Held()", "state.at instanceof Held", "refused"],
    ["a constant's field", 'const HELD = { name: "held" };', "HELD", "state.at?.name === HELD.name", "violated"],
  ])("does not pass by testing a copy against %s", async (_, top, value, isInside, verdict) => {
    const algorithm = await room(top, "{ at: null }", `state.at = ${value}`, isInside);
    expect(verdictsOf(await everywhere(algorithm))).toEqual(five(verdict));
  });

  test("may read one field beside a function, or a getter that throws", async () => {
    const top = "class Lock { at = false; later = () => 0; queue = []; get head() { return this.queue[0].id; } }";
    const algorithm = await room(top, "{ lock: new Lock() }", "state.lock.at = true", "state.lock.at");
    expect(verdictsOf(await everywhere(algorithm))).toEqual(five("violated"));
  });

  test("sees a change in the order of an object's keys", async () => {
    const queueing = pinging({
      state: () => ({ queue: { a: 1, b: 1 } }),
      start(self) {
        self.state.queue = { b: 1, a: 1 };
        self.send(self.next, { type: "ping" });
      },
      receive(self) {
        self.state.queue = { a: 1, b: 1 };
      },
      properties: [always("a is first", ({ processes }) => Object.keys(processes[0].state.queue)[0] === "a")],
    });
    expect(await run(queueing, { ...three, engine: "sim" })).toMatchObject({ verdict: "violated" });
    for (const search of SEARCHES)
      expect(await check(queueing, { ...three, ...search })).toMatchObject({ verdict: "violated" });
  });

  test("may sort what it reads", async () => {
    const sorting = pinging({
      state: () => ({ heard: [] }),
      receive: (self, { id }) => void self.state.heard.push(9, id),
      properties: [always("sorted", ({ processes }) => processes.every(({ state }) => state.heard.sort()[0] !== 9))],
    });
    expect(await check(sorting, { ...three, exhaustive: true })).toMatchObject({ verdict: "ok", complete: true });
  });
});

describe("data that processes share by accident", () => {
  /** Each keeps its id at the start, and decides on what it finds there later. */
  const keeping = (place, top, parts = "") =>
    loadPinging(
      pool,
      `start(self) { ${place} = self.id; self.send(self.next, { type: "ping" }); },
      receive(self) { self.decide({ id: ${place} }); },
      properties: [atEnd("keeps its own", ({ processes }) => processes.every(({ id, decision }) => decision.id === id))],
      ${parts}`,
      top,
    );

  test.each(["kept", "log"])("the field self.%s is an error at its line", async (field) => {
    const results = await everywhere(await keeping(`self.${field}`));
    expect(results).toMatchObject(five({ verdict: "error", problems: [expect.stringContaining(field)] }));
    expect(results[0].error.where).toMatch(/mine\.js:6:/);
  });

  test.each([
    ["a module's variable", "kept", "kept", "let kept;", ""],
    ["a closure's variable", "kept", "box().id", "const box = (() => { const kept = {}; return () => kept; })();", ""],
    [
      "a shallow copy of a constant",
      "FRESH",
      "self.state.box.id",
      "const FRESH = { box: {} };",
      "state: () => ({ ...FRESH }),",
    ],
  ])("%s is named as the cause", async (_, name, ...parts) => {
    const results = await everywhere(await keeping(...parts));
    const problems = [expect.stringContaining(`changes ${name}, declared outside its handlers`)];
    expect(results.slice(0, 3)).toMatchObject(PLACES.map(() => ({ verdict: "error", problems })));
    const failed = { verdict: expect.stringMatching(/error|refused/), problems };
    expect(results.slice(3)).toMatchObject([failed, failed]);
  });

  test.each([
    ["a cache", "const squares = new Map();", "squares.set(id, squares.get(id) ?? id * id).get(id)"],
    ["a cache filled by getOrInsert", "const squares = new Map();", "squares.getOrInsert(id, id * id)"],
    ["a generator", "const turns = (function* () { for (;;) yield 0; })();", "(turns.next(), id * id)"],
    ["an iterator helper", "const box = { turns: [1].values().map(String) };", "(box.turns.toArray(), id * id)"],
    ["a counter", "let calls = 0;", "(calls++, id * id)"],
  ])("%s does no harm, but is no part of a proof", async (_, top, square) => {
    const results = await everywhere(
      await loadPinging(pool, `receive: (self, { id }) => self.decide(${square}),`, top),
    );
    expect(verdictsOf(results)).toEqual(five("ok").with(-1, "limit"));
    expect(results.at(-1)).toMatchObject({ complete: false, leftOut: ["values of module variables"] });
  });

  test("a property may not read a counter that the handlers raise and lower", async () => {
    const parts = `start(self) { inside++; self.send(self.next, { type: "ping" }); }, receive() { inside--; },
      properties: [always("mutex", () => inside <= 1)],`;
    const results = await everywhere(await loadPinging(pool, parts, "let inside = 0;"));
    expect(results).toEqual(five({ verdict: "refused", problems: [expect.stringContaining("reads inside")] }));
  });

  test("a private field of an object of the file is named", async () => {
    const top = "class Count { #n = 0; next() { return this.#n++; } } const count = new Count();";
    const algorithm = await loadPinging(pool, "receive(self) { self.decide({ turn: count.next() }); },", top);
    for (const { verdict, problems } of await everywhere(algorithm)) {
      expect(verdict).toMatch(/error|refused/);
      expect(problems[0]).toMatch(/changes count|not deterministic/);
    }
  });

  test("a timestamp in a state is not blamed on a counter", async () => {
    const parts = "state: () => ({ since: performance.now() }), receive() { heard++; },";
    expect((await run(await loadPinging(pool, parts, "let heard = 0;"), three)).verdict).toBe("ok");
  });

  test("a generator function of the file leaves a proof whole", async () => {
    const top = "function* twice(id) { yield* [id, id]; }";
    const algorithm = await loadPinging(pool, "receive: (self, { id }) => self.decide([...twice(id)]),", top);
    expect((await everywhere(algorithm)).at(-1)).toMatchObject({ verdict: "ok", complete: true });
  });

  test("a constant that is only read leaves a proof whole", async () => {
    const results = await everywhere(
      await keeping("self.state.id", "const FRESH = { id: 0, list: [1] };", "state: () => ({ ...FRESH }),"),
    );
    expect(verdictsOf(results)).toEqual(five("ok"));
    expect(results.at(-1).complete).toBe(true);
  });
});

test.each([
  ["Date.now()", ""],
  ["Temporal.Now.instant().epochMilliseconds", ""],
  ["Now.instant().epochMilliseconds", "const { Now } = Temporal;"],
])("reading the real time with %s forfeits a proof", async (time, top) => {
  const late = await loadPinging(pool, `receive: (self) => self.decide(${time} > 0),`, top);
  expect(await check(late, { ...three, exhaustive: true })).toMatchObject({ complete: false, leftOut: ["timings"] });
});

test("Math.random under another name forfeits a proof", async () => {
  const lucky = await loadPinging(pool, "receive: (self) => self.decide(random() < 2),", "const { random } = Math;");
  expect(await check(lucky, { ...three, exhaustive: true })).toMatchObject({
    complete: false,
    leftOut: ["random draws"],
  });
});

describe("self, once its handler has returned", () => {
  const atItsLine = { verdict: "error", problems: [expect.stringMatching(/synchronous.*mine\.js:6:/)] };

  test.each([
    ["a promise", "receive(self) { Promise.resolve().then(() => self.decide(1)); },"],
    ["a timer", "receive(self) { setTimeout(() => self.send(self.next, { type: 'late' }), 1); },"],
  ])("is an error in %s, with and without a repair", async (_, parts) => {
    const algorithm = await loadPinging(pool, parts);
    for (const repair of [undefined, "sequence-numbers"])
      expect(await everywhere(algorithm, { repair })).toMatchObject(five(atItsLine));
  });

  test.each([
    ["an async handler", "async receive(self) { await null; self.decide(1); },"],
    ["a timer that has kept send", "receive({ send, next }) { setTimeout(() => send(next, { type: 'late' }), 1); },"],
  ])("is an error in %s, under a repair too", async (_, parts) => {
    const algorithm = await loadPinging(pool, parts);
    const results = await everywhere(algorithm, { repair: "sequence-numbers" });
    expect(results).toMatchObject(five({ verdict: "error", problems: [expect.stringContaining("synchronous")] }));
  });

  test("is not missed through a state that a promise has kept", async () => {
    const algorithm = await loadPinging(
      pool,
      `state: () => ({ late: false }),
      receive({ state }) { Promise.resolve().then(() => { state.late = true; }); },
      properties: [always("on time", ({ processes }) => processes.every(({ state }) => !state.late))],`,
    );
    expect((await run(algorithm, three)).verdict).not.toBe("ok");
    expect((await check(algorithm, { ...three, exhaustive: true })).complete).toBe(false);
  });

  test("may be left alone by a promise", async () => {
    const algorithm = await loadPinging(
      pool,
      "receive(self, { id }) { Promise.resolve(id).then(String); self.halt(); },",
    );
    expect(verdictsOf(await everywhere(algorithm))).toEqual(five("ok"));
  });

  test("is named by the command, which exits 1", async () => {
    const cwd = scratchFolder({ "mine.js": pingingSource("receive(self) { queueMicrotask(() => self.halt()); },") });
    const { status, stdout } = await ringleader("check mine.js -n 3 --exhaustive", { cwd });
    expect(stdout).toMatch(/Verdict +error/);
    expect(stdout).toMatch(/self\.halt.*mine\.js:6:/s);
    expect(status).toBe(1);
  });
});

describe("an election that takes the ids to be 1 to n", () => {
  const counting = pinging({
    uniform: false,
    problem: election({ winner: "max" }),
    start(self) {
      self.decide({ leader: self.n });
      self.halt();
    },
  });

  test.each([false, true])("fails on ids with gaps, with exhaustive: %s", async (exhaustive) => {
    const { counterexample } = await check(counting, { exhaustive, seed: 1 });
    expect(Math.max(...counterexample.ids)).toBeGreaterThan(counterexample.n);
  });

  test("is proved for the ids that were given", async () => {
    expect(await check(counting, { ...three, exhaustive: true })).toMatchObject({ verdict: "ok", complete: true });
  });
});

test("the seed fixes a run in rounds in which handlers throw", async () => {
  const algorithm = await loadPinging(
    pool,
    `synchronous: true,
    receive(self, message) { if (self.id % 3 === 0) throw new Error("oh"); self.send(self.next, message); },`,
  );
  const options = { network: ring([1, 2, 6, 4, 5, 3]), seed: 1, pool };
  const { fingerprint, messages, error } = await run(algorithm, { ...options, engine: "sim", record: true });
  expect(error.process).toBe("6");
  for (const threads of [1, 2, "each"])
    expect(await run(algorithm, { ...options, threads, record: true })).toMatchObject({ fingerprint, messages, error });
  expect(await observe(algorithm, { ...options, runs: 30 })).toMatchObject({ runs: 30, distinct: 1 });
});

describe("a declared bound on messages", () => {
  const bounded = (extra, parts) =>
    pinging({ about: { summary: "", bound: { formula: "about n", atMost: ({ n }) => n + extra } }, ...parts });
  const sim = { ...three, engine: "sim" };

  test("may be met, but not passed", async () => {
    const over = { verdict: "violated", problems: [expect.stringMatching(/sent 3,.* about n allows 2/)] };
    expect(await run(bounded(0), sim)).toMatchObject({ verdict: "ok" });
    expect(await run(bounded(-1), sim)).toMatchObject(over);
    expect(await check(bounded(-1), { ...three, runs: 5 })).toMatchObject(over);
  });

  test("leaves out announcements, and runs with faults", async () => {
    const problem = { name: "none", properties: [], announcement: ["ping"] };
    expect(await run(bounded(-1, { problem }), sim)).toMatchObject({ verdict: "ok" });
    for (const faults of [{ duplicate: 1 }, { crashes: [{ process: 1, at: 5 }] }])
      expect(await run(bounded(-1), { ...sim, faults })).toMatchObject({ verdict: "ok" });
  });

  test("is said to be no part of a proof", async () => {
    const { coverage } = await check(bounded(0), { ...three, exhaustive: true });
    expect(coverage).toContainEqual(expect.stringContaining("does not cover the bound"));
  });
});

describe("a token that circles for ever", () => {
  const circling = (parts) =>
    pinging({
      state: () => ({ visited: false, odd: false }),
      start: (self) => void (self.id === 1 && self.send(self.next, { type: "token" })),
      receive(self, message) {
        self.state = { visited: true, odd: !self.state.odd };
        self.send(self.next, message);
      },
      ...parts,
    });
  const everyone = (key) => eventually(key, ({ processes }) => processes.every(({ state }) => state[key]));
  const within = (horizon, ...properties) => ({ problem: { name: "for ever", horizon, properties } });

  test("is proved, since nobody asked it to end", async () => {
    const result = await check(circling({ properties: [everyone("visited")] }), { ...three, exhaustive: true });
    expect(result).toMatchObject({ verdict: "ok", complete: true });
    expect(result.coverage).toContainEqual(expect.stringContaining("executions never end"));
  });

  test("is stuck if what is to hold eventually does not stay", async () => {
    const { counterexample } = await check(circling({ properties: [everyone("odd")] }), { ...three, exhaustive: true });
    expect(counterexample).toMatchObject({ verdict: "stuck", failed: ["odd"], loopFrom: expect.any(Number) });
  });

  test("takes a run and a sample to their limit, without a horizon", async () => {
    for (const result of [
      await run(circling(), { ...three, engine: "sim", maxSteps: 500 }),
      await check(circling(), { ...three, maxSteps: 500 }),
    ])
      expect(result.verdict).toBe("limit");
  });

  test("reaches a horizon although the clock stands", async () => {
    const algorithm = circling(within(100, everyone("visited")));
    expect(await run(algorithm, { ...three, engine: "sim" })).toMatchObject({ verdict: "ok", ending: "horizon" });
    expect(await check(algorithm, { ...three, runs: 5 })).toMatchObject({ verdict: "ok" });
  });

  test("is no failure if an alarm ends it", async () => {
    const polling = circling({
      start(self) {
        self.send(self.next, { type: "token" });
        self.setAlarm("enough", 10);
      },
      receive: (self, message) => void (self.decision || self.send(self.next, message)),
      alarm: (self) => self.decide(true),
      properties: [eventually("decided", ({ processes }) => processes.every(({ decision }) => decision))],
    });
    expect(await check(polling, { ...three, exhaustive: true })).toMatchObject({ verdict: "ok" });
    const { verdict } = await check(polling, { ...three, runs: 5, maxSteps: 5000 });
    expect(["ok", "limit"]).toContain(verdict);
  });

  test("keeps no alarm from going off on the way", async () => {
    const algorithm = circling({
      ...within(
        100,
        eventually("woken", ({ processes }) => processes.every(({ decision }) => decision === 60)),
      ),
      start(self) {
        self.send(self.next, { type: "token" });
        self.setAlarm("wake", 60);
      },
      alarm: (self) => self.decide(self.now),
    });
    expect(await run(algorithm, { ...three, engine: "sim" })).toMatchObject({ verdict: "ok", ending: "horizon" });
  });
});
