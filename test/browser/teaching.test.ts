// What a course's algorithms need of the page.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { generate, loadAlgorithm, resolveSetup, ring, Simulation } from "ringleader";
import { makePicture } from "ringleader/viewer";
import { expect, test } from "vitest";
import { ringleader } from "../cli/ringleader.js";
import { exhibit, inChromium, ownAlgorithm, show } from "./browser.js";

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const complete = (n) => generate({ n, topology: "complete", order: "ascending" });

/** Takes the steps, each written as `kind process rank`, by index. On two processes every port is 0. */
function byHand(algorithm, options, steps) {
  const simulation = new Simulation(algorithm, resolveSetup(algorithm, { seed: 1, ...options }), { record: true });
  for (const [kind, process, rank = 0] of steps.split(", ").map((step) => step.split(" ")))
    simulation.take({ kind, process: Number(process), port: 0, rank: Number(rank) });
  return { algorithm, recording: simulation.run().recording };
}

const shapesOf = (picture, name) =>
  picture
    .match(new RegExp(`class="${name}"[^>]* d="([^"]*)"`))?.[1]
    .split("M")
    .slice(1);

test("a picture has a snapshot's cut, and marks the messages that cross it either way", async () => {
  const transfers = await loadAlgorithm(pathOf("fixtures/transfers.js"));
  const options = { network: complete(2), channels: "non-fifo", params: { payments: 1 } };
  const begun = "start 0, start 1, action 1 0, action 0 1, action 0 0";
  const good = await makePicture(byHand(transfers, options, `${begun}, deliver 1, deliver 1, deliver 0`));
  const bad = await makePicture(byHand(transfers, options, `${begun}, deliver 1 1, deliver 1, deliver 0`));
  for (const picture of [good, bad]) {
    expect(shapesOf(picture, "cut")).toHaveLength(3);
    expect(shapesOf(picture, "crosses-cut")).toHaveLength(1);
    for (const text of ["cut of a snapshot", "recorded amount: 100", "payments = 1"]) expect(picture).toContain(text);
  }
  expect(shapesOf(good, "crosses-cut-backwards")).toBeUndefined();
  expect(good).not.toContain("sent after the cut");
  expect(shapesOf(bad, "crosses-cut-backwards")).toHaveLength(1);
  expect(bad).toContain("sent after the cut, received before");
});

test("a picture has each critical section, however short, and marks where two overlap", async () => {
  const polite = await makePicture(
    await exhibit(await loadAlgorithm(pathOf("fixtures/polite.js")), { network: complete(2) }),
  );
  expect(["requesting", "critical-section", "overlap"].map((name) => shapesOf(polite, name).length)).toEqual([2, 2, 1]);
  expect(polite).toContain("critical sections overlap");
  const brief = await ownAlgorithm(`start(self) { for (const section of ["enter", "exit"]) self.claim({ section }); }`);
  const picture = await makePicture(await exhibit(brief, { network: ring([1, 2, 3]) }));
  expect([shapesOf(picture, "critical-section").length, shapesOf(picture, "overlap")]).toEqual([3, undefined]);
});

test("a leader keeps its term through claims of other things, until it speaks of a later one", async () => {
  const claims = [{ term: 3, leader: 1 }, { term: 2, committed: 1 }, { term: 4 }];
  const logging = await ownAlgorithm(`initiators: "one",
    start(self) { for (const claim of ${JSON.stringify(claims)}) self.sendTo(self.id, { type: "say", claim }); },
    receive(self, { claim }) { self.claim(claim); },`);
  const shown = await exhibit(logging, { network: ring([1, 2]) });
  expect(await makePicture(shown, { picture: "network", step: 3 })).toContain("leads term 3");
  expect(await makePicture(shown, { picture: "network", step: 4 })).not.toContain("leads term");
});

test("a decision is written beside a label from show", async () => {
  const deciding = await ownAlgorithm(`show: () => ({ label: "sure" }), start(self) { self.decide({ value: 7 }); },`);
  expect(await makePicture(await exhibit(deciding, { network: ring([1, 2]) }))).toContain(">sure; value: 7<");
});

inChromium("teaching", () => {
  test("inputs, roles, parameters and facts are in view, and nothing is said of elections or of searches", async () => {
    const voting = await ownAlgorithm(`
      initiators: "all", roles: { chair: 1, voter: 1 }, inputs: ["yes", "<no>"], params: { need: 2 },
      problem: { name: "vote", properties: [sometimes("never", () => false)], summarise: () => ({ facts: { Ballots: 1200 } }) },`);
    const { labels, text, texts } = await show(
      [await exhibit(voting, { network: ring([9, 4]), inputs: ["yes", "<no>"] })],
      { hash: "#step=end" },
    );
    expect((await texts(".process-list > div")).sort()).toEqual(['4 chair, input "yes"', '9 voter, input "<no>"']);
    expect((await labels(".names")).join(" ")).toContain('4 chair input "yes"');
    expect(await labels(".processes")).toContain('input "<no>"');
    expect(await labels(".legend")).toEqual(expect.arrayContaining(["chair", "voter"]));
    expect(await text(".facts")).toContain("need = 2");
    expect(await text("#verdict")).toBe("At the endokBallots: 1,200.");
  });

  test("each answer to a choice can be picked, and only a new one branches", async () => {
    const moody = await ownAlgorithm(`start(self) {
      const mood = self.choose(["up", "down"]);
      self.claim({ mood, only: self.choose([0]), by: mood === "up" ? self.choose([1, 2, 3]) : self.choose([4, 5]) });
    }`);
    const { click, press, reload, text, texts } = await show([await exhibit(moody, { network: ring([1, 2]) })], {
      hash: "#step=1",
    });
    const recorded = await text(".told");
    const [, mood, by] = /mood: ("\w+").*by: (\d)/.exec(recorded);
    const answer = async (...values) => {
      await press("Home");
      await click(".choices button", "start 1");
      expect(await texts(".question button")).toEqual(['choose "up"', 'choose "down"']);
      for (const value of values) await click(".question button", `choose ${value}`);
    };
    await answer(mood, by);
    expect([await text(".told"), await text("#count")]).toEqual([recorded, "1 / 2"]);
    await answer('"down"');
    expect(await texts(".question button")).toEqual(["choose 4", "choose 5"]);
    await answer(...(mood === '"up"' ? ['"down"', 5] : ['"up"', 3]));
    await reload();
    expect(await text("#count")).toBe("1 / 1");
    expect(await text(".told")).toMatch(mood === '"up"' ? /"down".*by: 5/ : /"up".*by: 3/);
  });

  test("a crash cuts a broadcast, is drawn as a crash, and stands for the planned one", async () => {
    const relay = await ownAlgorithm(`network: "complete",
      start(self) { self.send(0, { type: "go" }); },
      receive(self, { type }, port) {
        if (type !== "go") return;
        self.send(port, { type: "ack" });
        self.broadcast({ type: "news" });
        self.send(port, { type: "done" });
      },`);
    const faults = { crashes: [{ process: 2, at: 50, restartAt: 60 }] };
    const shown = await exhibit(relay, { network: complete(3), initiators: [1], delay: 10, faults });
    const { page, click, runOn, save, text, texts } = await show([shown], { hash: "#step=1" });
    await click(".faults summary");
    await click(".faults button", "crash during 1 → 2: go");
    expect(await texts(".send code")).toEqual(["ack", "news", "done"]);
    await click(".send:has-text('news') label", "3");
    await click(".send:has-text('news') button");
    expect(await text(".told")).toBe(
      "2 receives go from 1, sends ack to 1, sends news to 3 and crashes before finishing the step",
    );
    expect(await page.locator(".processes [data-role=crashed], .diagram .crashed").count()).toBe(2);
    await runOn();
    const { path } = await save("Save branch");
    const { json } = await ringleader(["replay", path, "--algorithm", relay.file, "--engine", "sim", "--json"]);
    expect(json).toMatchObject({ messages: { total: 3 }, faults: { crashes: 1, restarts: 1 } });
  });

  test("a blocking process shows the line at which it waits, and the page holds no path", async () => {
    const file = pathOf("fixtures/waiter.ts");
    const { page, press, text, texts } = await show(
      [await exhibit(await loadAlgorithm(file), { network: ring([1, 2]) })],
      {
        hash: "#step=2",
      },
    );
    expect(await texts(".source-line")).toEqual([
      'waiter.ts:15 if (self.id === 1) yield* self.receive("one");',
      'waiter.ts:16 else yield* self.receive(["one", "two"]);',
    ]);
    await press("End");
    expect(await text(".process-list > div")).toBe(
      '1 waits for neverwaiter.ts:5 yield* self.receive("never"); // <b>for ever</b>',
    );
    expect(await text("#step")).toContain("one or two at waiter.ts:16never at waiter.ts:5");
    expect(readFileSync(fileURLToPath(page.url()), "utf8")).not.toContain(dirname(file).split("/").slice(-2).join("/"));
  });

  test("a monitor leads to the claim that broke it, in the order that did", async () => {
    const ordered = await ownAlgorithm(`initiators: "all",
      start(self) { self.claim({ id: self.id }); self.send(self.next, { type: "hello" }); },
      properties: [monitor("1 is not second", 0, (count, { id }) => !(count === 1 && id === 1) && count + 1)],`);
    const { click, text } = await show([await exhibit(ordered, { network: ring([1, 2, 3]) })]);
    await click("button", "Go to the step");
    expect(await text(".narration")).toMatch(/^Step 21 starts/);
    await click("#first");
    for (const id of [1, 2]) await click(".choices button", `start ${id}`);
    expect(await text("#verdict")).toContain("It fails in another order of these steps");
  });

  test("a property of messages in flight leads to a step at which they are", async () => {
    const twice = await ownAlgorithm(`initiators: "all",
      start(self) { self.send(self.next, { type: self.id === 3 ? "token" : "hello" }); },
      receive(self, { type }) { if (type === "hello" && self.id === 2) self.send(self.next, { type: "token" }); },
      properties: [always("one token", ({ inFlight }) => inFlight.filter(({ message }) => message.type === "token").length < 2)],`);
    const { click, texts } = await show([await exhibit(twice, { network: ring([1, 2, 3]) })]);
    const tokens = async () => (await texts(".message title")).filter((title) => title.startsWith("token")).length;
    await click("button", "Go to the step");
    expect(await tokens()).toBe(2);
    await click("#back");
    expect(await tokens()).toBe(1);
  });
});
