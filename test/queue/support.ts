// A real server on the loopback address, and workers and commands as processes of their own.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished } from "vitest";
import { launch, scratchFolder } from "../cli/ringleader.js";
import { userAlgorithm } from "../cli/sources.js";

const hasServer = spawnSync("redis-server", ["--version"]).status === 0;
if (!hasServer) console.warn("The tests of the queue are skipped, since redis-server is not installed.");
export const withServer = describe.skipIf(!hasServer);

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

/** A process that ends with the test. `printed(pattern)` waits until either of its streams has matched. */
function watched(child) {
  let text = "";
  const closed = once(child, "close");
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (text += chunk));
  const kill = (signal = "SIGKILL") => child.kill(signal) && closed;
  onTestFinished(() => kill());
  return { kill, text: () => text, printed: (pattern) => eventually(() => text).toMatch(pattern) };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** It saves nothing by itself. `optionsFor` gives its options, for a port. */
export async function startServer(optionsFor = (port) => ["--port", port]) {
  const cwd = scratchFolder();
  let port = await freePort();
  let running: ReturnType<typeof watched>;
  async function start() {
    running = watched(spawn("redis-server", ["--bind", "127.0.0.1", "--save", "", ...optionsFor(port)], { cwd }));
    await running.printed(/Ready to accept|already in use/);
    return running.text().includes("Ready to accept");
  }
  // Another test may take the port between its choice and its use.
  while (!(await start())) port = await freePort();
  return {
    port,
    url: `redis://127.0.0.1:${port}`,
    kill: () => running.kill(),
    restart: () => eventually(start).toBe(true),
    connect() {
      const redis = new Redis({ host: "127.0.0.1", port, maxRetriesPerRequest: null }).on("error", () => {});
      onTestFinished(() => redis.disconnect());
      return redis;
    },
  };
}

export function startCommand(words, options) {
  const { child, ended } = launch(words, options);
  return { ...watched(child), ended };
}

export async function startWorker(url, words = "", options = {}) {
  const worker = startCommand(`worker --queue ${url} --threads 1 ${words}`.trim(), options);
  await worker.printed(/Waiting for jobs/);
  return worker;
}

/** The id of the only command, once so many of its jobs wait. */
export async function commandWaiting(redis, jobs) {
  const id = async () => (await redis.zrange("ringleader:commands", 0, "-1"))[0];
  await eventually(async () => redis.llen(`ringleader:${await id()}:wait`)).toBe(jobs);
  return id();
}

/** A user's file, in which each process runs `code` and then starts as in lcr. */
export function lcrAfter(code) {
  return `${userAlgorithm(`start(self) { ${code} begin(self); },`)}const begin = lcr.start;\n`;
}

export const timeless = (rows) => rows.map(({ ms, timings, ...row }) => JSON.stringify(row)).sort();

/** BullMQ's note of its last look for stalled jobs expires by itself, within seconds. */
export async function lastingKeys(redis) {
  return (await redis.keys("*")).filter((key) => !key.endsWith(":stalled-check"));
}
