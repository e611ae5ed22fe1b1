// The harness, on stand-in programs whose answers, times and memory are known.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { bench } from "ringleader/bench";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

const hasGnuTime = /GNU/.test(spawnSync("time", ["--version"], { encoding: "utf8" }).stdout ?? "");
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "ringleader-"));
  mkdirSync(join(folder, "temp"));
  writeFileSync(join(folder, "log"), "");
  vi.stubEnv("TMPDIR", join(folder, "temp"));
  vi.stubEnv("PATH", `${folder}${delimiter}${process.env.PATH}`);
});

afterEach(() => {
  vi.unstubAllEnvs();
  expect(readdirSync(join(folder, "temp"))).toEqual([]);
  rmSync(folder, { recursive: true });
});

const logged = () => readFileSync(join(folder, "log"), "utf8").trim().split("\n");

/** Stands in for the command: it elects n with 1,000 messages, and reports how often it has run as its run time. */
function command(extra = "") {
  const path = join(folder, "command.cjs");
  writeFileSync(
    path,
    `const fs = require("node:fs");
    const log = ${JSON.stringify(join(folder, "log"))};
    fs.appendFileSync(log, "ours\\n");
    const n = fs.readFileSync(process.argv[5], "utf8").trim().split("\\n").length;
    const run = fs.readFileSync(log, "utf8").match(/ours/g).length ** 2;
    ${extra}
    console.log(JSON.stringify({ leaders: [n], messages: { total: 1000 }, ms: { startup: 1, run } }));`,
  );
  return path;
}

/** Puts a `go` on the PATH that builds a shell script. */
function standInGo(body) {
  writeFileSync(join(folder, "peer"), `#!/bin/sh\necho go >> '${folder}/log'\n${body}\n`, { mode: 0o755 });
  const go = `if [ "$1" = env ]; then echo go1.0; else echo build >> '${folder}/log'; cp '${folder}/peer' "$3"; fi`;
  writeFileSync(join(folder, "go"), `#!/bin/sh\n${go}\n`, { mode: 0o755 });
}

const answer = (leader, messages) => `echo '{"leader":${leader},"messages":${messages},"ms":1}'`;
const tiny = { workloads: ["lcr-descending"], peers: ["go"], scale: 0.001, repeats: 1 };

test("compiles once, warms up, takes turns, and gives medians of the repeats alone", async () => {
  standInGo(answer(20, 1000));
  const { workloads } = await bench({ ...tiny, command: command(), repeats: 3 });
  const [{ rows, ratios, problems }] = workloads;
  expect(logged().join(" ")).toBe("build build ours go ours go ours go ours go");
  expect(rows[0].figures.runMs).toEqual({ median: 9, min: 4, max: 16, samples: [4, 9, 16] });
  expect(ratios[0]).toEqual({
    label: "time, Go ÷ ringleader",
    value: rows[1].figures.ms.median / rows[0].figures.ms.median,
  });
  expect(problems).toEqual([]);
});

test.each([
  [answer(19, 1000), "Go: elected 19, not 20."],
  [answer(20, 999), "Go: sent 999 messages, where the first run sent 1,000."],
  ["echo broken >&2; exit 7", "Go: exit status 7: broken"],
])("a peer that does `%s` gets no figures", async (body, problem) => {
  standInGo(body);
  const [{ rows, ratios, problems }] = (await bench({ ...tiny, command: command() })).workloads;
  expect(problems).toEqual([problem]);
  expect(rows.map(({ label }) => label)).toEqual(["ringleader"]);
  expect(ratios).toEqual([]);
});

test("a slow peer is stopped, is not repeated, and leaves its target open", async () => {
  standInGo("sleep 600");
  const options = { ...tiny, command: command(), scale: 1, repeats: 2, timeoutSeconds: 0.01 };
  const [{ rows, ratios, problems }] = (await bench(options)).workloads;
  expect(rows[1]).toMatchObject({ label: "Go", over: true, figures: { ms: { samples: [10] } } });
  expect(ratios).toEqual([
    { label: "time, Go ÷ ringleader", value: 10 / rows[0].figures.ms.median, lowerBound: true, target: { atLeast: 2 } },
  ]);
  expect(problems).toEqual([]);
});

test("targets are judged at full size", async () => {
  const options = { command: command(), workloads: ["user-file"], repeats: 1 };
  const [{ ratios }] = (await bench(options)).workloads;
  expect(ratios[0]).toMatchObject({ value: 16 / 9, target: { atMost: 1.1 }, met: false });
});

test.runIf(hasGnuTime)("peak memory is the program's own, not the harness's", async () => {
  standInGo(answer(20, 1000));
  const options = { ...tiny, command: command("Buffer.alloc(200 * 2 ** 20, 1);") };
  const [ours, peer] = (await bench(options)).workloads[0].rows.map(({ figures }) => figures.peakMb.median);
  expect(ours).toBeGreaterThan(200);
  expect(peer).toBeLessThan(20);
});

test("an abort stops the program under test and cleans up", async () => {
  standInGo("sleep 600");
  const aborter = new AbortController();
  const running = bench({ ...tiny, command: command(), timeoutSeconds: 600, signal: aborter.signal });
  await vi.waitUntil(() => logged().includes("go"), { timeout: 60_000 });
  aborter.abort(new Error("enough"));
  await expect(running).rejects.toThrow("enough");
});

test("times real hops and real recorded runs", async () => {
  const options = { command: command(), workloads: ["latency", "observe"], scale: 0.005, repeats: 1 };
  const [latency, observe] = (await bench(options)).workloads;
  expect(latency.rows).toHaveLength(3);
  for (const { figures } of latency.rows) {
    expect(figures.messages.median).toBeGreaterThanOrEqual(99);
    expect(figures.p50Us.median).toBeGreaterThan(0);
    expect(figures.p99Us.median).toBeGreaterThan(figures.p50Us.median);
  }
  expect(observe.problems).toEqual([]);
  expect(observe.rows[0].figures.runsPerSecond.median).toBeGreaterThan(0);
});
