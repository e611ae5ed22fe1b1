// The browsers for the tests and for the README's picture.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The first of these programs that is on PATH, if any is. */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const CHROMIUM = onPath("chromium", "chromium-browser", "google-chrome");
export const FIREFOX = onPath("firefox-esr", "firefox");

export function launchChromium() {
  if (!CHROMIUM) throw new Error("There is no Chromium on PATH.");
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text"] });
}

/** Waits until the page has drawn all that was asked of it. */
export function settled(page) {
  return page.waitForSelector("body[aria-busy=false]", { state: "attached" });
}
