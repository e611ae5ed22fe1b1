// How far a search goes, and the faults that it places.
import type { Command } from "commander";
import type { Algorithm, CheckOptions } from "ringleader";
import { demand } from "ringleader/internal";
import { modelOf } from "./model.js";
import { type SetupFlags, setupOf } from "./setup.js";
import { termsOf } from "./terms.js";
import { wholeNumber } from "./values.js";

type Extent =
  "runs" | "exhaustive" | "allOrders" | "upTo" | "maxSteps" | "maxStates" | "maxMemory" | "maxHandlerSeconds";
type Fault = "Drops" | "Duplicates" | "Crashes" | "Restarts" | "Partitions" | "Overdue";

export interface SearchFlags extends SetupFlags, Pick<CheckOptions, Extent>, Partial<Record<`max${Fault}`, number>> {}

export function addCountOption(command: Command, name: string, help: string, least = 1): Command {
  return command.option(`${name} <count>`, help, wholeNumber(name, least));
}

export function addSearchOptions(command: Command): Command {
  command
    .optionsGroup("Search:")
    .option(
      "--exhaustive",
      "try every execution, not only a sample, so that a pass is a proof for the networks searched",
    )
    .option("--all-orders", "try the network's ids in every order, apart from rotations");
  for (const [name, help] of Object.entries({
    "--runs":
      "how many executions to sample (default: up to 2,000 for an election; otherwise as many as fit in 1.5 million steps)",
    "--up-to":
      "if you give no network, try networks of up to this many processes (default: 6; with --exhaustive, 4 on rings and 3 on graphs)",
    "--max-steps": "treat a sampled run as endless after this many steps",
    "--max-states":
      "stop an exhaustive search after this many states of one network (default: when they fill 40% of the memory)",
  }))
    addCountOption(command, name, help);
  return command;
}

export function addBudgetOptions(command: Command): Command {
  command.optionsGroup("Faults that the search may add to each execution (default: none):");
  for (const [name, help] of Object.entries({
    "--max-drops": "lose up to this many messages",
    "--max-duplicates": "deliver up to this many messages twice",
    "--max-crashes": "crash a process up to this many times",
    "--max-restarts": "restart a crashed process up to this many times",
    "--max-partitions": "split the network up to this many times; each partition heals",
    "--max-overdue": "let up to this many messages take longer than the algorithm's delayBound",
  }))
    addCountOption(command, name, help, 0);
  return command;
}

/** Ready for the library. It has a network only where one was given. */
export async function searchOf(algorithm: Algorithm, flags: SearchFlags): Promise<CheckOptions> {
  const { runs, exhaustive, allOrders, upTo, maxSteps, maxStates, maxMemory, maxHandlerSeconds } = flags;
  return {
    ...(await searchedSetupOf(algorithm, flags)),
    ...{ runs, exhaustive, allOrders, upTo, maxSteps, maxStates, maxMemory, maxHandlerSeconds },
    budget: {
      drops: flags.maxDrops,
      duplicates: flags.maxDuplicates,
      crashes: flags.maxCrashes,
      restarts: flags.maxRestarts,
      partitions: flags.maxPartitions,
      overdue: flags.maxOverdue,
    },
  };
}

async function searchedSetupOf(algorithm: Algorithm, flags: SetupFlags): Promise<CheckOptions> {
  const { ids, idsFile, n, edges, graph, order, topology, degree, format, weight, noEdge, initiators } = flags;
  const isShaped = (order ?? topology ?? degree ?? initiators) !== undefined;
  const isSized = (algorithm.roles ?? flags.inputs ?? flags.inputsFile) !== undefined;
  if ((ids ?? idsFile ?? n ?? edges ?? graph) !== undefined || (isSized && isShaped)) {
    const { file, ...setup } = await setupOf(algorithm, flags);
    return setup;
  }
  demand(
    !isShaped && (format ?? weight ?? noEdge) === undefined,
    "Without a network, the search picks the topology, the order of ids and the initiators itself: to choose them, also give a network, as with -n 4.",
  );
  return { ...modelOf(flags), ...(await termsOf(algorithm, flags)) };
}
