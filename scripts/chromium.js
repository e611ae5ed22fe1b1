// The browser for the tests and for the README's picture.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Undefined if there is none on PATH. */
export const CHROMIUM = NAMES.flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
).find(existsSync);

export function launchChromium() {
  if (!CHROMIUM) throw new Error("There is no Chromium on PATH.");
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text"] });
}

/** Waits until the page has drawn all that was asked of it. */
export function settled(page) {
  return page.waitForSelector("body[aria-busy=false]", { state: "attached" });
}
