// A file's `*process` runs as a compiled copy, which must do and say the same.
import { expect, test } from "vitest";
import { ringleader, scratchFolder } from "./ringleader.js";

/** The body begins on line 7. Processes 1, 2 and 3 each get one ping. */
async function runWith(body) {
  const cwd = scratchFolder({
    "own.js": `import { defineAlgorithm, eventually } from "ringleader";
      function* helper(self) { return yield* self.receive("never"); }
      export default defineAlgorithm({ name: "own", network: "ring", initiators: "all",
        problem: { name: "end", properties: [eventually("all halt", ({ processes }) => processes.every((each) => each.halted))] },
        *process(self) {
          self.send(self.next, { type: "ping" });
          ${body}
        } });`,
  });
  return (await ringleader("run own.js --ids 1,2,3 --engine sim --json", { cwd })).json;
}

test("each stuck process is placed at its own wait, and no finally block runs for that", async () => {
  const { waiting, messages } = await runWith(`yield* self.receive("ping");
    if (self.id === 1) try { yield* self.receive("a"); } finally { self.send(self.next, { type: "ping" }); }
    if (self.id === 2) yield* helper(self);
    yield* self.receive(["b", "c"]);`);
  expect(waiting.blocked.map(({ waitsFor, where }) => [waitsFor, where.split(":")[1]])).toEqual([
    ["a", "8"],
    ["never", "2"],
    ["b or c", "10"],
  ]);
  expect(messages.total).toBe(3);
});

test("another object that is called self keeps its own receive", async () => {
  const { verdict } = await runWith(`{ const self = { *receive() {} }; yield* self.receive("never"); }`);
  expect(verdict).toBe("ok");
});

test("a wait with bad options is blamed on its line, and one with no star is still refused", async () => {
  const bad = await runWith(`yield* self.receive("ping");\nyield* self.receive("a", { after: 1 });`);
  expect(bad.error).toMatchObject({ where: expect.stringMatching(/^own\.js:8:/) });
  const starless = await runWith(`yield* self.receive("ping"); yield self.receive("a");`);
  expect(starless.error.message).toContain("with the star");
});
