import { countSteps, showCount } from "ringleader/internal";
import type { Exhibit, PageOptions } from "ringleader/viewer";
import type { ViewFlags } from "../options/view.js";
import { openInBrowser } from "../shell/browser.js";
import { saveOutput } from "../shell/files.js";
import { printNote } from "../shell/output.js";

/** Writes the page, says so on standard error, and opens it for someone at a terminal. */
export async function showPage(
  path: string,
  exhibits: readonly Exhibit[],
  flags: ViewFlags,
  options: PageOptions = {},
): Promise<void> {
  if (exhibits.length === 0) return printNote("There is no execution to show, so no page is written.");
  const { PAGE_LIMITS, makePage } = await import("ringleader/viewer");
  const { windowSteps = PAGE_LIMITS.steps } = options;
  const { maxHandlerSeconds, maxMemory, pool } = flags;
  await saveOutput("page", path, await makePage(exhibits, { ...options, maxHandlerSeconds, maxMemory, pool }), flags);
  printNote(`The page is ${path}`);
  for (const { recording } of exhibits) {
    const steps = recording ? countSteps(recording.script, recording.setup.network) : 0;
    if (steps > windowSteps)
      printNote(`It shows the run's ${showCount(steps)} steps ${showCount(windowSteps)} at a time.`);
  }
  if (flags.open !== false && process.stdout.isTTY) await openInBrowser(path);
}
