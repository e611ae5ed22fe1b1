// The compile step must never change a run. Counting phases makes a run use the handler as it was written.
import { join } from "node:path";
import { loadAlgorithm, ring, run, ThreadPool } from "ringleader";
import { hirschbergSinclair, lcr } from "ringleader/algorithms";
import { afterAll, expect, test } from "vitest";
import { expectRefusal, scratchFolder } from "./ringleader.js";

const pool = new ThreadPool();
afterAll(() => pool.close());

const isCompiled = ({ receive }) => receive[Symbol.for("ringleader.fieldwise")]?.source === String(receive);

/** Process 1 sends messages of several shapes. Process 3 claims whatever reaches it, and `handler` is the rest. */
const source = (
  handler,
  parameters = "self, message, port",
  more = "",
) => `import { defineAlgorithm } from "ringleader";
const kept = [];
const receive = (self, id) => self.claim({ type: "helped", id });
${more}
export default defineAlgorithm({
  name: "mine", network: "ring", initiators: "all", problem: { name: "anything", properties: [] },
  state: () => ({ count: 0 }),
  start(self) {
    if (self.id !== 1) return;
    for (const id of [1, 2, 3, 0.5, -0, 2 ** 31, 4]) self.send(self.next, { type: "a", id });
    for (const on of [true, false]) self.send(self.next, { on, type: "b" });
    for (const text of ["x", "y"]) self.send(self.next, { type: "c", id: 5, text });
    for (const id of [6, 7]) self.send(self.next, { type: "a", id, unread: id + 0.5 });
    self.send(self.next, { type: "d" });
  },
  receive(${parameters}) {
    ${handler}
  },
});`;

const load = (text) => loadAlgorithm(join(scratchFolder({ "mine.js": text }), "mine.js"));

async function outcomeOf(algorithm, options) {
  const result = await run(algorithm, { network: ring([1, 2, 3]), threads: 1, pool, ...options });
  const { verdict, messages, depth, undelivered, error } = result;
  const claims = result.outcome.processes.map((process) => process.claims);
  return { verdict, messages, depth, undelivered, claims, error };
}

const LAST = `if (self.id === 3) return void self.claim({ type: message.type, id: message.id, on: message.on,
  text: message.text, unread: message.unread });`;

test.each([
  ["relays", "self.send(self.next, message);"],
  ["relays past a queue's end", "for (let i = 0; i < 700; i++) self.send(self.next, message);"],
  ["writes messages out", `self.send(self.next, { id: message.id, type: "e" }); self.send(self.next, { type: "f" });`],
  [
    "sends other kinds of value",
    `self.send(self.next, { type: "e", id: [1, "1", null, {}, 2.5, true, 3][self.state.count++ % 7] });`,
  ],
  [
    "sends in a send",
    `self.send((self.state.count++, 0), { type: "e", id: self.send(0, message) ?? self.state.count });`,
  ],
  ["takes fields apart", `const { id = 9, type } = message; self.send(self.next, { type: "e", id, text: type });`],
  [
    "reads later",
    "kept.push(() => message.id); if (message.type === 'd') for (const read of kept.splice(0)) receive(self, read());",
  ],
  [
    "postpones",
    "if (message.type === 'd') self.state.count = 1; if (!self.state.count) self.postpone(); else self.send(0, message);",
  ],
  [
    "postpones after sending much",
    "for (let i = 0; i < 300; i++) self.send(0, { type: 'e', id: i }); self.postpone();",
  ],
  ["throws", "self.send(0, message);\nif (message.id === 3) throw new Error('three');"],
  ["relays to no port", "self.send(message.id === 3 ? 2 : 0, message);"],
  ["writes to no port", "self.send(message.id === 3 ? '0' : 0, { type: 'e', id: 1 });"],
  [
    "has many sends",
    Array.from({ length: 36 }, (_, id) => `self.send(0, { type: "e${id % 3}", id: ${id} });`).join(""),
  ],
  ["has names outside ASCII", "const { größe = 1 } = message; self.send(0, { type: 'é😀', größe, id: größe });"],
  [
    "breaks a line in a template",
    "self.send(0, { type: 'e', id: `\n`.length });\nif (message.id === 3) message.on.off;",
  ],
  ["returns a promise", "if (message.id === 3) return Promise.resolve();"],
])("a compiled handler that %s does as it was written", async (_, handler) => {
  const algorithm = await load(source(`${LAST} ${handler}`));
  expect(isCompiled(algorithm)).toBe(true);

  const written = await outcomeOf(algorithm, { phases: true });
  expect(written.messages.delivered).toBeGreaterThan(2);
  expect(await outcomeOf(algorithm)).toEqual(written);
  if (!written.error) expect(await outcomeOf(algorithm, { threads: 3 })).toEqual(written);
});

test.each([
  ["changes a field", "message.id = 8; self.send(0, message);"],
  ["counts in a field", "(message.id)++; self.send(0, message);"],
  ["deletes a field", "delete message.id; self.send(0, message);"],
  ["assigns to a field by a pattern", "({ count: message.id } = self.state); self.send(0, message);"],
  ["loops over a field", "for (message.id of [8]) self.send(0, message);"],
  ["passes the message on", "Object.assign(message, { id: 8 }); self.send(0, message);"],
  ["spreads the message", "self.send(0, { ...message });"],
  ["nests the message", "self.send(0, { type: 'e', id: message });"],
  ["takes the rest", "const { id, ...rest } = message; self.send(0, rest);"],
  ["computes a key", "self.send(0, { type: 'e', id: message[['id'][0]] });"],
  ["reads what every object has", "self.send(0, { type: 'e', id: typeof message.toString });"],
  ["relays later", "kept.push(() => self.send(0, message));"],
  ["replaces the message", "message = { type: 'e' }; self.send(0, message);"],
  ["replaces self", "self = { send() {} }; self.send(0, message);"],
  ["reads its arguments", "arguments[1].id = 8; self.send(0, message);"],
  ["reads this", "self.send(0, { type: 'e', text: this.name });"],
  ["declares a function", "function port() {} self.send(0, { type: 'e', text: typeof port });"],
  ["has a name of the copy's", "const $ = 8; self.send(0, { type: 'e', id: $ });"],
])("a handler that %s is left alone", async (_, handler) => {
  expect(isCompiled(await load(source(`${LAST} ${handler}`)))).toBe(false);
});

test("a message may be taken apart in the parameters", async () => {
  const algorithm = await load(
    source("if (me.id === 2) me.send(0, { type: 'e', id: got }); me.claim({ type, got });", "me, { type, id: got }"),
  );
  expect(isCompiled(algorithm)).toBe(true);
  expect(await outcomeOf(algorithm)).toEqual(await outcomeOf(algorithm, { phases: true }));
});

test("an error in the parameters names its place", async () => {
  const algorithm = await load(source("", "self, { type,\nbody: { id } }"));
  const { error } = await outcomeOf(algorithm);
  expect(error.where).toMatch(/mine\.js:17:9$/);
});

test("the copy is what runs, unless the run is observed", async () => {
  const algorithm = await load(source("self.claim({ type: String(/dispatch/.test(new Error().stack)) });"));
  const second = async (options) => (await outcomeOf(algorithm, options)).claims[1][1].type;
  expect([await second({}), await second({ record: true })]).toEqual(["true", "false"]);
});

test("a compiled handler that never returns is stopped, at its own line", async () => {
  const algorithm = await load(source("self.state.count++;\nif (message.id === 3) for (;;) self.state.count++;"));
  const { verdict, error } = await outcomeOf(algorithm, { maxHandlerSeconds: 1 });
  expect([isCompiled(algorithm), verdict, error.process]).toEqual([true, "limit", "2"]);
  expect(error.where).toMatch(/mine\.js:18:/);
});

test("a handler that takes the place of the one in the file is the one that runs", async () => {
  const text = source("self.claim({ type: 'old' });").replace("export default", "const mine =");
  const algorithm = await load(`${text} mine.receive = (self) => self.claim({ type: "new" }); export default mine;`);
  expect(new Set((await outcomeOf(algorithm)).claims[1].map(({ type }) => type))).toEqual(new Set(["new"]));
});

test("the built-ins are compiled", () => {
  expect([lcr, hirschbergSinclair].map(isCompiled)).toEqual([true, true]);
});

test("a file that only its loading finds fault with is refused as usual", async () => {
  const cwd = scratchFolder({ "mine.js": source("", undefined, "export const odd = /a{2,1}/;") });
  await expectRefusal("run mine.js -n 2", /failed to load.*regular expression/i, { cwd });
});
