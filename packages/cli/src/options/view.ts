import { parse } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { countSteps, showCount } from "ringleader";
import type { Exhibit, PageOptions } from "ringleader/viewer";
import { printNote } from "../shell/output.js";

export interface ViewFlags {
  readonly view?: boolean;
  readonly out?: string;
  readonly open?: boolean;
}

export function addPageOptions(command: Command): Command {
  return command
    .option("--out <page.html>", "where to write the page")
    .option("--no-open", "do not open the page in a browser");
}

/** `what` is what the page shows. */
export function addViewOptions(command: Command, what: string): Command {
  return addPageOptions(command.option("--view", `show ${what} on an offline page`));
}

/** Where the page goes, if one was asked for: by default here, named after `subject`. Await it before the work. */
export async function pagePath({ view, out }: ViewFlags, subject: string): Promise<string | undefined> {
  const path = out ?? (view ? `${parse(subject).name}.html` : undefined);
  if (path !== undefined) await (await import("ringleader/viewer")).checkPagePath(path);
  return path;
}

/** Writes the page, says so on standard error, and opens it for someone at a terminal. */
export async function showPage(
  path: string,
  exhibits: readonly Exhibit[],
  flags: ViewFlags,
  options: PageOptions = {},
): Promise<void> {
  if (exhibits.length === 0) return printNote("There is no execution to show, so no page is written.");
  const { PAGE_LIMITS, savePage } = await import("ringleader/viewer");
  const { windowSteps = PAGE_LIMITS.steps } = options;
  await savePage(path, exhibits, options);
  printNote(`The page is ${path}`);
  for (const { recording } of exhibits) {
    const steps = recording ? countSteps(recording.script, recording.setup.network) : 0;
    if (steps > windowSteps)
      printNote(`It shows the run's ${showCount(steps)} steps ${showCount(windowSteps)} at a time.`);
  }
  if (flags.open !== false && process.stdout.isTTY) await openInBrowser(path);
}

async function openInBrowser(path: string): Promise<void> {
  const { default: open } = await import("open");
  await open(pathToFileURL(path).href).catch(() => printNote("No browser could be started: open the page yourself."));
}
