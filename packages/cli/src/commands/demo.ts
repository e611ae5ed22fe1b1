import type { Command } from "commander";
import anonymous from "../demos/anonymous.js";
import type { Demo } from "../demos/demo.js";
import fifo from "../demos/fifo.js";
import lowerBound from "../demos/lower-bound.js";
import nondeterminism from "../demos/nondeterminism.js";
import rounds from "../demos/rounds.js";
import { addViewOptions, pagePath } from "../options/view.js";
import { showPage } from "../print/page.js";
import { exitWith } from "../shell/exit.js";
import { print, printJson } from "../shell/output.js";

/** By name, in the order of the help. */
const DEMOS: Readonly<Record<string, Demo>> = { fifo, nondeterminism, rounds, anonymous, "lower-bound": lowerBound };

export default function demoCommand(parent: Command): void {
  parent.description("watch a textbook result happen").addHelpText("after", "\nExample:\n  ringleader demo fifo");
  for (const [name, demo] of Object.entries(DEMOS)) {
    const command = parent.command(name).description(demo.description).option("--json", "print one JSON object");
    demo.configure?.(command);
    addViewOptions(command, "the story");
    command.addHelpText("after", `\nExample:\n  ringleader demo ${name}`).action(async () => {
      const page = await pagePath(command.opts(), `demo-${name}`);
      const story = await demo.tell(command);
      if (command.opts().json) printJson({ demo: name, ...story.result });
      else print(story.lines);
      if (page) await showPage(page, story.recordings, command.opts(), { title: name, caption: demo.description });
      exitWith(story.status ?? 0);
    });
  }
}
