import { generate, graph, ring } from "ringleader";
import { findAlgorithm, ghs, lcr, lelann } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { settled } from "../../scripts/browsers.js";
import { ringleader } from "../cli/ringleader.js";
import { exhibit, inChromium, ownAlgorithm, show } from "./browser.js";

const complete = (n, order = "ascending") => generate({ n, topology: "complete", order });
const raft = findAlgorithm("raft-election");

inChromium("branches", () => {
  test("they form a tree that survives a reload, and can be compared and deleted", async () => {
    const { page, click, press, reload, runOn, text, texts } = await show([
      await exhibit(lelann, { network: ring([1, 2, 3]) }),
    ]);
    await page.getByText("start 3", { exact: true }).dblclick();
    await settled(page);
    expect(await text("#count")).toBe("1 / 1");
    await click(".choices button", "start 2");
    await runOn();
    await press("Home", "ArrowRight");
    await click(".choices button", "start 1");
    await click("button", "Leave branch");
    await click("#fifo");
    await reload();
    expect(await texts(".row .hint")).toEqual(["15 steps", "steps 0 to 15", "steps 1 to 2", "steps 0 to 0"]);
    expect(await texts(".branches .branches .branches .open-branch")).toEqual(["Branch 2"]);
    expect(await page.isChecked("#fifo")).toBe(false);
    await click(".open-branch", "Branch 2");
    expect(await text(".told")).toMatch(/^1 starts/);
    await click(".row:has-text('Branch 1') .compare");
    await reload();
    expect(await texts("h2")).toEqual(["Branch 2", "Branch 1"]);
    expect(await text("#comparison")).toMatch(/Left: 2 takes no further stepRight: 2 starts/);
    await click(".compared .close");
    await click("button", "Delete");
    await click("button", "Delete for good");
    await reload();
    expect(await texts(".open-branch")).toEqual(["Recording", "Branch 1", "Branch 2"]);
  });

  test("a planned crash comes on time, and nothing runs on from the horizon", async () => {
    const faults = { crashes: [{ process: 3, at: 10, restartAt: 100 }] };
    const { page, click, runOn, save, text } = await show([await exhibit(raft, { network: complete(3), faults })], {
      hash: "#step=3",
    });
    await click(".choices button", "alarm timeout at 3");
    expect(await text("#notice")).toBe(
      "First, as planned, 3 crashes at 10 ms. So the step that you picked does not happen.",
    );
    expect(await text(".narration")).toBe("Step 4, 10 ms3 crashes");
    await click(".choices button", "alarm timeout at 2");
    expect(await text("#notice")).toBe("First, as planned, 3 restarts at 100 ms.");
    await click("#fifo");
    await runOn();
    expect(await page.getByText("Run on").count()).toBe(0);
    const { json } = await ringleader(["replay", (await save("Save branch")).path, "--engine", "sim", "--json"]);
    expect(json).toMatchObject({ verdict: "ok", ending: "horizon", faults: { crashes: 1, restarts: 1 } });
  });

  test("a planned partition stays in force, and the scheduler can drop, crash and restart", async () => {
    const faults = { partitions: [{ side: [1], at: 5, healAt: 100 }] };
    const { click, text } = await show([await exhibit(lcr, { network: ring([1, 2, 3]), delay: 10, faults })], {
      hash: "#step=3",
    });
    await click(".choices button", "1 → 2");
    expect(await text("#notice")).toContain("The planned partition cuts that link");
    expect(await text(".narration")).toMatch(/10 ms.*lost to a partition$/);
    await click(".faults summary");
    const told = {
      "drop 2 → 3": /lost by the scheduler's choice$/,
      "crash 2": /^2 crashes$/,
      "restart 2": /^2 restarts/,
    };
    for (const [fault, words] of Object.entries(told)) {
      await click(".faults button", fault);
      expect(await text(".told")).toMatch(words);
    }
    await click(".compare");
    expect(await text(".side")).toBe("Left: token(id: 2) from 2 to 3 is dropped");
  });

  test("actions, choices and messages to oneself are drawn, and can be branched from", async () => {
    const solo = await ownAlgorithm(`
      actions: { note: { when: (self) => !self.decision, do(self) { self.decide(1); self.sendTo(self.id, { type: "memo" }); } } },
      start(self) { self.claim({ mood: self.choose(["up", "down"]) }); },`);
    const { click, text, texts } = await show([await exhibit(solo, { network: ring([1, 2]) })], { hash: "#step=2" });
    await click(".choices button", "note at 2");
    expect(await texts(".message title")).toEqual(["memo from 2 to 2"]);
    await click(".message");
    expect(await text(".told")).toBe("2 receives memo from 2");
  });

  test("two reigns that overlap at one instant stay a violation", async () => {
    const { click, runOn, text } = await show([await exhibit(findAlgorithm("bully"), { network: complete(4) })], {
      hash: "#step=4",
    });
    for (const process of [3, 3, 4, 4]) await click(".choices button", `alarm timeout at ${process}`);
    await runOn();
    expect(await text(".badge")).toBe("violated");
  });

  test("in a window, the steps before a branch stay as they were", async () => {
    const long = await exhibit(findAlgorithm("hirschberg-sinclair"), { network: generate({ n: 8, seed: 1 }) });
    const { page, click, press, runOn, text, texts } = await show([long], { windowSteps: 20 });
    const sights = async () => [await text(".narration"), await texts(".choices button"), await texts(".state td")];
    const branch = () => click("#scheduler > .choices button:last-child");
    await click(".window button", "Later");
    await press("ArrowRight", "ArrowRight");
    const before = await sights();
    await branch();
    await runOn();
    await press("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
    await branch();
    await press("Home", "ArrowRight", "ArrowRight");
    expect(page.url()).toMatch(/#step=22&from=20&branch=/);
    expect(await sights()).toEqual(before);
  });
});

inChromium("comparing", () => {
  test.each([
    ["self.halt()", "halts"],
    ["throw new Error()", "fails"],
    ["self.claim({ done: true })", "claims {done: true}"],
  ])("runs that differ only in %s are marked there", async (statement, words) => {
    const exhibits = ["", statement].map(async (extra) => {
      const algorithm = await ownAlgorithm(
        `start(self) { self.send(self.next, { type: "hi" }); if (self.id === 2) { ${extra}; } },`,
      );
      return exhibit(algorithm, { network: ring([1, 2]) });
    });
    const { texts } = await show(await Promise.all(exhibits));
    expect(await texts(".side")).toEqual([
      "Left: 2 starts, and sends hi to 1",
      `Right: 2 starts, sends hi to 1 and ${words}`,
    ]);
  });

  test("the order of the processes and of the edges is no difference, and windows move together", async () => {
    const edges = [
      [1, 2, 1],
      [2, 3, 2],
    ];
    const flood = await ownAlgorithm(`network: "graph",
      start(self) { self.broadcast({ type: "hi" }); },
      receive(self, _message, port) { self.decide({ branches: [port] }); },`);
    const networks = [graph(edges), graph(edges.toReversed())];
    const same = await show(await Promise.all(networks.map((network) => exhibit(flood, { network, initiators: [2] }))));
    expect(await same.text("#comparison")).toContain("None");

    const runs = ["ascending", "descending"].map((order) => exhibit(ghs, { network: complete(4, order) }));
    const { click, press, text, texts } = await show(await Promise.all(runs), { windowSteps: 10 });
    await click(".window button", "Later");
    await press("End", "ArrowRight");
    expect(await texts(".when")).toEqual(["Step 21", "Step 21"]);
    expect(await text("#count")).toMatch(/^21 \//);
    expect(await text("#comparison")).toContain("Go to the difference");
  });
});
