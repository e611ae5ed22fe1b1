import { type Algorithm, ThreadPool } from "ringleader";
import { itaiRodeh } from "ringleader/algorithms";
import { counted, freshSeed, showList, showMessage, showValue } from "ringleader/internal";
import { resolveAlgorithm } from "../options/algorithm.js";
import { wholeNumber } from "../options/values.js";
import { verdictFields } from "../print/summary.js";
import { fields, table } from "../print/table.js";
import { EXIT, interruptSignal } from "../shell/exit.js";
import { type Demo, recordingsOf } from "./demo.js";
import { type Likeness, type Symmetry, watchSymmetry } from "./symmetry.js";

const NAMED = 6;

const anonymous: Demo = {
  description: "why no deterministic algorithm can elect a leader without ids, and how a randomised one can",
  configure(command) {
    command
      .argument("[algorithm]", "a .ts or .js file whose algorithm declares anonymous: true (default: a small example)")
      .option("-n <count>", "the number of processes in the ring", wholeNumber("-n", 2), 4)
      .option(
        "--max-rounds <count>",
        "stop after this many rounds if the algorithm has not ended",
        wholeNumber("--max-rounds"),
        100,
      )
      .option("--seed <seed>", "the seed of the random draws (default: a new one each time)", wholeNumber("--seed", 0));
  },
  async tell(command) {
    const [argument] = command.args;
    const { n, maxRounds, seed = freshSeed() } = command.opts<{ n: number; maxRounds: number; seed?: number }>();
    const algorithm = argument ? await resolveAlgorithm(argument) : (await import("./first-lap.js")).default;
    const options = { n, seed, pool: new ThreadPool(), signal: interruptSignal() };
    const trapped = await watchSymmetry(algorithm, { ...options, rounds: maxRounds });
    const escaped = await watchSymmetry(itaiRodeh, options);
    return {
      lines: [
        "Theorem: no deterministic algorithm elects a leader on an anonymous ring, even with rounds and n known.",
        "Processes in the same state send and receive the same messages, so they are still in the same state after the round.",
        "After each round, this demo fetches every process's state from its thread, and compares them.",
        "",
        ...tellRounds(algorithm, trapped, 8),
        moralOf(trapped),
        "",
        `Random draws are the way out (seed ${seed}).`,
        "",
        ...tellRounds(itaiRodeh, escaped, 2),
        `The draws told the processes apart in round ${escaped.brokenIn}. The one in place ${escaped.run.leaders} won.`,
        "The price: it ends with probability 1, but within no fixed number of rounds.",
      ],
      result: { n, seed, ...describe(trapped), escape: describe(escaped) },
      recordings: recordingsOf(
        [`${algorithm.name} on an anonymous ring`, algorithm, trapped.run],
        ["Random draws break the symmetry", itaiRodeh, escaped.run],
      ),
      status: trapped.run.verdict === "error" ? EXIT.failed : EXIT.ok,
    };
  },
};

export default anonymous;

/** Of a long run, only so many rounds at each end are `shown`. */
function tellRounds({ name, about }: Algorithm, { rounds, run }: Symmetry, shown: number): string[] {
  const rows = rounds.map(({ round, groups }) =>
    groups.slice(0, NAMED).map((group, at) => {
      const { processes } = group;
      const who = processes.length === run.n ? `all ${run.n}` : showList(processes.slice(0, NAMED), processes.length);
      const more = at === NAMED - 1 && groups.length > NAMED ? ` (and ${groups.length - NAMED} more groups)` : "";
      return ["", at === 0 ? round : "", who, showLikeness(group) + more];
    }),
  );
  const hidden = rows.length - 2 * shown;
  if (hidden > 1) rows.splice(shown, hidden, [["", "…", "", `(${counted(hidden, "more round")}, compared too)`]]);
  const threads = counted(run.threads, "worker thread");
  return [
    `${name} on a ring of ${run.n}, on ${threads}.${about ? ` ${about.summary}.` : ""}`,
    "",
    ...table([["", "Round", "Alike", "What each holds after it"], ...rows.flat()]),
    "",
    ...(run.verdict === "limit" ? [] : [...fields(verdictFields(run)), ""]),
  ];
}

function showLikeness({ view: { state, decision, status, alarms, postponed }, sent }: Likeness): string {
  const parts = [
    state !== undefined && showValue(state),
    sent.length > 0 && `sent ${showList(sent.map(({ message }) => showMessage(message)))}`,
    ...alarms.map(({ due }) => `alarm in round ${due}`),
    ...postponed.map(({ message }) => `postponed ${showMessage(message)}`),
    decision !== undefined && `decided ${showValue(decision)}`,
    status === "halted" && "halted",
  ];
  return parts.filter(Boolean).join("; ") || "nothing";
}

function moralOf({ rounds, brokenIn, run }: Symmetry): string {
  if (run.verdict === "error") return "The algorithm failed before the demo could finish.";
  if (brokenIn !== undefined) {
    return `They differed after round ${brokenIn}, so ${run.algorithm} draws random numbers or shares memory.`;
  }
  const alike = `They were alike after each of ${counted(rounds.length, "round")}`;
  if (run.leaders.length > 0) return `${alike}, so when one elected itself, all ${run.leaders.length} did.`;
  return `${alike}${run.verdict === "limit" ? " that were watched" : ""}, and none became the leader.`;
}

function describe({ rounds, brokenIn, run }: Symmetry): object {
  return {
    algorithm: run.algorithm,
    symmetric: brokenIn === undefined,
    brokenIn,
    rounds: rounds.map(({ round, groups }) => ({
      round,
      groups: groups.map((group) => ({ processes: group.processes, holds: showLikeness(group) })),
    })),
    run,
  };
}
