import { type Algorithm, type Network, type Run, ring, run, type StepEvent, ThreadPool } from "ringleader";
import { timeSlice, variableSpeeds } from "ringleader/algorithms";
import { parseIds } from "ringleader/formats";
import { counted, entryOf, showCount, tellStep } from "ringleader/internal";
import { resolveAlgorithm } from "../options/algorithm.js";
import { describeEvent } from "../print/events.js";
import { verdictFields } from "../print/summary.js";
import { type Field, fields } from "../print/table.js";
import { interruptSignal, statusOf } from "../shell/exit.js";
import { type Demo, recordingsOf } from "./demo.js";

interface Election {
  readonly algorithm: Algorithm;
  readonly network: Network;
  readonly rounds: readonly Round[];
  readonly result: Run;
}

interface Round {
  readonly round: number;
  /** How many rounds just before it were jumped, since nothing happened in them. */
  readonly idleBefore: number;
  readonly events: readonly StepEvent[];
}

const IDS = [7, 3, 9, 5];
const SLOW_IDS = [41, 40, 45, 42];

const rounds: Demo = {
  description: "how a synchronous election learns from the rounds in which no message comes",
  configure(command) {
    command
      .argument(
        "[algorithm]",
        "the name of a built-in algorithm, or a .ts or .js file (default: time-slice, then variable-speeds)",
      )
      .option("--ids <ids>", `the ids round the ring (default: ${IDS})`);
  },
  async tell(command) {
    const [argument] = command.args;
    const { ids } = command.opts<{ ids?: string }>();
    const given = ids === undefined ? undefined : parseIds(ids);
    const pool = new ThreadPool();
    const elections = [await elect(argument ? await resolveAlgorithm(argument) : timeSlice, given ?? IDS, pool)];
    if (!argument && !given) elections.push(await elect(variableSpeeds, SLOW_IDS, pool));
    return {
      lines: [
        "In lock-step rounds, a message sent in one round arrives in the next, never later. So a process that hears",
        "nothing knows that nothing was sent, and an election can spend time in place of messages.",
        ...elections.flatMap(tellElection),
      ],
      result: { elections: elections.map(describe) },
      recordings: recordingsOf(
        ...elections.map(({ algorithm, result }) => [`${algorithm.name}, round by round`, algorithm, result] as const),
      ),
      status: statusOf(elections[0].result.verdict),
    };
  },
};

export default rounds;

async function elect(algorithm: Algorithm, ids: ArrayLike<number>, pool: ThreadPool): Promise<Election> {
  const network = ring(ids);
  const byRound = new Map<number, StepEvent[]>();
  const onStep = (event: StepEvent): void => {
    entryOf(byRound, event.time, () => []).push(event);
  };
  const result = await run(algorithm, { network, rounds: true, record: true, pool, onStep, signal: interruptSignal() });
  const busy = [...byRound].sort(([one], [other]) => one - other);
  const rounds = busy.map(([round, events], at) => ({
    round,
    idleBefore: at === 0 ? round : round - busy[at - 1][0] - 1,
    events: events.sort((one, other) => one.step.process - other.step.process),
  }));
  return { algorithm, network, rounds, result };
}

function tellElection({ algorithm, network, rounds, result }: Election): string[] {
  const told = rounds.flatMap((each): Field[] => [
    ...(each.idleBefore > 0 ? [tellSilence(algorithm, network, each)] : []),
    [`Round ${showCount(each.round)}`, each.events.map((event) => tellStep(network, event))],
  ]);
  const cost = `${counted(result.messages.total, "message")}, by round ${showCount(result.rounds ?? 0)}`;
  return [
    "",
    `${algorithm.name} on the ring ${network.ids.join(", ")}.${algorithm.about ? ` ${algorithm.about.summary}.` : ""}`,
    "",
    ...fields(told),
    "",
    ...fields([
      ...verdictFields(result),
      ["Leader", result.leaders.join(", ") || "none"],
      [
        "Cost",
        `${cost}; ${counted(result.threads, "worker thread")} met at the barrier for ${counted(rounds.length, "round")}`,
      ],
    ]),
  ];
}

function tellSilence(algorithm: Algorithm, { n }: Network, { round, idleBefore }: Round): Field {
  const news = algorithm === timeSlice ? `: now everyone knows that no id is below ${showCount(round / n)}` : "";
  return ["…", `${counted(idleBefore, "silent round")}, jumped${news}`];
}

function describe({ network, rounds, result }: Election): object {
  const described = rounds.map((each) => ({
    ...each,
    events: each.events.map((event) => describeEvent(network, event)),
  }));
  return { ids: [...network.ids], rounds: described, run: result };
}
