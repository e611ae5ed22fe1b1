// What is drawn is what happened, and can be read.
import { generate, graph, ring } from "ringleader";
import { findAlgorithm, lcr } from "ringleader/algorithms";
import { makePicture } from "ringleader/viewer";
import { expect, test } from "vitest";
import { settled } from "../../scripts/browsers.js";
import { exhibit, inChromium, ownAlgorithm, show } from "./browser.js";

const echo = findAlgorithm("echo-extinction");
const named = (names) => graph({ ids: [1, 2, 3], names, from: [0, 0, 1], to: [1, 2, 2] });
const box = (page, selector) => page.locator(selector).first().boundingBox();

/** The pairs of words in a drawing that lie over each other. */
function overlaps(texts) {
  const boxes = texts.map((text) => text.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 0.7 * a.height;
  return boxes.flatMap((one, at) =>
    boxes.slice(0, at).some((other) => meet(one, other)) ? texts[at].textContent : [],
  );
}

inChromium("faults", () => {
  const parted = (at, healAt) =>
    exhibit(lcr, {
      network: ring([27, 4, 42, 15, 63, 9]),
      delay: 10,
      faults: { partitions: [{ side: [27, 4, 42], at, healAt }] },
    });

  test("a partition is drawn over the times that it lasts, and its loss can be clicked and names it", async () => {
    const { page, text, labels } = await show([await parted(15, 100), await parted(0, 5)]);
    expect(await labels(".pane:first-child .times")).toEqual(["0 ms", "10 ms", "20 ms"]);
    const [band, loss] = [await box(page, ".partition"), await box(page, ".lost")];
    expect(band.x).toBeGreaterThan((await box(page, ".times text:text('10 ms')")).x);
    expect(band.x).toBeLessThan(loss.x);
    const early = await box(page, ".pane:last-child .partition");
    const ten = await box(page, ".pane:last-child .head");
    expect(early.x + early.width).toBeLessThan(ten.x);
    await page.mouse.click(loss.x + loss.width / 2, loss.y + loss.height / 2);
    await settled(page);
    expect(await text(".narration")).toMatch(
      /20 ms.*token\(id: 63\) from 9 to 27 is dropped: it is lost to a partition/,
    );
    expect(await labels(".pane:first-child .legend")).toEqual(
      expect.arrayContaining(["lost to a partition", "causal past"]),
    );
  });

  test("a one-way partition has its direction, and leaders are listed and drawn by term", async () => {
    const faults = { partitions: [{ side: [3], other: [1, 2], oneWay: true, at: 200, healAt: 600 }] };
    const network = generate({ n: 3, topology: "complete", order: "descending" });
    const { click, texts, labels, shapes } = await show([
      await exhibit(findAlgorithm("raft-election"), { network, faults }),
    ]);
    const terms = await texts(".terms button");
    expect(terms).toEqual(["term 1: 3", expect.stringMatching(/^term 2: [12]$/)]);
    await click(".terms button", "term 2");
    expect(await labels(".diagram .note")).toContain("leads term 2");
    expect(await labels(".diagram")).toContain("one-way partition from 200 ms to 600 ms: 3 → 1, 2 is cut");
    expect([await shapes(".one-way"), await shapes(".cut")]).toEqual([2, 0]);
  });
});

inChromium("verdicts", () => {
  test("an answer gets no tick if another failure kept it from being judged", async () => {
    const unsafe = await ownAlgorithm(`properties: [always("safe", () => false), atEnd("right", () => false)],`);
    const { texts } = await show([await exhibit(unsafe, { network: ring([1, 2]) })]);
    expect([await texts(".holds"), await texts(".open")]).toEqual([[], ["right (not judged)"]]);
  });

  test("progress that is promised only without faults gets no tick in a run with faults", async () => {
    const network = generate({ n: 4, topology: "complete", seed: 1 });
    const commit = findAlgorithm("two-phase-commit");
    const excused = commit.problem.properties.filter(({ faultless }) => faultless).map(({ name }) => name);
    const { texts } = await show([await exhibit(commit, { network, faults: { drop: 1 } })]);
    expect(excused).not.toEqual([]);
    expect(await texts(".open")).toEqual(excused.map((name) => `${name} (not judged)`));
  });

  test.each([
    ["stuck", `eventually("added", () => false)`],
    ["error", `atEnd("added", () => JSON.parse("{"))`],
  ])("a recording that was ok is %s under a property that was added since", async (verdict, property) => {
    const { recording } = await exhibit(await ownAlgorithm(""), { network: ring([1, 2]) });
    const { text, texts } = await show([{ algorithm: await ownAlgorithm(`properties: [${property}],`), recording }]);
    expect([await text("#verdict .badge"), await texts(".fails b")]).toEqual([verdict, ["added"]]);
  });

  test("each property leads to its first violation, though it is mended and broken again", async () => {
    const flapping = await ownAlgorithm(`
      properties: [
        always("never 1 or 9", ({ processes }) => ![1, 9].includes(processes[1].state.seen)),
        always("never 5 or 9", ({ processes }) => ![5, 9].includes(processes[1].state.seen)),
      ],
      state: () => ({ seen: 0 }),
      start(self) { self.send(self.next, { type: "count", to: 1 }); },
      receive(self, { to }) { self.state.seen = to; if (to < 9) self.send(self.next, { type: "count", to: to + 1 }); },`);
    const { click, text } = await show([await exhibit(flapping, { network: ring([1, 2]), initiators: [1] })]);
    for (const [name, step] of Object.entries({ "never 1": 2, "never 5": 6 })) {
      await click(`li:has-text('${name}') .jump`);
      expect(await text("#count")).toBe(`${step} / 10`);
    }
  });
});

inChromium("reading", () => {
  test("weights that the algorithm reads are written exactly, and show gives labels and colours", async () => {
    const painter = await ownAlgorithm(`
      network: "graph",
      state: (self) => ({ id: self.id, cost: self.weight(0) }),
      show: ({ id, cost }) => (id === 1 ? { role: "red" } : { role: "x", colour: "teal", label: "costs " + cost }),
      start(self) { self.broadcast({ type: "id", id: 12345 }); },`);
    const network = graph([
      [1, 2, 100001],
      [2, 3, 12345.678],
    ]);
    const { page, texts, labels } = await show([await exhibit(painter, { network })], { hash: "#step=3" });
    expect(await texts(".weight")).toEqual(["100,001", "12,345.678"]);
    const fills = ["red", "x"].map((role) => page.getAttribute(`[data-role=${role}]`, "fill"));
    expect(await Promise.all(fills)).toEqual(["#ff0000", "#008080"]);
    for (const drawing of [".processes", ".diagram"]) expect(await labels(drawing)).toContain("costs 100001");
    expect(new Set(await labels(".traffic"))).toEqual(new Set(["12345"]));
  });

  test("long names that differ look different, and have their ids and tooltips", async () => {
    const names = [1, 2, 3].map((number) => `payments-database-in-the-eastern-region-replica-0${number}`);
    const { texts, labels, page } = await show([await exhibit(echo, { network: named(names) })], { hash: "#step=end" });
    expect(await labels(".names")).toEqual([1, 2, 3].map((id) => `payments-da…replica-0${id} (${id})`));
    expect(await texts(".process title")).toContain(`${names[2]} (3): leader`);
    expect(await labels(".legend")).toEqual(expect.arrayContaining(["tree edge", "halo of a fragment"]));
    expect(await page.locator(".weight").count()).toBe(0);
  });

  test("on a crowded map every process has its name, and no words overlap", async () => {
    const grid = generate({ n: 64, topology: "grid", seed: 1 });
    const edges = Array.from(grid.ids).flatMap((_, from) =>
      Array.from({ length: grid.degree(from) }, (_, port) => [from, grid.neighbour(from, port)]).filter(
        ([, to]) => to > from,
      ),
    );
    const names = Array.from(grid.ids, (id) => `WWMünchen ${id}`);
    const network = graph({ ids: grid.ids, names, from: edges.map(([from]) => from), to: edges.map(([, to]) => to) });
    const { page, labels } = await show([await exhibit(echo, { network })], {
      viewport: { width: 1920, height: 1080 },
    });
    expect(await labels(".processes")).toEqual(names);
    for (const drawing of [".processes", ".legend"])
      expect(await page.locator(`${drawing} text:not([aria-hidden])`).evaluateAll(overlaps)).toEqual([]);
  });

  test("names that are read from the right leave the sender left of the receiver", async () => {
    const { page } = await show([await exhibit(echo, { network: named(["אב", "גד", "הו"]) })], { hash: "#step=3" });
    const placesOfNames = ({ firstChild: words }) =>
      Array.from(words.data.matchAll(/\p{Script=Hebrew}+/gu), ({ index }) => {
        const range = new Range();
        range.setStart(words, index);
        range.setEnd(words, index + 2);
        return range.getBoundingClientRect().x;
      });
    const [sender, receiver] = await page.locator(".choices button").first().evaluate(placesOfNames);
    expect(sender).toBeLessThan(receiver);
  });

  test("a long value shows the part that changed, and opens whole", async () => {
    const logger = await ownAlgorithm(`
      state: () => ({ log: Array.from({ length: 150 }, (_, index) => ({ index })) }),
      start(self) { self.send(self.next, { type: "append", text: "x".repeat(5000) + "end" }); },
      receive(self) { self.state.log[140].index = -1; },`);
    const { page, click, texts } = await show([await exhibit(logger, { network: ring([1, 2]) })], {
      hash: "#step=end",
    });
    expect(await texts(".part > *")).toEqual(["log[140]", "{index: 140}", "{index: -1}"]);
    expect((await box(page, "#step")).height).toBeLessThan(400);
    for (const [part, ending] of Object.entries({ ".subject": 'xend")', ".changed td": "{index: 149}]" })) {
      expect(await page.locator(part).first().innerText()).not.toContain(ending);
      await click(`${part} summary`);
      expect(await page.locator(part).first().innerText()).toContain(ending);
    }
  });

  test("on a phone the pictures stack, every round has its whole number, and jumps are marked", async () => {
    const slices = await exhibit(findAlgorithm("time-slice"), { network: ring([7000, 3000, 9000]) });
    const { page, labels } = await show([slices], { viewport: { width: 390, height: 800 } });
    const [network, diagram] = [await box(page, ".network"), await box(page, ".diagram")];
    expect(Math.min(network.width, diagram.width)).toBeGreaterThan(360);
    expect(diagram.y).toBeGreaterThanOrEqual(network.y + network.height - 1);
    expect(await labels(".times")).toEqual(["round", "0", "9,000", "9,001", "9,002", "9,003"]);
    expect(await page.locator(".idle").count()).toBe(1);
  });
});

inChromium("saving and steering", () => {
  test("pictures are those of the library, at the step just reached, under names of their own", async () => {
    const election = await exhibit(lcr, { network: ring([3, 1, 2]) });
    const { page, save } = await show([election], { hash: "#step=4", reducedMotion: "no-preference" });
    await page.keyboard.press("ArrowRight");
    for (const picture of ["diagram", "network"] as const) {
      const { path, text } = await save(`Save ${picture}`);
      expect(path).toMatch(new RegExp(`lcr-${picture}-step-5.svg$`));
      expect(text).toBe(await makePicture(election, { picture, step: 5 }));
    }
  });

  test("zoom and the theme keep the view, a reload keeps the theme, and the keyboard reaches all", async () => {
    const raft = await exhibit(findAlgorithm("raft-election"), {
      network: generate({ n: 3, topology: "complete", seed: 1 }),
    });
    const { page, press, reload, text } = await show([raft, await exhibit(lcr, { network: ring([1, 2]) })]);
    const diagram = page.locator(".diagram").first();
    const middle = () => diagram.evaluate((frame) => (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth);
    await diagram.evaluate((frame) => frame.scrollTo(900, 0));
    const before = await middle();
    await press("T", "+", "C");
    expect(await middle()).toBeCloseTo(before, 1);
    expect(await page.isChecked("#past")).toBe(true);
    await page.focus("#speed");
    await press("ArrowDown", "ArrowDown");
    expect(await page.inputValue("#speed")).toBe("5");
    await page.focus(".pane:last-child .zoom-in");
    await settled(page);
    expect(await text("#verdict")).toContain("everyone terminates");
    await reload();
    expect(await page.getAttribute("html", "data-theme")).toBe("dark");
  });
});
