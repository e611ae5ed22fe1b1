import { join } from "node:path";
import { graph, loadAlgorithm, ring } from "ringleader";
import { findAlgorithm, ghs, lcr, lelann } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { settled } from "../../scripts/browsers.js";
import { ringleader, scratchFolder } from "../cli/ringleader.js";
import { exhibit, inChromium, show } from "./browser.js";

const election = () => exhibit(lcr, { network: ring([3, 1, 2]) });
const triangle = graph([
  [1, 2],
  [2, 3],
  [1, 3],
]);

inChromium("stepping", () => {
  test("keys and the scrubber move through the run, and the address follows", async () => {
    const { page, press, text, shapes } = await show([await election()]);
    expect(await text("#count")).toBe("0 / 11");
    expect(await shapes(".diagram .head")).toBe(8);
    await press("ArrowRight", "ArrowRight", "ArrowLeft");
    expect(await text(".told")).toBe("3 starts, and sends token(id: 3) to 1");
    expect(await text(".message title")).toBe("token(id: 3) from 3 to 1");
    expect(await shapes("[data-role=asleep]")).toBe(2);
    await press("End");
    expect([await shapes("[data-role=leader]"), await shapes("[data-role=follower]")]).toEqual([1, 2]);
    await page.locator("#scrubber").fill("5");
    await settled(page);
    expect(page.url()).toMatch(/#step=5$/);
    await page.reload();
    await settled(page);
    expect(await text("#count")).toBe("5 / 11");
  });

  test("it plays, pauses, and stops at the end", async () => {
    const { page, press, text } = await show([await election()], { reducedMotion: "no-preference", hash: "#step=9" });
    await page.selectOption("#speed", "0.1");
    await press(" ", " ");
    expect(await text("#count")).not.toBe("11 / 11");
    await page.selectOption("#speed", "5");
    await press(" ");
    expect(await text("#count")).toBe("11 / 11");
    expect(await page.getAttribute("#play", "aria-label")).toBe("Play");
  });

  test("a selected event shows its message, the state before and after, and its causal past", async () => {
    const { page, press, text, texts, shapes } = await show([await exhibit(lelann, { network: ring([1, 2, 3]) })], {
      hash: "#step=5",
    });
    const { x, y, width, height } = await page.locator(".cursor").boundingBox();
    await press("Home");
    await page.mouse.click(x + width / 2, y + height / 2);
    await settled(page);
    expect(await text(".subject")).toBe("token(id: 1) from 1, sent in step 1");
    expect(await texts(".changed > *")).toEqual(["least", "2", "1"]);
    expect(await text(".past-size")).toBe("Causal past: 2 earlier steps.");
    expect(await shapes(".diagram .past")).toBe(2);
  });

  test("a long run is shown through a window, from which it can branch", async () => {
    const long = await exhibit(lelann, { network: ring([1, 2, 3, 4]) });
    const whole = await show([long], { hash: "#step=end" });
    const { click, press, text, texts, save, page } = await show([long], { windowSteps: 10 });
    expect(await text(".window")).toContain("This run has 24 steps, and the page holds 10 at a time.");
    await click(".window button", "Last");
    await press("End");
    expect(page.url()).toMatch(/#step=24&from=14$/);
    expect(await texts(".state td")).toEqual(await whole.texts(".state td"));
    await press("Home");
    await click("#fifo");
    const { json } = await ringleader(["replay", (await save("Save branch")).path, "--json", "--engine", "sim"]);
    expect(json.messages.delivered).toBe(10);
  });
});

inChromium("being the scheduler", () => {
  test("LeLann is broken by hand once FIFO is off, and the branch replays on threads", async () => {
    const { click, press, text, shapes, save } = await show([await exhibit(lelann, { network: ring([1, 2]) })], {
      hash: "#step=2",
    });
    await click(".message", "token(id: 2) from 2 to 1");
    await click(".message", "token(id: 2) from 1 to 2");
    expect(await text("#notice")).toContain("Switch FIFO off");
    await click("#fifo");
    expect(await text(".badge")).toBe("unfinished");
    await click(".message", "token(id: 2) from 1 to 2");
    expect(await text(".fails")).toContain("2 elected itself, but 1 should win");
    expect(await shapes(".diagram .overtake")).toBe(1);
    await click("#fifo");
    expect(await text("#notice")).toContain("FIFO cannot be switched on");

    const { status, json } = await ringleader([
      "replay",
      (await save("Save branch")).path,
      "--engine",
      "threads",
      "--json",
    ]);
    expect(status).toBe(1);
    expect(json).toMatchObject({ engine: "threads", threads: 2, verdict: "violated", leaders: [2] });
    expect(json.messages).toMatchObject({ delivered: 2, overtakes: 1 });

    await click("button", "Run on");
    await press("Home");
    await click("li:has-text('the right leader') .jump");
    expect(await text(".narration")).toMatch(/^Step 4Overtake2 receives token\(id: 2\) from 1/);
    await click("button", "Leave branch");
    expect(await text(".badge")).toBe("ok");
  });

  test("faults are drawn, and a branch after a restart runs on without a second crash", async () => {
    const faults = {
      drop: 0.2,
      duplicate: 0.2,
      crashes: [{ process: 3, at: 10, restartAt: 200 }],
      partitions: [{ side: [1], at: 50, healAt: 250 }],
    };
    const raft = await exhibit(findAlgorithm("raft-election"), { network: triangle, delay: "1..5", faults });
    const { page, click, press, save, text } = await show([raft]);
    const { text: drawing } = await save("Save diagram");
    for (const mark of ["lost chance", "lost partition", "crashed", "partition"])
      expect(drawing).toContain(`class="${mark}"`);
    await page.locator("#scrubber").fill("60");
    await click("#fifo");
    await click(".choices button", "alarm timeout");
    await page.getByText("Run on").click();
    await press("End");
    expect(await text(".badge")).toBe("ok");
    const { json } = await ringleader(["replay", (await save("Save branch")).path, "--engine", "threads", "--json"]);
    expect(json).toMatchObject({ verdict: "ok", channels: "non-fifo", faults: { crashes: 1, restarts: 1 } });
  });
});

inChromium("drawing", () => {
  test("rounds are bands, in the saved SVG too, which takes the page's theme", async () => {
    const slices = await exhibit(findAlgorithm("time-slice"), { network: ring([7, 3, 9, 5]) });
    const { press, text, save, page } = await show([slices], { colorScheme: "dark", hash: "#step=end" });
    expect(await text("#scheduler")).toContain("lock step");
    const dark = await save("Save diagram");
    await press("t");
    const light = await save("Save diagram");
    expect(dark.text).toContain('fill="#131822"');
    expect(light.text).not.toContain('fill="#131822"');
    expect(light.text).toMatch(/class="rounds".*>round<.*>12</);
    const isSvg = (file) =>
      new DOMParser().parseFromString(file, "image/svg+xml").querySelector("parsererror") === null;
    expect(await page.evaluate(isSvg, light.text)).toBe(true);
  });

  test.each([
    ["two lanes", lcr, { network: ring([1, 2]) }],
    ["arrows that wrap", lcr, { network: ring([1, 2, 3, 4]) }],
    ["messages still in flight", lcr, { network: ring([1, 2, 3]), maxSteps: 4 }],
  ])("the saved diagram holds all of %s, and little else", async (_, algorithm, options) => {
    const { page, press, save } = await show([await exhibit(algorithm, options)], { hash: "#step=end" });
    await press("-");
    const marginsOf = (file) => {
      document.body.insertAdjacentHTML("beforeend", `<div id="saved" style="position: fixed">${file}</div>`);
      const diagram = document.querySelector<SVGSVGElement>("#saved svg svg");
      const frame = diagram.viewBox.baseVal;
      // The lanes run to the edge wherever that is.
      const [arrows, events] = [".arrows", ".events"].map((part) =>
        diagram.querySelector<SVGGraphicsElement>(part).getBBox(),
      );
      const margin = (gap) => Math.min(gap(arrows), gap(events));
      return [
        margin(({ y }) => y - frame.y),
        margin(({ x, width }) => frame.x + frame.width - x - width),
        margin(({ y, height }) => frame.y + frame.height - y - height),
      ];
    };
    for (const margin of await page.evaluate(marginsOf, (await save("Save diagram")).text)) {
      expect(margin).toBeGreaterThan(0);
      expect(margin).toBeLessThan(100);
    }
  });

  test("tree edges and fragments form as GHS runs", async () => {
    const network = graph([
      [1, 2, 1],
      [2, 3, 5],
      [3, 4, 2],
      [4, 1, 7],
    ]);
    const { page, press, shapes } = await show([await exhibit(ghs, { network, rounds: true })]);
    const state = async () => [await shapes(".tree"), await page.locator(".fragment").count()];
    expect(await state()).toEqual([0, 0]);
    await press("Shift+ArrowRight", "ArrowRight", "ArrowRight");
    expect(await state()).toEqual([4, 2]);
    await press("End");
    expect(await state()).toEqual([6, 1]);
  });

  test("a dense run looks the same at a step however that was reached", async () => {
    const pairs = Array.from({ length: 60 }, (_, from) => Array.from({ length: from }, (_, to) => [from + 1, to + 1]));
    const network = graph(pairs.flat().map((ends, at) => [...ends, (at * 7919) % 1777]));
    const dense = await exhibit(ghs, { network });
    const moved = await show([dense]);
    const drawn = ({ page }) =>
      page
        .locator(".forest, .processes, .highlight, .traffic, #step")
        .evaluateAll((parts) => parts.map((part) => part.outerHTML));
    // Far enough, forward and back, for the engine to catch up in several strides.
    for (const step of [150, 3500, 2600, 40]) {
      await moved.page.locator("#scrubber").fill(String(step - 1));
      await moved.press("ArrowRight");
      expect(await drawn(moved)).toEqual(await drawn(await show([dense], { hash: `#step=${step}` })));
    }
  });

  test("two recordings have their first difference marked, and equal ones have none", async () => {
    const [all, some] = await Promise.all(
      [undefined, [1, 2]].map((initiators) => exhibit(lelann, { network: ring([1, 2, 3]), initiators })),
    );
    const { click, texts } = await show([all, some]);
    expect(await texts(".diagram text:not([aria-hidden]):text('first difference')")).toHaveLength(2);
    await click("button", "Go to the difference");
    expect(await texts(".told")).toEqual([
      "3 starts, and sends token(id: 3) to 1",
      "3 receives token(id: 2) from 2, and sends token(id: 2) to 1",
    ]);
    expect(await (await show([all, all])).text("#comparison")).toContain("None");
  });
});

inChromium("users' files", () => {
  test("markup in names, payloads, roles, properties and errors stays text", async () => {
    const markup = `</script><!--<img src=x onerror=alert(1)>"'&amp;$&\u0001`;
    const folder = scratchFolder({
      "odd.ts": `import { always, defineAlgorithm } from "ringleader";
        const text = ${JSON.stringify(markup)};
        export default defineAlgorithm({
          name: text, network: "graph", initiators: "any", about: { summary: text },
          problem: { name: text, properties: [always(text, () => text)] },
          state: () => ({ [text]: text }),
          show: () => ({ role: text, fragment: text }),
          start(self) { self.broadcast({ type: text, text }); },
          receive() { throw new Error(text); },
        });`,
    });
    const network = graph({ ids: [1, 2], names: [markup, "<b>b</b>"], from: [0], to: [1] });
    const odd = await exhibit(await loadAlgorithm(join(folder, "odd.ts")), { network, initiators: [1] });
    const { page, click, text, save } = await show([{ ...odd, title: markup }], { hash: "#step=1" });
    for (const selector of ["h1", "h2", "#caption", ".told", ".fails", ".state"])
      expect(await text(selector)).toContain(markup);
    expect(await page.locator("img, .told *, svg b").count()).toBe(0);
    const elementsOf = (file) => [
      ...new Set(
        Array.from(
          new DOMParser().parseFromString(file, "image/svg+xml").querySelectorAll("*"),
          (each) => each.tagName,
        ),
      ),
    ];
    expect((await page.evaluate(elementsOf, (await save("Save diagram")).text)).sort()).toEqual([
      "g",
      "path",
      "rect",
      "svg",
      "text",
      "title",
    ]);
    await click(".jump");
    expect(await text(".told")).toMatch(/^<b>b<\/b> receives .* fails$/);
  });

  test("roles and tree edges come from claims and decisions alone", async () => {
    const folder = scratchFolder({
      "plain.js": `import { defineAlgorithm } from "ringleader";
        export default defineAlgorithm({
          name: "plain", network: "graph", initiators: "any", problem: { name: "none", properties: [] },
          start(self) { self.claim({ leader: self.id }); self.broadcast({ type: "child" }); },
          receive(self, _message, port) { self.decide({ branches: [port] }); },
        });`,
    });
    const plain = await exhibit(await loadAlgorithm(join(folder, "plain.js")), { network: triangle, initiators: [1] });
    const { shapes } = await show([plain], { hash: "#step=end" });
    expect([await shapes("[data-role=leader]"), await shapes("[data-role=decided]"), await shapes(".tree")]).toEqual([
      1, 2, 2,
    ]);
  });
});
