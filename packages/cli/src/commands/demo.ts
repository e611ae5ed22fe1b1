import type { Command } from "commander";
import anonymous from "../demos/anonymous.js";
import type { Demo } from "../demos/demo.js";
import fifo from "../demos/fifo.js";
import lowerBound from "../demos/lower-bound.js";
import nondeterminism from "../demos/nondeterminism.js";
import rounds from "../demos/rounds.js";
import { algorithmFile } from "../options/algorithm.js";
import { JSON_OPTION } from "../options/json.js";
import { addViewOptions, pagePath, type ViewFlags } from "../options/view.js";
import { showPage } from "../print/page.js";
import { exitWith } from "../shell/exit.js";
import { checkOutputs } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

/** By name, in the order of the help. */
const DEMOS: Readonly<Record<string, Demo>> = { fifo, nondeterminism, rounds, anonymous, "lower-bound": lowerBound };

const HELP = `\
Watch a result from the textbooks happen. Each demo runs real algorithms, and
explains what they did.

Example:
  ringleader demo fifo`;

export default function demoCommand(parent: Command): void {
  parent.summary("watch a result from the textbooks happen").description(HELP);
  for (const [name, demo] of Object.entries(DEMOS)) {
    const command = parent
      .command(name)
      .summary(demo.description)
      .description(`Show ${demo.description}.\n\nExample:\n  ringleader demo ${name}`)
      .option(...JSON_OPTION);
    demo.configure?.(command);
    addViewOptions(command, "the demo's executions");
    command.action(async () => {
      const flags = command.opts<ViewFlags & { readonly record?: string; readonly json?: boolean }>();
      const page = pagePath(flags, `demo-${name}`);
      await checkOutputs({ page, recording: flags.record }, command.args.map(algorithmFile), flags);
      const story = await demo.tell(command);
      if (flags.json) printJson({ demo: name, ...story.result });
      else print(story.lines);
      if (page) await showPage(page, story.recordings, flags, { title: name, caption: demo.description });
      exitWith(story.status ?? 0);
    });
  }
}
