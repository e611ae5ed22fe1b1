import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { check, generate, loadAlgorithm, resolveSetup, Simulation } from "ringleader";
import { findAlgorithm } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { ringleader } from "./cli/ringleader.js";

const cwd = fileURLToPath(new URL("..", import.meta.url));

async function linesOf(...words) {
  const { stdout } = await promisify(execFile)(process.execPath, words, { cwd });
  return stdout.trim().split("\n");
}

test("echo-sum is right whoever starts, and takes only one initiator", async () => {
  const check = (more) => ringleader(`check examples/echo-sum.ts --exhaustive --json${more}`, { cwd });
  expect((await check("")).json).toMatchObject({ verdict: "ok", complete: true });
  expect(await check(" -n 4 --initiators 1,2")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/exactly one initiator, not 2/),
  });
});

test("commit is right, and is stuck after one crash", async () => {
  const check = (more) =>
    ringleader(`check examples/commit.ts --exhaustive --json --roles participant=2${more}`, { cwd });
  expect((await check("")).json).toMatchObject({ verdict: "ok", complete: true, networks: 8 });
  expect((await check(" --max-crashes 1")).json.counterexample).toMatchObject({
    verdict: "stuck",
    inputs: [true, true, true],
  });
});

test.each([
  ["lelann", "violated"],
  ["chang-roberts", "ok"],
  ["peterson", "stuck"],
])("blocking %s is proved on FIFO channels, and is %s on others, as its handlers are", async (name, verdict) => {
  const blocking = await loadAlgorithm(`${cwd}examples/blocking/${name}.ts`);
  for (const algorithm of [blocking, findAlgorithm(name)]) {
    const search = { exhaustive: true, upTo: 3, seed: 1 };
    expect(await check(algorithm, search)).toMatchObject({ verdict: "ok", complete: true });
    expect((await check(algorithm, { ...search, channels: "non-fifo" })).verdict).toBe(verdict);
  }
});

test("the two forms of Peterson's algorithm send the same messages", async () => {
  const blocking = await loadAlgorithm(`${cwd}examples/blocking/peterson.ts`);
  for (let seed = 1; seed <= 60; seed++) {
    const network = generate({ n: 1 + (seed % 12), seed });
    const options = {
      network,
      seed,
      channels: seed % 2 ? "fifo" : "non-fifo",
      initiators: [...network.ids].slice(seed % network.n),
    };
    const [one, other] = [blocking, findAlgorithm("peterson")].map((algorithm) => {
      const sent = [];
      const { verdict } = new Simulation(algorithm, resolveSetup(algorithm, options), {
        onStep: (event) => sent.push(...event.sent),
      }).run();
      return { verdict, sent };
    });
    expect(one).toEqual(other);
  }
});

test("steer makes the wrong process lead", async () => {
  expect(await linesOf("examples/steer.js")).toEqual([
    "Held from 1 to 2: token 1",
    "Held from 1 to 2: token 2",
    "Process 2 decides { leader: 2 }",
    expect.stringMatching(/^violated: /),
  ]);
});
