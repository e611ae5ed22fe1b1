import type { Finding, Outcome, Problem, StepEvent } from "../model/index.js";
import { atEnd, demand, processesWhere, sameValue, showValue, sometimes, stably } from "../model/index.js";
import {
  allAgree,
  allDecide,
  decided,
  decisionsFit,
  firstProcess,
  type Progress,
  progressOf,
  readingNoState,
  someProcess,
} from "./parts.js";

export interface ConsensusOptions {
  /** The role whose inputs are the proposals, and which has to decide. By default, everyone. */
  readonly proposers?: string;
  /** Whether a process that later crashes has to agree too. True by default. */
  readonly uniform?: boolean;
  /** When they have to decide. By default, always. */
  readonly progress?: Progress;
  /** The message types that only tell the result. */
  readonly announcement?: readonly string[];
}

const SHAPE = "{ value }";
const valueAt = (outcome: Outcome, process: number): unknown => decided(outcome, process, "value");

/** Each process proposes its input, and decides `{ value }`: all the same one, which was proposed. */
export function consensus(options: ConsensusOptions = {}): Problem {
  const { proposers, uniform = true, progress = "always", announcement = [] } = options;
  const proposes = (outcome: Outcome, process: number): boolean =>
    proposers === undefined || outcome.role(process) === proposers;
  const proposalsIn = (outcome: Outcome): unknown[] =>
    distinct(processesWhere(outcome, (process) => proposes(outcome, process)).map(outcome.input));
  const agreement = (outcome: Outcome): Finding =>
    allAgree(outcome, (process) => (uniform || outcome.alive(process) ? valueAt(outcome, process) : undefined));
  return {
    name: "consensus",
    announcement,
    properties: readingNoState([
      stably("always", "each decision has a value", (at) =>
        decisionsFit(at, SHAPE, ({ value }) => value !== undefined),
      ),
      // Of two living processes that disagree, one may yet crash.
      uniform ? stably("always", "agreement", agreement) : atEnd("agreement", agreement),
      stably("always", "validity", (outcome) => {
        const proposals = proposalsIn(outcome);
        if (proposals.length === 0) throw new Error(`no process has the role ${showValue(proposers)}`);
        if (proposals.includes(undefined)) throw new Error("the proposals are the inputs, so declare inputs: [0, 1]");
        const isValid = (value: unknown): boolean =>
          value === undefined || proposals.some((proposal) => sameValue(proposal, value));
        return decisionsFit(outcome, "a value that was proposed", ({ value }) => isValid(value));
      }),
      ...progressOf(progress, "termination", (outcome) => allDecide(outcome, (process) => proposes(outcome, process))),
      sometimes("a value is decided", (outcome) => {
        const hasDecision = someProcess(outcome, (process) => valueAt(outcome, process) !== undefined);
        return hasDecision && outcome.network.n > 1;
      }),
    ]),
  };
}

/** Inputs come from a short list. */
function distinct(values: readonly unknown[]): unknown[] {
  const found: unknown[] = [];
  for (const value of values) if (!found.some((each) => sameValue(each, value))) found.push(value);
  return found;
}

export interface ByzantineAgreementOptions {
  /** The input that makes a process a traitor. */
  readonly traitor: unknown;
  /** Whether only the lowest id proposes, as in the generals' problem. */
  readonly commander?: boolean;
}

/** The loyal processes decide the same `{ value }`: their input, if those that propose all have the same. */
export function byzantineAgreement({ traitor, commander = false }: ByzantineAgreementOptions): Problem {
  demand(traitor !== undefined, 'Byzantine agreement needs the input of a traitor, as in { traitor: "traitor" }.');
  const isLoyal = (outcome: Outcome, process: number): boolean => !sameValue(outcome.input(process), traitor);
  const loyalValue = (outcome: Outcome, process: number): unknown =>
    isLoyal(outcome, process) ? valueAt(outcome, process) : undefined;
  const validity = (outcome: Outcome): Finding => {
    const lowest = lowestIdIn(outcome);
    const proposes = (process: number): boolean => (!commander || process === lowest) && isLoyal(outcome, process);
    const proposals = distinct(processesWhere(outcome, proposes).map(outcome.input));
    if (proposals.includes(undefined)) throw new Error("the proposals are the inputs, so declare inputs");
    if (proposals.length !== 1) return true;
    const strays = (process: number): boolean => !sameValue(loyalValue(outcome, process) ?? proposals[0], proposals[0]);
    const stray = firstProcess(outcome, strays);
    if (stray < 0) return true;
    const who = commander ? "the loyal commander ordered" : "every loyal process proposed";
    return `${who} ${showValue(proposals[0])}, but ${outcome.network.name(stray)} decided ${showValue(valueAt(outcome, stray))}`;
  };
  return {
    name: "Byzantine agreement",
    workload: {
      readsSteps: true,
      count(outcome, _, steps) {
        const lowest = commander ? lowestIdIn(outcome) : -1;
        const lies = steps.filter((each) => !isLoyal(outcome, each.step.process) && equivocates(outcome, each, lowest));
        const orders = lies.filter(({ step }) => step.process === lowest).length;
        const others = `steps in which a ${commander ? "traitorous lieutenant" : "traitor"} tells two others different things`;
        return {
          "steps in which a traitorous commander gives different orders": orders,
          [others]: lies.length - orders,
        };
      },
    },
    properties: readingNoState([
      stably("always", "each decision has a value", (outcome) =>
        decisionsFit(outcome, SHAPE, ({ value }, process) => (value ?? null) !== null || !isLoyal(outcome, process)),
      ),
      stably("always", "agreement", (outcome) => allAgree(outcome, (process) => loyalValue(outcome, process))),
      stably("always", "validity", validity),
      ...progressOf("always", "termination", (outcome) => allDecide(outcome, (process) => isLoyal(outcome, process))),
      sometimes("there is a traitor", (outcome) => someProcess(outcome, (process) => !isLoyal(outcome, process))),
    ]),
  };
}

function lowestIdIn({ network: { ids } }: Outcome): number {
  return ids.indexOf((ids as Float64Array).reduce((one, other) => Math.min(one, other)));
}

/** Whether two neighbours, the commander aside, are sent different messages. To be sent none counts as different. */
function equivocates({ network }: Outcome, { step: { process }, sent }: StepEvent, commander: number): boolean {
  const told = Array.from({ length: network.degree(process) }, (_, port) => network.neighbour(process, port))
    .filter((neighbour) => neighbour !== commander)
    .map((neighbour) => sent.filter(({ receiver }) => receiver === neighbour).map(({ message }) => message));
  return told.some((messages) => !sameValue(messages, told[0]));
}
