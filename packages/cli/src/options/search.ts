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
    .option("--exhaustive", "cover every schedule")
    .option("--all-orders", "try every arrangement of the ids, up to rotation");
  for (const [name, help] of Object.entries({
    "--runs": "the size of the sample (default: 2,000 for an election, and otherwise 1.5 million steps)",
    "--up-to": "processes, where no network is given (default: 6; exhaustive, 4 on rings and 3 on graphs)",
    "--max-steps": "where a sampled run is taken to have no end",
    "--max-states": "where an exhaustive search of one network stops (default: at 40% of the memory)",
  }))
    addCountOption(command, name, help);
  return command;
}

export function addBudgetOptions(command: Command): Command {
  command.optionsGroup("Faults that the search places, in each execution:");
  for (const [name, help] of Object.entries({
    "--max-drops": "lost messages",
    "--max-duplicates": "messages that arrive twice",
    "--max-crashes": "crashes",
    "--max-restarts": "restarts after a crash",
    "--max-partitions": "partitions, each of which heals",
    "--max-overdue": "messages that take longer than the algorithm's delayBound",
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
    "With no network, the search tries all shapes, orders and initiators: to choose one, give a network, as with -n 4.",
  );
  return { ...modelOf(flags), ...(await termsOf(algorithm, flags)) };
}
