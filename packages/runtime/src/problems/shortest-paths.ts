import type { Claim, Finding, Outcome, Problem } from "../model/index.js";
import { atEnd, eventually, noLivingProcess, showValue } from "../model/index.js";
import { Fragments } from "./kruskal.js";
import { readingNoState } from "./parts.js";

export interface ShortestPathsOptions {
  /** False counts hops, as a breadth-first search does. */
  readonly weighted?: boolean;
  /** The message types that only tell the result. */
  readonly announcement?: readonly string[];
}

/**
 * Each process decides `{ distance, parent }`, or claims it anew with each improvement. `parent` is the port towards the
 * source, which is the lowest initiator of the component.
 */
export function shortestPaths({ weighted = true, announcement = [] }: ShortestPathsOptions = {}): Problem {
  return {
    name: "shortest paths",
    announcement,
    properties: readingNoState([
      eventually("everyone has a distance", (outcome) =>
        noLivingProcess(
          outcome,
          (process) => answerOf(outcome, process) === undefined,
          "never decided or claimed { distance, parent }",
        ),
      ),
      atEnd("the paths are shortest", (outcome) => areShortest(outcome, weighted)),
    ]),
    summarise(outcome) {
      let farthest = 0;
      for (let process = 0; process < outcome.network.n; process++)
        farthest = Math.max(farthest, Number(answerOf(outcome, process)?.distance) || 0);
      return { facts: { Farthest: farthest } };
    },
  };
}

const hasDistance = (output: Claim | undefined): boolean => output?.distance !== undefined;

function answerOf(outcome: Outcome, process: number): Claim | undefined {
  const decision = outcome.decision(process) as Claim | undefined;
  return hasDistance(decision) ? decision : outcome.claims(process).findLast(hasDistance);
}

/** By component. */
function sourcesOf({ network, initiator }: Outcome): Int32Array {
  const components = network.components();
  const sources = new Int32Array(components.count).fill(-1);
  for (const [process, id] of network.ids.entries()) {
    const rival = sources[components.of(process)];
    if (initiator(process) && (rival < 0 || id < network.ids[rival])) sources[components.of(process)] = process;
  }
  return sources;
}

/** Sums of fractions round, by the order in which they are added. Whole numbers do not. */
function exceeds(one: number, other: number): boolean {
  return one - other > (Number.isInteger(one) && Number.isInteger(other) ? 0 : 1e-12 * Math.abs(other));
}

/** Distances are the least if each is the length of a real path, along the parents, and no edge offers a shorter one. */
function areShortest(outcome: Outcome, weighted: boolean): Finding {
  const { network } = outcome;
  const [sources, components] = [sourcesOf(outcome), network.components()];
  const answers = Array.from(network.ids, (_, process) => answerOf(outcome, process));
  const joined = new Fragments(network.n);
  for (const [process, answer] of answers.entries()) {
    if (!answer) continue;
    const { distance, parent } = answer as { distance: number; parent: number };
    const degree = network.degree(process);
    const says = (): string => `${network.name(process)} has the distance ${showValue(distance)}`;
    const through = (port: number): number =>
      (answers[network.neighbour(process, port)]?.distance as number) + (weighted ? network.weight(process, port) : 1);
    if (!Number.isFinite(distance)) return `${says()}, which is not a finite number`;
    for (let port = 0; port < degree; port++) {
      if (exceeds(distance, through(port)))
        return `${says()}, but the path through ${network.name(network.neighbour(process, port))} has the length ${through(port)}`;
    }
    if (process === sources[components.of(process)]) {
      if (distance !== 0) return `${says()}, but it is the source`;
    } else if (!Number.isInteger(parent) || parent < 0 || parent >= degree)
      return `the parent of ${network.name(process)} is ${showValue(parent)}, not one of its ports`;
    else if (Number.isNaN(through(parent)) || exceeds(through(parent), distance))
      return `${says()}, which is not the length of the path through its parent ${network.name(network.neighbour(process, parent))}`;
    else if (!joined.join(process, network.neighbour(process, parent)))
      return `the parents from ${network.name(process)} lead round a cycle, and not to the source`;
  }
  return true;
}
