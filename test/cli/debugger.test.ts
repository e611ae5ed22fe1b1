import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ringleader, scratchFolder } from "./ringleader.js";

const program = fileURLToPath(new URL("fixtures/debugger.js", import.meta.url));
const TERMS = `name: "mine", network: "ring", initiators: "all", problem: election({ winner: "max" })`;

const MINE = `import { defineAlgorithm, election } from "ringleader";
type Token = { type: string; id: number };
export default defineAlgorithm<Token>({ ${TERMS},
  start(self) { self.send(self.next, { type: "token", id: self.id }); },
  receive(self, message) {
    if (message.type === "elected" || message.id === self.id) {
      self.decide({ leader: message.id });
      self.send(self.next, { type: "elected", id: message.id });
      self.halt();
    } else if (message.id > self.id) self.send(self.next, message);
  },
});`;

test.each([
  ["sim", MINE],
  ["threads", `${MINE}\nimport.meta.resolve("./data.csv");`],
])("on %s, a breakpoint in a .ts file binds, and a pause is no runaway", async (engine, text) => {
  const file = join(scratchFolder({ "my work/é.ts": text }), "my work/é.ts");
  const { json } = await ringleader([file, "7", engine], { program, node: ["--inspect=127.0.0.1:0"] });
  expect(json).toEqual({ verdict: "ok", stops: 3, first: { id: 3, type: "token" } });
});

test("under the inspector, an error still names its line", async () => {
  const cwd = scratchFolder({ "mine.ts": MINE.replace("self.halt()", "self.hlt()") });
  const { json } = await ringleader("run mine.ts -n 1 --json", { cwd, node: ["--inspect=127.0.0.1:0"] });
  expect(json.error.where).toBe("mine.ts:9:12");
});

test("import.meta.resolve goes by the file that asks", async () => {
  const cwd = scratchFolder({
    "mine.ts": `import "./lib/paths.ts";\n${MINE}`,
    "lib/paths.ts": `for (const name of ["./a b.csv", "fs", "tiny", "ringleader"]) console.error(import.meta.resolve(name));`,
    "lib/node_modules/tiny/index.js": "",
  });
  const { stderr, status } = await ringleader("run mine.ts -n 1", { cwd });
  const at = (path) => pathToFileURL(join(cwd, path)).href;
  const ours = new URL("../../packages/runtime/dist/index.js", import.meta.url).href;
  expect(stderr.split("\n").slice(0, 4)).toEqual([
    at("lib/a b.csv"),
    "node:fs",
    at("lib/node_modules/tiny/index.js"),
    ours,
  ]);
  expect(status).toBe(0);
});
