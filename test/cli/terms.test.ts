import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";

const MUTEX = `export default {
  name: "mine", network: "complete", initiators: "all",
  roles: { server: 1, client: 2 }, inputs: [0, 1], params: { f: 1, name: "a", list: [1], safe: true },
  problem: { name: "mutual exclusion", properties: [{ name: "safe", kind: "always", check: ({ params }) => params.safe }] },
  about: { summary: "", bound: { formula: "f n²", atMost: ({ n, params }) => params.f * n * n } },
  start: (self) => self.broadcast({ type: "hello" }),
  receive() {},
};`;
const folder = (more = {}) => ({ cwd: scratchFolder({ "mine.js": MUTEX, ...more }) });

test("the options give inputs, parameters and roles, and the roles give the size", async () => {
  const words = "--roles client=3 --inputs 0, 1,1,0 --param f=2,name=x=y --param list=[1,2] --param safe=True";
  const { json } = await ringleader(`run mine.js --engine sim --json ${words}`, folder());
  expect(json).toMatchObject({ n: 4, inputs: [0, 1, 1, 0], roles: { server: 1, client: 3 } });
  expect(json.params).toEqual({ f: 2, name: "x=y", list: [1, 2], safe: true });
});

test.each(["1\n0\n1", "\ufeffinput\r\n1\r\n0\r\n1.0\r\n\r\n", "1; 0; 1", "[1, 0, 1]", '"1","0","1" # by id'])(
  "an inputs file may be %j",
  async (text) => {
    const { json } = await ringleader(
      "run mine.js --engine sim --json --inputs-file in.txt",
      folder({ "in.txt": text }),
    );
    expect(json.inputs).toEqual([1, 0, 1]);
  },
);

test.each([
  ["--inputs 0,2,1", /"2" is not one of the algorithm's inputs, which are 0 and 1/],
  ["--inputs-file two.csv", /Line 2 of two.csv: there is more than one value/],
  ["--param f", /--param takes a name and a value/],
  ["--param f=two", /The parameter f must be a number/],
  ["--roles client=-1", /The role client takes a whole number/],
  ["-n 5", /are for 3 processes, but the network has 5/],
])("%s is refused", async (words, cause) => {
  await expectRefusal(`run mine.js ${words}`, cause, folder({ "two.csv": "id,input\n1,0\n2,1\n3,1\n" }));
});

test("what is no election is not spoken of as one", async () => {
  const options = folder();
  for (const command of [
    "run mine.js --param safe=false",
    "observe mine.js --runs 2",
    "sweep mine.js -n 3,5 --seeds 1 --plot p.svg --out r.csv",
  ])
    expect((await ringleader(command, options)).stdout).not.toMatch(/\bleader|election/i);
  expect(readFileSync(`${options.cwd}/p.svg`, "utf8")).not.toMatch(/election|LCR/i);
  expect(readFileSync(`${options.cwd}/r.csv`, "utf8")).toMatch(/"?ok"?,20,20,0,25,/);
});
