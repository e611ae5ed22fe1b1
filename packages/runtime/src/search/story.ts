// A failure, in plain words.

import type { Provenance } from "../judge/verdict.js";
import type { Algorithm, Network, Partition, Setup, StepEvent, Verdict } from "../model/index.js";
import {
  edgesOf,
  isComplete,
  nameOf,
  ProcessTerms,
  showList,
  showMessage,
  showNetwork,
  showValue,
  tellBlocked,
  tellStep,
} from "../model/index.js";
import { CausalHistory } from "../recording/history.js";
import type { Recording } from "../recording/recording.js";
import type { Budget } from "./budget.js";
import { measure, overdueIn, partitionDrops } from "./shrink/measure.js";
import { demandDeterminism, repeat, type Trial, upToBadCut } from "./trial.js";

/** An execution that fails. `recording` is not enumerable, so it still prints as the command's JSON. */
export interface Counterexample {
  readonly verdict: Verdict;
  /** A sentence for each failed property. */
  readonly problems: readonly string[];
  /** The names of those properties. */
  readonly failed: readonly string[];
  readonly n: number;
  readonly ids: readonly number[];
  /** In order of id, where the algorithm has any. */
  readonly inputs?: readonly unknown[];
  /** The network, its initiators, channels and partitions, in a sentence. */
  readonly setting: string;
  /** Arrivals until the failure is certain. */
  readonly deliveries: number;
  readonly overtakes: number;
  readonly faults: Budget;
  /** A sentence for each. */
  readonly steps: readonly string[];
  /** Of an execution without end: the number, from 1, of the step with which its loop begins. */
  readonly loopFrom?: number;
  /** All of it as lines to print, with numbered steps. The middle of a long one is left out. */
  readonly story: readonly string[];
  readonly recording: Recording;
}

const SHOWN = { first: 30, last: 20, names: 20 };
const ENDINGS = {
  rest: ["Nothing more can happen."],
  horizon: ["The time allowed after the last fault runs out."],
  cut: [],
};

export function counterexampleOf(algorithm: Algorithm, found: Trial, provenance: Provenance): Counterexample {
  const { setup, events, loopFrom } = found;
  const endless = loopFrom !== undefined;
  // As a replay will judge it, so that the two tell of the same failure.
  const options = { ...provenance, record: true, maxMoments: undefined };
  const again = repeat(algorithm, endless ? { setup, result: { ending: "cut" } } : found, events, options);
  const shorter = upToBadCut(algorithm, again) ?? again;
  if (shorter.events.length < events.length && !shorter.abandoned)
    return counterexampleOf(algorithm, shorter, provenance);
  const { verdict, failed, ...result } = endless ? found.result : again.result;
  demandDeterminism(algorithm, verdict === found.result.verdict);
  const { n, faults, overtakes, deliveries } = measure(algorithm, found);
  const { problems } = result;
  const setting = tellSetting(algorithm, setup);
  const steps = tellSteps(algorithm, found);
  const ending = endless
    ? [tellLoop(loopFrom + 1, events.length)]
    : verdict === "violated"
      ? []
      : [
          ...ENDINGS[result.ending],
          ...(result.waiting?.blocked ?? []).map((blocked) => `Process ${tellBlocked(blocked)}.`),
        ];
  const counterexample: Omit<Counterexample, "recording"> = {
    ...{ verdict, problems, failed, n, ids: [...setup.network.ids], setting, deliveries, overtakes, faults, steps },
    ...(setup.inputs && { inputs: setup.inputs }),
    ...(endless && { loopFrom: loopFrom + 1 }),
    story: [setting, "", ...numbered(steps, loopFrom), "", ...ending, ...problems],
  };
  return Object.defineProperty(counterexample, "recording", { value: again.result.recording }) as Counterexample;
}

function tellLoop(first: number, last: number): string {
  return first === last ? `Step ${first} can repeat for ever.` : `Steps ${first} to ${last} can repeat for ever.`;
}

function numbered(steps: readonly string[], loopFrom: number | undefined): string[] {
  const width = String(steps.length).length + 2;
  const hidden = steps.length - SHOWN.first - SHOWN.last;
  return steps.flatMap((step, at) => {
    const heading = at === loopFrom ? ["Then, over and over:"] : [];
    if (hidden < 10 || at < SHOWN.first || at >= SHOWN.first + hidden)
      return [...heading, `${String(at + 1).padStart(width)}. ${step}`];
    return at === SHOWN.first ? [...heading, `${" ".repeat(width)}  (${hidden} more steps)`] : heading;
  });
}

function names(network: Network, processes: readonly number[]): string {
  const shown = processes.slice(0, SHOWN.names).map((process) => network.name(process));
  return showList(shown, processes.length);
}

function inOrderOfId({ ids }: Network): number[] {
  return [...ids.keys()].sort((one, other) => ids[one] - ids[other]);
}

function tellSetting(algorithm: Algorithm, setup: Setup): string {
  const { network, initiators, channels, links, rounds, repair, faults } = setup;
  const mixed = links.some((rule) => (rule.channels ?? channels) !== channels);
  const model = rounds
    ? "in synchronous rounds"
    : `with ${mixed ? "mixed" : channels.replace("fifo", "FIFO")} channels`;
  const parts = [
    `On ${tellNetwork(algorithm, network)}, ${model}${repair ? " and sequence numbers" : ""}`,
    ...(initiators ? [`started by ${names(network, initiators)}`] : []),
    ...tellTerms(setup),
    ...faults.partitions.map((partition) => tellPartition(network, partition, rounds)),
  ];
  return `${parts.join(", ")}:`;
}

function tellTerms(setup: Setup): string[] {
  const { network, params = {}, roles = {}, inputs } = setup;
  const terms = ProcessTerms.of(setup);
  const byId = inOrderOfId(network);
  const playing = (role: string): number[] => byId.filter((process) => terms.roleOf(process) === role);
  const input = (process: number): string => `${showValue(terms.inputOf(process))} at process ${network.name(process)}`;
  return [
    ...Object.keys(roles).flatMap((role) =>
      playing(role).length > 0 ? `${names(network, playing(role))} as ${role}` : [],
    ),
    ...Object.entries(params).map(([name, value]) => `${name} = ${showValue(value)}`),
    ...(inputs ? [`with the inputs ${showList(byId.slice(0, SHOWN.names).map(input), network.n)}`] : []),
  ];
}

function tellNetwork(algorithm: Algorithm, network: Network): string {
  const { n, kind } = network;
  if (n > SHOWN.names) return showNetwork(network);
  const processes = [...network.ids.keys()];
  if (kind === "ring" && n > 1) return `the ring ${processes.map((process) => network.name(process)).join(",")}`;
  const edges = [...edgesOf(network)];
  // Generated networks always have weights, which are only clutter where the algorithm asks for a complete one.
  const isWeighted = algorithm.network === "graph" && edges.some(({ weight }) => weight !== 1);
  if (n === 1 || (isComplete(network) && !isWeighted)) {
    const everyone = names(network, inOrderOfId(network));
    return n > 2 ? `a complete network of processes ${everyone}` : `${showNetwork(network)}, ${everyone}`;
  }
  if (edges.length > SHOWN.names) return showNetwork(network);
  const listed = edges.map(
    ({ process, neighbour, weight }) =>
      `${network.name(process)}-${network.name(neighbour)}${isWeighted ? ` (weight ${weight})` : ""}`,
  );
  const isolated = processes.filter((process) => network.degree(process) === 0);
  const parts = [
    ...(listed.length > 0 ? [`the ${listed.length === 1 ? "edge" : "edges"} ${showList(listed)}`] : []),
    ...(isolated.length > 0 ? [`no edge at ${names(network, isolated)}`] : []),
  ];
  return `a graph with ${parts.join(", and ")}`;
}

function tellPartition(network: Network, partition: Partition<number>, rounds: boolean): string {
  const { side, other, oneWay, at = 0, healAt } = partition;
  const [these, those] = [names(network, side), other ? names(network, other) : "the rest"];
  const time = (when: number): string => (rounds ? `round ${when}` : `${when} ms`);
  const cut = oneWay ? `messages from ${these} to ${those} lost` : `${these} cut off from ${those}`;
  return `with ${cut} from ${time(at)} ${healAt === undefined ? "on" : `to ${time(healAt)}`}`;
}

function tellSteps(algorithm: Algorithm, trial: Trial): string[] {
  const { events, setup } = trial;
  const { network } = setup;
  const overdue = overdueIn(algorithm, trial);
  const severed = partitionDrops(trial);
  const timed = events.some(({ time }) => time > 0);
  const history = new CausalHistory(network);
  const marksOf = (event: StepEvent): string[] => {
    const { overtake, sent } = event;
    const shown = history.passedBy(event, 3).map((passed) => showMessage(history.messages[passed].message));
    history.add(event);
    const late = sent.filter((transit) => overdue.has(nameOf(transit)));
    return [
      ...(overtake ? [`overtakes ${showList(shown, event.step.rank)}`] : []),
      ...(severed(event) ? ["lost to the partition"] : []),
      ...late.map(
        (each) => `${each.message.type} takes over ${algorithm.delayBound} ms to reach ${network.name(each.receiver)}`,
      ),
    ];
  };
  return events.map((event) => {
    const when = setup.rounds ? `Round ${event.time}: ` : timed ? `At ${event.time} ms, ` : "";
    return [`${when}${tellStep(network, event)}.`, ...marksOf(event)].join("  <-- ");
  });
}
