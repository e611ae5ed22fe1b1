import { parse } from "node:path";
import type { Command } from "commander";
import type { Guarding } from "ringleader/internal";

export interface ViewFlags extends Guarding {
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
