import { type Command, Option } from "commander";
import type { ChannelModel, LinkRule, SetupOptions } from "ringleader";
import { demand, freshSeed, REPAIRS, type Repair } from "ringleader/internal";
import { addFaultOptions, type FaultFlags, faultsOf, parseProcessDelay } from "./faults.js";
import { parseWhole, repeated } from "./values.js";

/** As typed. */
export interface ModelFlags extends FaultFlags {
  readonly channels?: ChannelModel;
  readonly repair?: Repair;
  readonly delay?: string;
  readonly processDelay?: readonly string[];
  readonly linkDelay?: readonly string[];
  readonly rounds?: boolean;
  readonly seed?: string;
}

export type Model = Omit<SetupOptions, "network" | "initiators"> & { readonly seed: number };

export function addModelOptions(command: Command, usualSeed = "a fresh one"): Command {
  command
    .optionsGroup("Model:")
    .addOption(new Option("--channels <model>", "default: fifo").choices(["fifo", "non-fifo"]))
    .addOption(new Option("--repair <how>", "give the algorithm FIFO over non-FIFO channels").choices(REPAIRS))
    .option("--delay <ms>", "of every message: 2, 0..5, exp:2 (the mean), heavy:2 or 50..200us")
    .option("--process-delay <process:ms>", "of what one process sends: 3:0..5", repeated)
    .option("--link-delay <from-to:ms>", "of one link, in one direction: 1-2:10", repeated)
    .option("--rounds", "run in lock-step rounds")
    .option("--seed <seed>", `for generated networks, delays, faults and draws (default: ${usualSeed})`);
  return addFaultOptions(command);
}

export function modelOf(flags: ModelFlags): Model {
  const { channels, delay, rounds, processDelay = [], linkDelay = [] } = flags;
  const senders = processDelay.map((text) => parseProcessDelay("--process-delay", text));
  return {
    channels,
    repair: flags.repair,
    delay,
    links: [...senders.map(({ process, delay }) => ({ from: process, delay })), ...linkDelay.map(parseLinkDelay)],
    rounds,
    seed: flags.seed === undefined ? freshSeed() : parseWhole("--seed", flags.seed, 0),
    faults: faultsOf(flags),
  };
}

/** `->` parts names that hold a hyphen themselves. */
function parseLinkDelay(text: string): LinkRule {
  const { process: link, delay } = parseProcessDelay("--link-delay", text, "1-2:10");
  const [, from, to] = /^(.+)->(.+)$/.exec(link) ?? /^(.+?)-(.+)$/.exec(link) ?? [];
  demand(from, `--link-delay takes a link and a delay, as in 1-2:10, not "${text}".`);
  return { from: from.trim(), to: to.trim(), delay };
}
