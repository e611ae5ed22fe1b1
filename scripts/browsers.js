// The browsers for the tests and for the README's picture.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const { PATH = "", PROGRAMFILES, "PROGRAMFILES(X86)": PROGRAMFILES_X86, LOCALAPPDATA } = process.env;
/** Windows and macOS keep browsers off PATH. */
const FOLDERS = [...PATH.split(delimiter), "/Applications", PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA].filter(
  Boolean,
);

/** The first of these programs that is installed, if any is. */
function installed(...names) {
  return names.flatMap((name) => FOLDERS.map((folder) => join(folder, name))).find(existsSync);
}

export const CHROMIUM = installed(
  // The shell opens a page in half the time, since it has no window to set up.
  ...["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
  ...["Google Chrome.app/Contents/MacOS/Google Chrome", "Chromium.app/Contents/MacOS/Chromium"],
  "Google/Chrome/Application/chrome.exe",
);
export const FIREFOX = installed(
  "firefox-esr",
  "firefox",
  "Firefox.app/Contents/MacOS/firefox",
  "Mozilla Firefox/firefox.exe",
);

export function launchChromium() {
  if (!CHROMIUM) throw new Error("Neither Chromium nor Chrome is installed.");
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text"] });
}

/** Waits until the page has drawn all that was asked of it. */
export function settled(page) {
  return page.waitForSelector("body[aria-busy=false]", { state: "attached" });
}
