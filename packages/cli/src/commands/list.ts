import type { Command } from "commander";
import type { Algorithm } from "ringleader";
import { catalogue } from "ringleader/algorithms";
import { showRoles } from "ringleader/internal";
import { JSON_OPTION } from "../options/json.js";
import { table } from "../print/table.js";
import { print, printJson } from "../shell/output.js";

const HELP = `\
List the built-in algorithms, grouped by the problem that they solve. Other
commands take any of these names in place of a file of your own.

Example:
  ringleader list`;

export default function listCommand(command: Command): void {
  command
    .summary("list the built-in algorithms")
    .description(HELP)
    .option(...JSON_OPTION)
    .action(({ json }: { json?: boolean }) => {
      const described = catalogue.map(describe);
      if (json) return printJson({ algorithms: described });
      const [heading, ...lines] = table([
        ["Algorithm", "Network", "Winner", "Bound", "Assumes"],
        ...described.map(({ name, network, winner = "", bound = "", assumptions }) => {
          return [`  ${name}`, network, winner, bound, assumptions.join(", ")];
        }),
      ]);
      const groups = [...new Set(described.map(({ problem }) => problem))].flatMap((problem) => [
        "",
        problem[0].toUpperCase() + problem.slice(1),
        ...lines.filter((_, at) => described[at].problem === problem),
      ]);
      print([heading, ...groups, ""]);
      print([
        "Bounds count messages, announcements aside, for n processes, k initiators, E edges, f crashes and t terms.",
      ]);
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
    initiators === "one" && "one starts",
    algorithm.roles && showRoles(algorithm.roles),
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
