import { join } from "node:path";
import { check, generate, loadAlgorithm } from "ringleader";
import { changRoberts, ghs, lcr, peterson } from "ringleader/algorithms";
import { startWorker as startLibraryWorker, sweep } from "ringleader/bench";
import { expect, onTestFinished, test } from "vitest";
import { jobsOf } from "../../packages/runtime/src/search/batch-jobs.js";
import { ringleader, scratchFolder } from "../cli/ringleader.js";
import { eventually, lastingKeys, lcrAfter, startServer, startWorker, timeless, withServer } from "./support.js";

const THROWS_AT_5 = lcrAfter(`if (self.id === 5) throw new Error("five");`);
const LOOPS_AT_3 = lcrAfter("while (self.id === 3);");

withServer("a queue gives what a local run does", () => {
  test("for a sweep and a story, with a file that the workers keep elsewhere, and then holds nothing", async () => {
    const server = await startServer();
    const cwd = scratchFolder({ "mine.js": THROWS_AT_5, "copy/mine.js": `${THROWS_AT_5}// A comment.` });
    await Promise.all([1, 2].map(() => startWorker(server.url, "copy/mine.js", { cwd })));
    const both = (words) =>
      Promise.all(["", ` --queue ${server.url}`].map((more) => ringleader(words + more, { cwd })));

    const [local, queued] = await both("sweep lcr mine.js -n 4,8 --seeds 3 --channels non-fifo --delay 0..5 --json");
    expect(timeless(queued.json.rows)).toEqual(timeless(local.json.rows));
    expect([queued.status, queued.json.rows.length]).toEqual([1, 12]);
    expect(queued.stdout).toContain("five (mine.js:7:");
    expect(queued.stderr).toMatch(/Working on (1 worker, with 1 thread|2 workers, with 2 threads)\./);

    const [here, there] = await both("check mine.js --runs 300 --seed 7 --json");
    expect(there.json).toEqual({ ...here.json, ms: expect.any(Number), repeat: expect.stringContaining(server.url) });
    expect([there.status, there.json.counterexample.n]).toEqual([1, 2]);
    expect(await lastingKeys(server.connect())).toEqual([]);
  });

  test("from the library, for commands at the same time, of which two are alike", async () => {
    const server = await startServer();
    const worker = await startLibraryWorker({ queue: server.url, threads: 2 });
    onTestFinished(() => worker.close());
    const statuses = [];
    const onQueue = (status) => statuses.push(status);
    const network = generate({ n: 6, topology: "random", degree: 3, seed: 2 });
    const checked = async (...args) => ({ ...(await check(...args)), ms: 0 });
    const swept = async (where, seeds) =>
      timeless(await sweep([lcr], { sizes: [5, 9], seeds, model: { maxSteps: Infinity }, ...where }));
    const all = (where) =>
      Promise.all([
        checked(ghs, { network, runs: 100, seed: 1, ...where }),
        checked(peterson, { channels: "non-fifo", seed: 1, ...where }),
        swept(where, [1, 2]),
        swept(where, [1, 2]),
        swept(where, [2, 3]),
      ]);
    const queued = await all({ queue: server.url, onQueue });
    expect(queued).toEqual(await all({}));
    expect(queued.slice(0, 2)).toMatchObject([{ verdict: "ok", runs: 100 }, { stopped: "failure" }]);
    expect(statuses).toContainEqual({ connected: true, workers: 1, threads: 2, mismatches: [] });
    const redis = server.connect();
    await eventually(() => lastingKeys(redis)).toEqual([]);
  });

  test("for a handler that never returns, which costs the worker nothing more", async () => {
    const server = await startServer();
    const cwd = scratchFolder({ "mine.js": LOOPS_AT_3 });
    const mine = await loadAlgorithm(join(cwd, "mine.js"));
    await startWorker(server.url, "mine.js", { cwd });
    const [queue, maxHandlerSeconds] = [server.url, 1];
    const options = { runs: 50, upTo: 3, seed: 1, record: true, maxHandlerSeconds };
    const [local, queued] = await Promise.all([check(mine, options), check(mine, { ...options, queue })]);
    expect(queued).toEqual({ ...local, ms: expect.any(Number) });
    expect(queued).toMatchObject({ verdict: "limit", problems: [expect.stringMatching(/^Process 3 was stopped/)] });
    expect(queued.recording.setup.network.name(0)).toBe(local.recording.setup.network.name(0));
    const rows = await sweep([mine], { sizes: [2, 3], seeds: [1], model: { maxHandlerSeconds }, queue });
    expect(rows.map(({ verdict }) => verdict)).toEqual(["ok", "limit"]);
  });

  test("for a sample so long that a job has several batches", async () => {
    const server = await startServer();
    const worker = await startLibraryWorker({ queue: server.url, threads: 1 });
    onTestFinished(() => worker.close());
    // On this ring a batch is one run, and with one initiator a run is short.
    const options = { network: generate({ n: 250, seed: 1 }), initiators: [1], runs: 1101, seed: 1 };
    expect(await check(changRoberts, { ...options, queue: server.url })).toMatchObject({ verdict: "ok", runs: 1101 });
  });
});

test("jobs hold every batch once and in order, and none is a large part of a long sample", () => {
  const batches = Array.from({ length: 300_000 }, (_, at) => at);
  const jobs = [...jobsOf(batches, true)];
  expect(jobs.flat().every((batch, at) => batch === at) && jobs.flat().length).toBe(batches.length);
  expect(jobs.length).toBeLessThan(7000);
  expect(Math.max(...jobs.map((job) => job.length))).toBe(200);
});

test("without a queue, BullMQ is not loaded", async () => {
  const report = `import { createRequire } from "node:module";
    const loaded = () => Object.keys(createRequire(process.argv[1]).cache).some((file) => /bullmq|ioredis/.test(file));
    process.on("exit", () => console.error("loaded:", loaded()));`;
  const node = ["--import", `data:text/javascript,${encodeURIComponent(report)}`];
  const commands = ["sweep lcr -n 4 --seeds 1", "check lcr --runs 5", "check lcr --queue nowhere"];
  const ended = await Promise.all(commands.map((words) => ringleader(words, { node })));
  expect(ended.map(({ stderr }) => /loaded: (\w+)/.exec(stderr)[1])).toEqual(["false", "false", "true"]);
});
