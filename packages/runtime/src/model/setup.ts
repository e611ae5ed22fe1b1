import { type Algorithm, checkAlgorithm } from "./algorithm.js";
import { type Delay, type DelayInput, toDelay } from "./delay.js";
import { demand, InputError } from "./errors.js";
import { type FaultOptions, type Faults, resolveFaults } from "./faults.js";
import { isComplete, Network, type ProcessRef } from "./network.js";
import { checkSeed, freshSeed } from "./random.js";
import { checkTerms, resolveTerms, type TermOptions, type Terms } from "./terms.js";

export const REPAIRS = ["sequence-numbers"] as const;

/** `sequence-numbers` numbers each link's messages, and hands them over in that order, once each. */
export type Repair = (typeof REPAIRS)[number];

/** FIFO never reorders a link. Non-FIFO may deliver a link's messages in any order. Neither loses one. */
export type ChannelModel = "fifo" | "non-fifo";

/** Overrides the model on some links. Leave out `from` or `to` to mean any process. The last match wins. */
export interface LinkRule<Process = ProcessRef, Wait = DelayInput> {
  readonly from?: Process;
  readonly to?: Process;
  readonly channels?: ChannelModel;
  readonly delay?: Wait;
}

export interface SetupOptions extends TermOptions {
  readonly network: Network;
  /** Everyone by default or, where the algorithm has one initiator, the lowest id. */
  readonly initiators?: readonly ProcessRef[];
  /** `fifo` by default. */
  readonly channels?: ChannelModel;
  readonly delay?: DelayInput;
  readonly links?: readonly LinkRule[];
  /** Runs an asynchronous algorithm in lock step. */
  readonly rounds?: boolean;
  /** Seeds delays, faults and random draws. A fresh one by default. */
  readonly seed?: number;
  readonly faults?: FaultOptions;
  /** Gives the algorithm FIFO over non-FIFO channels. */
  readonly repair?: Repair;
}

/** The checked conditions of a run, with processes as indices. All but the network is JSON. */
export interface Setup extends Terms {
  readonly network: Network;
  /** Ascending; absent where everyone initiates. */
  readonly initiators?: readonly number[];
  readonly channels: ChannelModel;
  readonly delay?: Delay;
  readonly links: readonly LinkRule<number, Delay>[];
  readonly rounds: boolean;
  readonly seed: number;
  readonly faults: Faults;
  readonly repair?: Repair;
}

export function resolveSetup(algorithm: Algorithm, options: SetupOptions): Setup {
  checkAlgorithm(algorithm);
  const model = resolveModel(options, algorithm);
  const setup = { ...model, ...resolveTerms(algorithm, options, model.network, model.seed) };
  checkFit(algorithm, setup);
  return setup;
}

/** The checks that hold whatever the algorithm, which only supplies defaults. */
export function resolveModel(options: SetupOptions, algorithm?: Algorithm): Setup {
  const { network, channels = "fifo", delay, links = [], seed = freshSeed(), faults = {}, repair } = options;
  demand(network instanceof Network, "A run needs a network, such as ring([3, 1, 2]).");
  checkSeed(seed);
  demand(repair === undefined || REPAIRS.includes(repair), `The only repair is ${REPAIRS[0]}, not ${repair}.`);
  const initiators = options.initiators ?? (algorithm?.initiators === "one" ? lowestIds(network) : undefined);
  return {
    network,
    initiators: initiators && resolveInitiators(initiators, network),
    channels: checkedModel(channels),
    delay: delay === undefined ? undefined : toDelay(delay),
    links: links.map((rule) => resolveLinkRule(rule, network)),
    rounds: options.rounds ?? algorithm?.synchronous ?? false,
    seed,
    faults: resolveFaults(faults, network, algorithm?.problem?.horizon),
    ...(repair && { repair }),
  };
}

/** The options that give the set-up again. */
export function optionsOf(setup: Setup): SetupOptions {
  const { network, initiators, links, faults } = setup;
  const id = (process: number): number => network.ids[process];
  return {
    ...setup,
    inputs: setup.openInputs ? undefined : setup.inputs,
    initiators: initiators?.map(id),
    links: links.map(({ from = -1, to = -1, ...rule }) => ({ ...rule, from: id(from), to: id(to) })),
    faults: {
      ...faults,
      crashes: faults.crashes.map((crash) => ({ ...crash, process: id(crash.process) })),
      partitions: faults.partitions.map((each) => ({ ...each, side: each.side.map(id), other: each.other?.map(id) })),
      slow: faults.slow.map((slow) => ({ ...slow, process: id(slow.process) })),
    },
  };
}

function checkedModel(channels: ChannelModel): ChannelModel {
  demand(channels === "fifo" || channels === "non-fifo", `Channels are fifo or non-fifo, not ${channels}.`);
  return channels;
}

function resolveLinkRule({ from, to, channels, delay }: LinkRule, network: Network): LinkRule<number, Delay> {
  const rule = {
    from: from === undefined ? undefined : network.indexOf(from),
    to: to === undefined ? undefined : network.indexOf(to),
    channels: channels && checkedModel(channels),
    delay: delay === undefined ? undefined : toDelay(delay),
  };
  if (rule.from !== undefined && rule.to !== undefined) network.portsBetween(rule.from, rule.to);
  return rule;
}

/** Of each component. */
function lowestIds(network: Network): number[] {
  const components = network.components();
  const lowest = new Array<number>(components.count).fill(Infinity);
  for (const [process, id] of network.ids.entries())
    lowest[components.of(process)] = Math.min(lowest[components.of(process)], id);
  return lowest;
}

function resolveInitiators(initiators: readonly ProcessRef[], network: Network): number[] | undefined {
  demand(initiators.length > 0, "A run needs at least one initiator.");
  const indices = network.indicesOf(initiators).sort((left, right) => left - right);
  const repeated = indices.find((process, at) => process === indices[at + 1]);
  if (repeated !== undefined) throw new InputError(`The initiator ${network.name(repeated)} is listed twice.`);
  const components = network.components();
  const reached = new Set(indices.map((process) => components.of(process)));
  for (let process = 0; reached.size < components.count; process++) {
    if (reached.has(components.of(process))) continue;
    throw new InputError(
      `No initiator can reach process ${network.name(process)}: each connected component needs an initiator.`,
    );
  }
  return indices.length === network.n ? undefined : indices;
}

export function reorders({ channels, links }: Setup): boolean {
  return channels === "non-fifo" || links.some((rule) => rule.channels === "non-fifo");
}

export function hasDelays({ delay, links, faults }: Setup): boolean {
  return delay !== undefined || links.some((rule) => rule.delay) || faults.slow.length > 0;
}

/** Whether the algorithm says that its steps depend on when things happen, and not just on their order. */
export function usesTime({ alarm, problem, delayBound }: Algorithm): boolean {
  return alarm !== undefined || problem.horizon !== undefined || delayBound !== undefined;
}

/** In a search. Otherwise they ring on time. */
export function alarmsMayBeLate({ delayBound }: Algorithm, setup: Setup): boolean {
  return delayBound === undefined && !setup.rounds && !hasDelays(setup);
}

/** Refuses a set-up that contradicts what the algorithm assumes. */
export function checkFit(algorithm: Algorithm, setup: Setup): void {
  checkAlgorithm(algorithm);
  const { name, smallestId } = algorithm;
  const { network } = setup;
  if (algorithm.network === "ring")
    demand(network.kind === "ring", `${name} runs on rings, and this network is a graph: give the ids in ring order.`);
  if (algorithm.network === "complete")
    demand(isComplete(network), `${name} needs a complete network, in which every process is linked to every other.`);
  demand(
    algorithm.initiators !== "all" || !setup.initiators,
    `${name} declares initiators: "all", so every process must be an initiator.`,
  );
  if (algorithm.initiators === "one") {
    const [count, wanted] = [setup.initiators?.length ?? network.n, network.components().count];
    demand(
      count === wanted,
      `${name} needs exactly one initiator${wanted > 1 ? " in each component" : ""}, not ${count}.`,
    );
  }
  checkTerms(setup, network);
  const lacking = (["inputs", "roles"] as const).find((key) => algorithm[key] && !setup[key]);
  demand(!lacking, `${name} has ${lacking}, and this set-up was made without any.`);
  const unset = Object.keys(algorithm.params ?? {}).find((key) => !Object.hasOwn(setup.params ?? {}, key));
  demand(!unset, `${name} has the parameter ${unset}, and this set-up was made without it.`);
  demand(setup.rounds || !algorithm.synchronous, `${name} is synchronous, so it cannot run without rounds.`);
  demand(!(setup.rounds && reorders(setup)), "Synchronous rounds deliver in order, so channels cannot be non-fifo.");
  const tooSmall = smallestId === undefined ? undefined : network.ids.find((id) => id < smallestId);
  demand(tooSmall === undefined, `${name} needs ids from ${smallestId} up, not ${tooSmall}.`);
}
