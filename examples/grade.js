// Grades a folder of ring elections by the exit status of `ringleader check`. Each gets a process of its own.
// A submission is a program that runs with your rights: grade strangers' files in a container.
//
//   node examples/grade.js examples/submissions
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const TIMEOUT_MS = 60_000;

const require = createRequire(import.meta.url);
const manifest = require.resolve("ringleader/package.json");
const command = join(dirname(manifest), require(manifest).bin.ringleader);

/** The submission's handlers under the lecturer's terms, so that it cannot choose an easier problem. */
function underTerms(file) {
  return `import { election } from "ringleader";
import * as exported from ${JSON.stringify(resolve(file))};
const submission = [exported.default, ...Object.values(exported)].find((each) => each?.receive);
if (!submission) throw new Error("the submission exports no algorithm");
const { name, state, start, receive } = submission;
export default { name, state, start, receive, network: "ring", initiators: "all", problem: election({ winner: "max" }) };`;
}

function grade(file, wrapper) {
  writeFileSync(wrapper, underTerms(file));
  const words = [command, "check", wrapper, "--seed", "1", "--runs", "300", "--json"];
  const options = { encoding: "utf8", timeout: TIMEOUT_MS, maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, words, options);
  if (status === 0) return "pass";
  // What the submission printed comes first on standard error.
  if (status === 2) return `refused: ${stderr.trim().split("\n").at(-1)}`;
  if (!stdout) return "no answer: it ran out of time or memory, or crashed";
  const { problems, coverage } = JSON.parse(stdout);
  return status === 1 ? `fail: ${problems[0]}` : `no answer: ${coverage[0]}`;
}

const [folder = "."] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "grading-"));
for (const name of readdirSync(folder).sort()) {
  if (/\.[jt]s$/.test(name)) console.log(`${name}: ${grade(join(folder, name), join(scratch, "graded.js"))}`);
}
rmSync(scratch, { recursive: true });
