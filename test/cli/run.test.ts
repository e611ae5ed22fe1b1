import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadRecording } from "ringleader";
import { catalogue } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { BIN, ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

test("list gives every algorithm with its winner, bound and assumptions", async () => {
  const { algorithms } = (await ringleader("list --json")).json;
  expect(algorithms.map(({ name }) => name)).toEqual(catalogue.map(({ name }) => name));
  expect((await ringleader("list")).stdout).toMatch(
    /^Election\n(.+\n)+ {2}lelann +ring +min +nk +FIFO[\s\S]*^Consensus\n {2}floodset .*\n {2}paxos /m,
  );
});

test("the summary has the verdict, the leader, the messages beside the bound, and the threads", async () => {
  const { status, stdout, stderr } = await ringleader("run lcr --ids 3, 1 2 --seed 7");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout.replace(/[\d.]+ m?s\b/g, "TIME")).toMatchInlineSnapshot(`
    "lcr on a ring of 3 processes, FIFO channels

      Verdict   ok: every property holds
      Leader    3
      Messages  8: 5 election, 3 announcement
                by type: token 5, elected 3
                bound n(n+1)/2: at most 6 election messages here
      Depth     6 messages in the longest causal chain
      Time      TIME on 3 worker threads, after TIME of start-up
      Repeat    ringleader run lcr --ids '3, 1 2' --seed 7
    "
  `);
});

test("ids are read from a spreadsheet column, and the topology suits the algorithm", async () => {
  const cwd = scratchFolder({ "ids.csv": "\ufeffid\r\n30\r\n10\r\n40\r\n20\r\n" });
  const edgesFor = async (name) => {
    const { json } = await ringleader(`run ${name} --ids-file ids.csv --engine sim --json`, { cwd });
    expect(json).toMatchObject({ verdict: "ok", n: 4, leaders: [40] });
    return json.edges;
  };
  expect([await edgesFor("lcr"), await edgesFor("bully")]).toEqual([4, 6]);
});

test("a stuck run names who waits and what was dropped, and exits 1", async () => {
  const { status, stdout } = await ringleader("run chang-roberts --ids 1,2,3 --partition-one-way 2/3 --threads 1");
  expect(status).toBe(1);
  expect(stdout).toMatch(/Verdict +stuck.*Waiting +1, 2 and 3\n +Undelivered +token\(id: 2\) from 2 to 3: dropped/s);
  expect(stdout).toMatch(/Faults +2 messages dropped, 1 partition/);
});

test("a limit exits 3, and names the option that raises it", async () => {
  const { status, stdout } = await ringleader("run lelann -n 100 --max-steps 10 --engine sim");
  expect(status).toBe(3);
  expect(stdout).toContain("--max-steps");
});

test.each([
  ["ts", "threads", 'receive(_self: unknown): void { throw new Error("no way"); },'],
  ["js", "threads", 'receive() { throw new Error("no way"); },'],
  ["ts", "sim", 'receive(_self: unknown): void { throw new Error("no way"); },'],
])("a throwing handler in a .%s file on %s gives the process, message and line", async (ending, engine, parts) => {
  const cwd = scratchFolder({ [`my ring.${ending}`]: userAlgorithm(parts) });
  const { status, stdout, stderr } = await ringleader(["run", `my ring.${ending}`, "--ids", "5", "--engine", engine], {
    cwd,
  });
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  expect(stdout).toMatch(/Process 5 failed while receiving token\(id: 5\) from 5: .*no way/);
  expect(stdout).toMatch(new RegExp(`Where +my ring\\.${ending}:7:`));
});

test("every model option reaches the run", async () => {
  const cwd = scratchFolder();
  const model = "--channels non-fifo --delay 0..5 --process-delay 1:exp:2 --link-delay 2-3:50us --initiators 3,1";
  const faults = "--drop 10% --duplicate 0.2 --faults-until 1s --crash 3@10..50 --crash 2@1..2s --slow 4:20";
  const cuts = "--partition 1,2/3,4@10..50 --partition-one-way 1@60";
  await ringleader(`run lelann --ids 1,2,3,4 --engine sim --seed 9 --record a.rlr ${model} ${faults} ${cuts}`, { cwd });
  expect((await loadRecording(join(cwd, "a.rlr"))).setup).toMatchObject({
    seed: 9,
    initiators: [0, 2],
    channels: "non-fifo",
    delay: { kind: "uniform", min: 0, max: 5 },
    links: [
      { from: 0, delay: { kind: "exponential", mean: 2 } },
      { from: 1, to: 2, delay: { kind: "fixed", ms: 0.05 } },
    ],
    faults: {
      drop: 0.1,
      duplicate: 0.2,
      until: 1000,
      crashes: [
        { process: 2, at: 10, restartAt: 50 },
        { process: 1, at: 1000, restartAt: 2000 },
      ],
      partitions: [
        { side: [0, 1], other: [2, 3], at: 10, healAt: 50, oneWay: false },
        { side: [0], at: 60, oneWay: true },
      ],
      slow: [{ process: 3, delay: { kind: "fixed", ms: 20 } }],
    },
  });
});

test.each([
  [["hirschberg-sinclair", "-n", "40", "--delay", "0..5", "--channels", "non-fifo", "--drop", "1%", "--slow", "3:9"]],
  [["ghs", "--graph", "it's $HOME; `x`.csv", "--initiators", "New York", "--crash", "a*b@900"]],
  [["ghs", "--edges", "a-b:1\nb-c's:2"]],
])("the repeat line, pasted into a shell, repeats the run (%#)", async (words) => {
  const cwd = scratchFolder({ "it's $HOME; `x`.csv": "source,target,weight\nNew York,a*b,1\na*b,c,2\n" });
  const first = await ringleader(["run", ...words, "--engine", "sim", "--json", "--record", "a.rlr"], { cwd });
  const script = `ringleader() { "$0" "$BIN" "$@"; }; ${first.json.repeat} --json --record b.rlr; true`;
  const again = JSON.parse(
    execFileSync("bash", ["-c", script, process.execPath], { cwd, env: { ...process.env, BIN } }),
  );
  expect({ ...again, ms: 0 }).toEqual({ ...first.json, ms: 0 });
  expect(readFileSync(join(cwd, "b.rlr"))).toEqual(readFileSync(join(cwd, "a.rlr")));
});

test("the summary names the layout, and options settle a file that leaves it open", async () => {
  const cwd = scratchFolder({ "far.txt": "0 2 999\n2 0 1\n999 1 0\n", "upper.txt": "0 2 3\n0 0 1\n0 0 0\n" });
  const { stdout } = await ringleader("run ghs --graph far.txt --no-edge 999 --engine sim", { cwd });
  expect(stdout).toMatch(/read as matrix, with 999 for no edge\n.*--graph far.txt --no-edge 999/s);
  const open = await ringleader("run ghs --graph upper.txt", { cwd });
  expect(open).toMatchObject({ status: 2, stderr: expect.stringContaining("--format matrix or --format edge-list") });
  const { json } = await ringleader("run ghs --graph upper.txt --format matrix --engine sim --json", { cwd });
  expect(json).toMatchObject({ n: 3, tree: { weight: 3 }, graph: { format: "matrix" } });
});

test("a graph file's changes are counted, and its tree is saved under its own names", async () => {
  const dot = "digraph { a -> b [weight=2]; b -> a [weight=1]; b -> c; c -> c [weight=1]; a -> c [weight=9] }";
  const cwd = scratchFolder({ "graph.dot": dot });
  const { json } = await ringleader("run ghs --graph graph.dot --tree tree.csv --threads 1 --json", { cwd });
  expect(json).toMatchObject({ tree: { weight: 2 }, graph: { selfLoops: 1, parallelEdges: 1, missingWeights: 1 } });
  expect(readFileSync(join(cwd, "tree.csv"), "utf8")).toBe('source,target,"weight"\na,b,1\nb,c,1\n');
  const { stdout } = await ringleader("run ghs --graph graph.dot --tree tree.dot --drop 1 --engine sim", { cwd });
  expect(stdout).toMatch(/directions ignored, 1 self-loop dropped, 1 parallel edge .*, 1 missing weight/);
  expect(stdout).toContain("tree.dot was not written");
  expect(existsSync(join(cwd, "tree.dot"))).toBe(false);
});

test("names cannot send control characters to the terminal", async () => {
  const graph = { nodes: [{ id: "a\u001b[2J\nVerdict" }], links: [] };
  const cwd = scratchFolder({ "graph.json": JSON.stringify(graph) });
  const { stdout } = await ringleader("run ghs --graph graph.json --events --engine sim", { cwd });
  expect(stdout).toContain("a\\u001b[2J");
  expect(stdout).not.toMatch(/[^\P{Cc}\n]|^Verdict/mu);
});

test("--phases and --events give their tables, as text and within the JSON", async () => {
  const words = "run peterson --ids 3,4,5,1,2 --phases --events --threads 2";
  const { json } = await ringleader(`${words} --json`);
  expect(json.events.filter(({ kind }) => kind === "deliver")).toHaveLength(json.messages.total);
  expect(json.phases[0]).toMatchObject({ survivors: 5, messages: 10 });
  const { stdout } = await ringleader(words);
  expect(stdout.match(/^ *[\d.]+ ms {2}/gm)).toHaveLength(json.events.length);
  expect(stdout).toMatch(/Phase +Survivors +Messages\n +\d+ +5 +10\n/);
});

test("the log is JSON lines, on standard error or in a file, and a handler's printing leaves the JSON whole", async () => {
  const parts = 'start(self) { console.log("chatter"); self.log("up", { mine: self.id }); lcr.start(self); },';
  const cwd = scratchFolder({ "loud.js": userAlgorithm(parts) });
  const filed = await ringleader("run loud.js --ids 4 --json --log-file run.log", { cwd });
  expect(filed.json.verdict).toBe("ok");
  expect(filed.stderr).toBe("chatter\n");
  const lines = readFileSync(join(cwd, "run.log"), "utf8").trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { msg: "run started" },
    { msg: "up", process: 4, fields: { mine: 4 } },
    { msg: "run ended", result: { verdict: "ok" } },
  ]);
  const traced = await ringleader("run loud.js --ids 4 --json --log-level trace --engine sim", { cwd });
  expect(traced.json.verdict).toBe("ok");
  expect(traced.stderr).toContain("4 receives token(id: 4) from 4");
});
