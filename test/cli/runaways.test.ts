import { describe, expect, test } from "vitest";
import { ringleader, scratchFolder } from "./ringleader.js";

/** LCR, but process 2 runs `mischief`, on line 7, when token 3 reaches it. */
function algorithmWith(mischief, { receive = "receive" } = {}) {
  return `import { defineAlgorithm, election } from "ringleader";
export default defineAlgorithm({
  name: "wild", network: "ring", initiators: "all", problem: election({ winner: "max" }),
  state: () => ({ kept: [] }),
  start(self) { self.send(self.next, { type: "token", id: self.id }); },
  ${receive}(self, message) {
    if (self.id === 2 && message.type === "token" && message.id === 3) { ${mischief} }
    if (message.type === "again") self.send(self.next, message);
    else if (message.type === "elected" || message.id === self.id) {
      self.send(self.next, { type: "elected", id: message.id });
      self.decide({ leader: message.id });
      self.halt();
    } else if (message.id > self.id) self.send(self.next, message);
  },
});`;
}

async function runAndReplay(source, options) {
  const cwd = scratchFolder({ "wild.ts": source });
  const ran = await ringleader(`run wild.ts --ids 3,1,2 --json --record wild.rlr ${options}`, { cwd });
  const replayed = await ringleader("replay wild.rlr --algorithm wild.ts --engine sim --json", { cwd });
  expect(replayed.status).toBe(ran.status);
  expect(replayed.json).toMatchObject({ verdict: ran.json.verdict, fingerprint: ran.json.fingerprint });
  return ran;
}

const inLine7 = (message) => ({
  process: "2",
  message: expect.stringMatching(message),
  where: expect.stringMatching(/^wild\.ts:7:/),
});

describe.each(["threads", "sim"])("on %s", (engine) => {
  const run = (mischief, options = "", shape = {}) =>
    runAndReplay(algorithmWith(mischief, shape), `--engine ${engine} ${options}`.trim());

  test.each([
    ["process.exit(0)", /process\.exit/],
    ["self.send(self.next, { type: 'token', id: 3, next() {} })", /function cannot be cloned/],
    ["message.self = message; self.send(self.next, message)", /contains itself/],
    ["self.send(7, message)", /no port 7/],
    ["(function deeper() { deeper() })()", /call stack/],
  ])("%s is an error of the process", async (mischief, cause) => {
    const { status, json } = await run(mischief);
    expect(json).toMatchObject({ verdict: "error", error: inLine7(cause) });
    expect(status).toBe(1);
  });

  test("an async handler is an error of the process", async () => {
    const { status, json } = await run("", "", { receive: "async receive" });
    expect(json).toMatchObject({ verdict: "error", error: { message: expect.stringMatching(/async/) } });
    expect(status).toBe(1);
  });

  test.each([
    ["for (;;) {}", "--max-handler-seconds 1", /not returned after 1 s/],
    ["for (;;) console.log('here')", "--max-handler-seconds 1", /not returned after 1 s/],
    ["for (;;) self.state.kept.push(0.5)", "--max-memory 100 --max-handler-seconds 60", /100 MB without returning/],
  ])("%s is stopped, and the steps before it are recorded", async (mischief, options, cause) => {
    const { status, json } = await run(mischief, options);
    expect(json).toMatchObject({
      verdict: "limit",
      limit: "handler",
      error: { process: "2", message: expect.stringMatching(cause) },
    });
    expect(json.error.where).toMatch(/^wild\.ts:/);
    expect(status).toBe(3);
  });

  test("an election that never ends reaches the limit on steps", async () => {
    const { status, json } = await run("return self.send(self.next, { type: 'again' })", "--max-steps 2000");
    expect(json).toMatchObject({
      verdict: "limit",
      limit: "steps",
      problems: [expect.stringMatching(/never end.*process \d/)],
    });
    expect(status).toBe(3);
  });

  test("a storm reaches the limit on messages in flight", async () => {
    const source = algorithmWith("return self.send(self.next, { type: 'again' })").replace(
      '"again") self.send(self.next,',
      '"again") self.broadcast(',
    );
    const { status, json } = await runAndReplay(source, `--engine ${engine} --max-in-flight 5000`);
    expect(json).toMatchObject({ verdict: "limit", limit: "inFlight" });
    expect(status).toBe(3);
  });

  test("a state that grows without end is blamed on its process", async () => {
    const source = algorithmWith("return self.send(self.next, { type: 'again' })").replace(
      '"again") self.send(self.next, message);',
      '"again") { if (self.id === 1) self.state.kept.push(new Array(10000).fill(0)); self.send(self.next, message); }',
    );
    const cwd = scratchFolder({ "wild.ts": source });
    const { status, json } = await ringleader(
      `run wild.ts --ids 3,1,2 --json --engine ${engine} --max-memory 50 --max-steps 100000`,
      { cwd },
    );
    expect(json).toMatchObject({ verdict: "limit", limit: "memory", error: { process: "1" } });
    expect(status).toBe(3);
  });

  test("what a handler prints is kept, and spoils no JSON", async () => {
    const { status, stderr } = await run(
      "for (let line = 0; line < 500; line++) console.log('line', line); process.stdout.write('done')",
    );
    expect(stderr).toBe(`${Array.from({ length: 500 }, (_, line) => `line ${line}\n`).join("")}done`);
    expect(status).toBe(0);
  });
});

test.each([
  ["for (;;) {}", "--max-handler-seconds 1", 1],
  ["return self.send(self.next, { type: 'again' })", "--max-steps 100", 3],
])("observe, with %s and %s, does %i of 3 runs", async (mischief, options, runs) => {
  const cwd = scratchFolder({ "wild.ts": algorithmWith(mischief) });
  const { status, json } = await ringleader(`observe wild.ts --ids 3,1,2 --runs 3 --view --json ${options}`, { cwd });
  expect([status, json.verdicts, "stopped" in json]).toEqual([3, { limit: runs }, runs < 3]);
});

test.each([
  [105, 0],
  [104, 3],
])("with at most 105 messages in flight, a limit of %i gives status %i", async (limit, expected) => {
  const cwd = scratchFolder({
    "bursts.js": `import { defineAlgorithm } from "ringleader";
      const burst = (self, left) => { while (left-- > 0) self.send(self.next, { type: "data", left }); };
      export default defineAlgorithm({
        name: "bursts", network: "ring", initiators: "all", problem: { name: "anything", properties: [] },
        state: () => ({ bursts: 0 }),
        start(self) { if (self.id === 1) burst(self, 10); },
        receive(self, { type, left }) {
          if (left === 0) self.send(self.previous, { type: "ack" });
          else if (type === "ack" && ++self.state.bursts < 100) burst(self, self.state.bursts % 2 ? 105 : 10);
        },
      });`,
  });
  expect((await ringleader(`run bursts.js -n 2 --max-in-flight ${limit}`, { cwd })).status).toBe(expected);
});

test("states that grow within their limit are stopped before they fill the machine", async () => {
  const grows = `if (self.state.kept.push(new Uint8Array(2 ** 20)) > 500) return;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    self.send(self.next, message);`;
  const source = algorithmWith("return self.send(self.next, { type: 'again' })").replace(
    '"again") self.send(self.next, message);',
    `"again") { ${grows} }`,
  );
  const cwd = scratchFolder({ "wild.ts": `process.constrainedMemory = () => 1; ${source}` });
  const { json } = await ringleader("run wild.ts --ids 3,1,2 --threads 1 --max-memory 100000 --json", { cwd });
  expect(json).toMatchObject({ verdict: "limit", limit: "memory" });
});
