// Opens pages from files in a real Chromium.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadAlgorithm, run } from "ringleader";
import { savePage } from "ringleader/viewer";
import { afterAll, describe, expect, onTestFinished } from "vitest";
import { CHROMIUM, launchChromium, settled } from "../../scripts/browsers.js";
import { scratchFolder } from "../cli/ringleader.js";

if (!CHROMIUM) console.warn("The browser tests are skipped, since neither Chromium nor Chrome is installed.");

export const inChromium = describe.skipIf(!CHROMIUM);

let browser: ReturnType<typeof launchChromium> | undefined;
afterAll(async () => (await browser)?.close());

export async function exhibit(algorithm, options) {
  const { recording } = await run(algorithm, { engine: "sim", seed: 1, record: true, ...options });
  return { algorithm, recording };
}

/** An algorithm in a file of its own, from the fields that differ from these. */
export async function ownAlgorithm(fields) {
  const folder = scratchFolder({
    "own.js": `import { always, atEnd, defineAlgorithm, eventually, monitor, sometimes } from "ringleader";
      export default defineAlgorithm({
        name: "own", network: "ring", initiators: "any", problem: { name: "none", properties: [] },
        start() {}, receive() {}, ${fields}
      });`,
  });
  const file = join(folder, "own.js");
  return Object.assign(await loadAlgorithm(file), { file });
}

export async function show(exhibits, options = {}) {
  const path = join(scratchFolder(), "page.html");
  await savePage(path, exhibits, options);
  return openPage(path, options);
}

/** The test fails if the page throws, logs an error, opens a dialog or asks for anything but its own file. */
async function openPage(path, options = {}) {
  const {
    hash = "",
    reducedMotion = "reduce",
    colorScheme = "light",
    viewport = { width: 1280, height: 720 },
  } = options;
  browser ??= launchChromium();
  const page = await (await browser).newPage({
    viewport,
    offline: true,
    reducedMotion,
    colorScheme,
  });
  const url = pathToFileURL(path).href;
  const mishaps = [];
  page.setDefaultTimeout(100_000);
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("dialog", (dialog) => mishaps.push(dialog.message()));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || mishaps.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(mishaps).toEqual([]);
  });
  await page.goto(url + hash);
  await settled(page);
  return {
    page,
    text: (selector) => page.locator(selector).first().textContent(),
    texts: (selector) => page.locator(selector).allTextContents(),
    /** Shapes of one style are one path, and each begins with a move. */
    shapes: (selector) =>
      page.locator(selector).evaluateAll((paths) => paths.flatMap((each) => each.getAttribute("d").match(/M/g)).length),
    /** Each label once, without its halo. */
    labels: (selector) => page.locator(`${selector} text:not([aria-hidden])`).allTextContents(),
    async reload() {
      await page.reload();
      await settled(page);
    },
    /** Presses "Run on", and skips the playing. */
    async runOn() {
      await page.getByText("Run on").click();
      await page.keyboard.press("End");
      await settled(page);
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
      await settled(page);
    },
    async click(selector, hasText = undefined) {
      await page.locator(selector, { hasText }).first().click();
      await settled(page);
    },
    async save(button) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(button).first().click()]);
      const saved = join(scratchFolder(), download.suggestedFilename());
      await download.saveAs(saved);
      return { path: saved, text: readFileSync(saved, "utf8") };
    },
  };
}
