// One short walk through a page in Firefox, over WebDriver BiDi.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { FIREFOX } from "../../scripts/browsers.js";
import { ringleader, scratchFolder } from "../cli/ringleader.js";

if (!FIREFOX) console.warn("The Firefox test is skipped, since Firefox is not installed.");

test.skipIf(!FIREFOX)(
  "in Firefox, a page from a file steps, branches, keeps the branch, saves and finds lines",
  async () => {
    const cwd = scratchFolder();
    await ringleader("run lelann --ids 1,2,3 --engine sim --seed 1 --view", { cwd });
    const downloads = { "browser.download.folderList": 2, "browser.download.dir": cwd };
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: FIREFOX,
      extraPrefsFirefox: downloads,
    });
    onTestFinished(() => browser.close());
    const [page] = await browser.pages();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    const click = async (selector) => {
      await page.locator(selector).click();
      await page.waitForSelector("body[aria-busy=false]");
    };
    const text = (selector) => page.$eval(selector, (element) => element.textContent);
    const saved = async (name) => {
      const path = join(cwd, name);
      // The name is taken by an empty file before the download ends.
      await expect.poll(() => existsSync(path) && readFileSync(path).length > 0, { timeout: 60_000 }).toBe(true);
      return path;
    };
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(pathToFileURL(join(cwd, "lelann.html")).href);
    await page.waitForSelector("body[aria-busy=false]");
    await click("#forward");
    expect(await text(".told")).toBe("1 starts, and sends token(id: 1) to 2");
    await click("button[title='start 3']");
    await page.reload();
    await page.waitForSelector("body[aria-busy=false]");
    expect([await text("h2"), await text(".told")]).toEqual(["Branch 1", "3 starts, and sends token(id: 3) to 1"]);
    await click("button[title='Save branch']");
    const { json } = await ringleader(["replay", await saved("lelann-branch-1.rlr"), "--engine", "sim", "--json"]);
    expect(json.messages).toMatchObject({ total: 2, inFlight: 2 });
    await click(".save-network");
    expect(readFileSync(await saved("lelann-branch-1-network-step-2.svg"), "utf8")).toContain(">token 3<");
    const waiter = fileURLToPath(new URL("fixtures/waiter.ts", import.meta.url));
    await ringleader(["run", waiter, "--ids", "1,2", "--engine", "sim", "--view"], { cwd });
    await page.goto(`${pathToFileURL(join(cwd, "waiter.html")).href}#step=3`);
    await page.waitForSelector("body[aria-busy=false]");
    // Each browser writes stack traces in its own way.
    expect(await text("#processes")).toMatch(/waiter\.ts:5 .*waiter\.ts:16 /);
    expect(errors).toEqual([]);
  },
);
