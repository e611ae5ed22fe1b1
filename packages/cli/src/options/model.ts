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

export function addModelOptions(command: Command, usualSeed = "a new one each time"): Command {
  command
    .optionsGroup("Channels and timing:")
    .addOption(
      new Option("--channels <model>", "whether each link delivers messages in the order sent (default: fifo)").choices(
        ["fifo", "non-fifo"],
      ),
    )
    .addOption(
      new Option("--repair <how>", "restore FIFO order over non-FIFO channels, without changing the algorithm").choices(
        REPAIRS,
      ),
    )
    .option(
      "--delay <ms>",
      "delay every message, in milliseconds: 2 is fixed, 0..5 is uniform, and exp:2 and heavy:2 are exponential and heavy-tailed with mean 2; 200us is in microseconds",
    )
    .option(
      "--process-delay <process:ms>",
      "delay the messages that one process sends: 3:0..5 delays those of process 3 by 0 to 5 ms",
      repeated,
    )
    .option(
      "--link-delay <from-to:ms>",
      "delay one direction of a link: 1-2:10 delays messages from 1 to 2 by 10 ms",
      repeated,
    )
    .option("--rounds", "run in synchronous rounds")
    .option(
      "--seed <seed>",
      `the seed of all that is random: generated networks, delays, faults and the algorithm's draws (default: ${usualSeed})`,
    );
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
