import { parse } from "node:path";
import type { Command } from "commander";
import type { Guarding } from "ringleader/internal";
import { FORCE_OPTION, type ForceFlag } from "../shell/files.js";

export interface ViewFlags extends Guarding, ForceFlag {
  readonly view?: boolean;
  readonly out?: string;
  readonly open?: boolean;
}

export function addPageOptions(command: Command): Command {
  return command
    .option("--out <page.html>", "write the page to this file")
    .option("--no-open", "write the page, but do not open a browser")
    .option(...FORCE_OPTION);
}

/** `what` is what the page shows. */
export function addViewOptions(command: Command, what: string): Command {
  return addPageOptions(command.option("--view", `write a page that shows ${what}, and open it in your browser`));
}

/** Where the page goes, if one was asked for: by default here, named after `subject`. */
export function pagePath({ view, out }: ViewFlags, subject: string): string | undefined {
  return out ?? (view ? `${parse(subject).name}.html` : undefined);
}
