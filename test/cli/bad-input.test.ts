import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

test.concurrent.each([
  ["rnu lcr", /Unknown command 'rnu': did you mean run\?/],
  ["run", /Missing required argument 'algorithm'/],
  ["run lcr --idz 1", /Unknown option '--idz'/],
  ["run lrc --json", /no algorithm "lrc"/],
  ["run missing.ts", /no file missing\.ts/],
  ["run lcr --ids 1,2,1", /1 is repeated/],
  ["run lcr --ids 1,2.5,3", /2\.5/],
  ["run lcr -n 0", /-n takes a whole number of at least 1/],
  ["run lcr -n 1e9", /more than the limit/],
  ["run lelann --ids 1,2 --initiators 7", /no process 7/],
  ["run lcr --ids 1,2 --initiators 1 --events", /every process must be an initiator/],
  ["run lcr --ids 1,2 -n 2", /--ids and -n each give the network/],
  ["run lcr --ids 1,2 --order ascending", /--order arranges the ids of -n/],
  ["run lcr --topology star", /lcr runs on rings/],
  ["run lcr --edges 1-2", /lcr runs on rings/],
  ["run ghs --edges 1-2 --degree 3", /--degree shapes a generated network/],
  ["run ghs --weight cost", /needs --graph/],
  ["run ghs --format matrix", /--format .* needs --graph/],
  ["run ghs --edges 1-2 --no-edge 0", /--no-edge .* needs --graph/],
  ["run time-slice --channels non-fifo -n 1", /cannot be non-fifo/],
  ["run lcr --engine sim --threads 2", /sim engine has one thread/],
  ["run lcr -n 1000000 --threads each", /memory can hold/],
  ["run lcr --channels lifo", /allowed choices are fifo, non-fifo/],
  ["run lcr -n 1 --delay soon", /"soon" is not a delay/],
  ["run lcr --ids 1,2,3,4 --threads 1 --link-delay 1-3:5", /no link from 1 to 3/],
  ["run lcr --drop 10", /--drop takes a chance/],
  ["run lcr --faults-until 5", /neither is given/],
  ["run lcr --crash 3@never", /--crash takes a time/],
  ["run lcr --partition 1/2/3", /two sides/],
  ["run lcr --slow 3", /--slow needs a delay/],
  ["run lcr --tree tree.dot", /builds no spanning tree/],
  ["run ghs --tree tree.png", /\.dot or a \.csv/],
  ["demo anonymous lcr", /lcr reads ids/],
  ["demo lower-bound -n 12", /power of two/],
])("%s is refused in one sentence", (words, cause) => expectRefusal(words, cause));

test("a file that does not compile is refused with its line", async () => {
  const cwd = scratchFolder({ "broken.ts": userAlgorithm("receive( {") });
  await expectRefusal("run broken.ts", /^broken\.ts:8:/, { cwd });
});

test("outputs are checked before the run, and no input or other file is written over", async () => {
  const edges = "source,target,weight\n1,2,5\n";
  const cwd = scratchFolder({ "graph.csv": edges, "notes.txt": "mine" });
  symlinkSync("graph.csv", join(cwd, "link.csv"));
  await Promise.all(
    [
      ["run lcr --delay 1000s --record none/run.rlr", /no such folder/],
      ["run lcr --delay 1000s --record notes.txt", /not a recording/],
      ["run ghs --graph graph.csv --tree link.csv", /is an input/],
      ["run ghs --graph graph.csv --log-file ./graph.csv", /is an input/],
      ["run ghs --tree out.csv --record ./out.csv", /two outputs/],
    ].map(([words, cause]) => expectRefusal(words, cause, { cwd })),
  );
  expect(readdirSync(cwd).sort()).toEqual(["graph.csv", "link.csv", "notes.txt"]);
  expect(readFileSync(join(cwd, "graph.csv"), "utf8")).toBe(edges);
});

test("help is no error, and has an example", async () => {
  for (const words of [[], "run --help", "demo anonymous --help"]) {
    expect(await ringleader(words)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Examples?:\n {2}ringleader /),
    });
  }
});
