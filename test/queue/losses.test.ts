import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ringleader, scratchFolder } from "../cli/ringleader.js";
import {
  commandWaiting,
  eventually,
  lastingKeys,
  lcrAfter,
  startCommand,
  startServer,
  startWorker,
  timeless,
  withServer,
} from "./support.js";

/** A process with the id k notes that it has started, and then waits for as long as there is a file `hold-k`. */
const HELD = `import { appendFileSync, existsSync } from "node:fs";
${lcrAfter(`
  appendFileSync("started", self.id + " by " + process.pid + "\\n");
  while (existsSync("hold-" + self.id)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
`)}`;
const SWEEP = "sweep mine.js -n 2,3,4,5 --order ascending --seeds 1 --max-handler-seconds 600 --json";

async function setUp(held) {
  const server = await startServer();
  const cwd = scratchFolder({
    "mine.js": HELD,
    started: "",
    ...Object.fromEntries(held.map((id) => [`hold-${id}`, ""])),
  });
  const started = () => readFileSync(join(cwd, "started"), "utf8");
  return {
    server,
    cwd,
    worker: (words = "--lock-ms 4500") => startWorker(server.url, `mine.js ${words}`, { cwd }),
    command: (words) => startCommand(`${words} --queue ${server.url}`, { cwd }),
    /** How many workers have come to the process. */
    reached: (id) => new Set(started().match(new RegExp(`^${id} by .*`, "gm"))).size,
    release: (id) => rmSync(join(cwd, `hold-${id}`)),
  };
}

withServer("a queue loses nothing", () => {
  test("when a worker, the command and the server are killed in turn", async () => {
    const { server, cwd, worker, command, reached, release } = await setUp([3, 5]);
    const first = command(SWEEP);
    await first.printed(/There are no workers/);

    const doomed = await worker("--lock-ms 900");
    await eventually(() => reached(3)).toBe(1);
    await doomed.kill();
    release(3);
    const workers = await Promise.all([worker(), worker()]);
    await first.printed(/Working on [23] workers/);
    for (const n of [2, 3, 4]) await first.printed(`"n":${n},`);
    await eventually(() => reached(5)).toBeGreaterThan(0);

    await first.kill();
    const second = command(SWEEP);
    for (const n of [2, 3, 4]) await second.printed(`"n":${n},`);

    await server.kill();
    await Promise.all([second, ...workers].map((each) => each.printed(/has gone: waiting for it/)));
    await server.restart();
    release(5);
    const { status, json } = await second.ended;
    expect(status).toBe(0);
    expect(timeless(json.rows)).toEqual(timeless((await ringleader(SWEEP, { cwd })).json.rows));
    // Times are never the same twice, so these rows were kept and not made again.
    const kept = (await first.ended).stdout.match(/\{"algorithm.*/g).map((row) => JSON.parse(row));
    expect(json.rows.slice(0, 3)).toEqual(expect.arrayContaining(kept));
    expect(await lastingKeys(server.connect())).toEqual([]);
  });

  test("when a check with no seed is killed, and a worker is asked to end", async () => {
    const { server, worker, command, reached, release } = await setUp([3]);
    const redis = server.connect();
    const words = "check mine.js --up-to 3 --runs 12 --max-handler-seconds 600 --json";
    const leaving = await worker("--lock-ms 600000");
    const first = command(words);
    await eventually(() => reached(3)).toBe(1);
    await first.kill();
    const seeds = await redis.mget(await redis.keys("ringleader:seed:*"));

    // Its lock would outlast the test, so the job is only done if it is handed back.
    await leaving.kill("SIGTERM");
    expect((await leaving.ended).status).toBe(0);
    release(3);
    await worker();
    const { json } = await command(words).ended;
    expect(json).toMatchObject({ verdict: "ok", runs: 12 });
    expect([String(json.seed)]).toEqual(seeds);
    expect(await lastingKeys(redis)).toEqual([]);
  });

  test("but what a command left a week ago", async () => {
    const { server, worker, command } = await setUp([]);
    const redis = server.connect();
    const abandoned = command("sweep lcr -n 4");
    const id = await commandWaiting(redis, 3);
    await abandoned.kill();
    await worker();
    await command("sweep lcr -n 5").ended;
    expect(await redis.llen(`ringleader:${id}:wait`)).toBe(3);
    await redis.zincrby("ringleader:commands", -8 * 86_400_000, id);
    await command("sweep lcr -n 5").ended;
    expect(await lastingKeys(redis)).toEqual([]);
  });
});
