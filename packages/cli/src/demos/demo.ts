import type { Command } from "commander";
import type { Algorithm, Recording, Run } from "ringleader";

/** What a demo found. The dispatcher prints it. */
export interface Story {
  /** For people. */
  readonly lines: readonly string[];
  /** For `--json`. */
  readonly result: object;
  /** Up to three executions that tell the story on a page. */
  readonly recordings: readonly {
    readonly title: string;
    readonly algorithm: Algorithm;
    readonly recording: Recording;
  }[];
  /** The exit status, 0 by default. */
  readonly status?: number;
}

/** A demo's file exports one by default. */
export interface Demo {
  readonly description: string;
  /** Adds the demo's own arguments and options. */
  configure?(command: Command): void;
  /** They are in `command.args` and `command.opts()`. */
  tell(command: Command): Promise<Story>;
}

/** A story's `recordings`, from recorded runs. */
export function recordingsOf(...runs: (readonly [title: string, Algorithm, Run])[]): Story["recordings"] {
  return runs.flatMap(([title, algorithm, { recording }]) => (recording ? [{ title, algorithm, recording }] : []));
}
