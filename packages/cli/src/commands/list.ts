import type { Command } from "commander";
import type { Algorithm } from "ringleader";
import { catalogue } from "ringleader/algorithms";
import { table } from "../print/table.js";
import { print, printJson } from "../shell/output.js";

export default function listCommand(command: Command): void {
  command
    .description("list the built-in algorithms")
    .option("--json", "print one JSON object")
    .addHelpText("after", "\nExample:\n  ringleader list")
    .action(({ json }: { json?: boolean }) => {
      if (json) return printJson({ algorithms: catalogue.map(describe) });
      const rows = catalogue.map(describe).map(({ name, network, problem, winner, bound, assumptions }) => {
        return [name, network, problem, winner ?? "", bound ?? "", assumptions.join(", ")];
      });
      print(table([["Algorithm", "Network", "Problem", "Winner", "Bound", "Assumes"], ...rows]));
      print(["", "Bounds count messages, announcements aside, for n processes, k initiators and E edges."]);
    });
}

interface Description extends Pick<Algorithm, "name" | "network" | "initiators"> {
  readonly summary?: string;
  readonly problem: string;
  readonly winner?: string;
  readonly bound?: string;
  readonly assumptions: readonly string[];
}

function describe(algorithm: Algorithm): Description {
  const { name, network, initiators, problem, about } = algorithm;
  const assumptions = [
    algorithm.synchronous && "rounds",
    about?.needsFifo && "FIFO",
    algorithm.delayBound !== undefined && `delays ≤ ${algorithm.delayBound} ms`,
    initiators === "all" && "all start",
    algorithm.anonymous && "no ids",
    algorithm.smallestId !== undefined && `ids ≥ ${algorithm.smallestId}`,
    algorithm.uniform === false && "n known",
    algorithm.knowsNeighbours && "neighbours known",
  ].filter((assumption) => typeof assumption === "string");
  return {
    name,
    summary: about?.summary,
    network,
    initiators,
    problem: problem.name,
    winner: problem.winner,
    bound: about?.bound?.formula,
    assumptions,
  };
}
