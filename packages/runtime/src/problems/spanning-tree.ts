import { atEnd, entryOf, type Finding, type Outcome, type Problem, showValue, stably } from "../model/index.js";
import { election } from "./election.js";
import { Fragments, minimumWeights } from "./kruskal.js";
import { readingNoState } from "./parts.js";

export interface SpanningTreeOptions {
  /** Whether the tree must be a lightest one. True by default. */
  readonly minimum?: boolean;
  /** The message types that only tell the result. */
  readonly announcement?: readonly string[];
}

/** `from` and `to` are indices of processes. */
export interface TreeEdge {
  readonly from: number;
  readonly to: number;
  readonly weight: number;
}

/** Each process decides `{ leader, branches }`: an election, and a spanning tree, in each component. */
export function spanningTree({ minimum = true, announcement = [] }: SpanningTreeOptions = {}): Problem {
  const leaders = election({ winner: "any", announcement });
  return {
    ...leaders,
    anyIds: false,
    name: minimum ? "minimum spanning tree" : "spanning tree",
    properties: readingNoState([
      ...leaders.properties,
      stably("always", "both ends agree on each edge", (outcome) => forestOf(outcome).dispute ?? true),
      stably("always", "the tree has no cycle", (outcome) => forestOf(outcome).cycle ?? true),
      atEnd("the tree spans", spans),
      ...(minimum ? [atEnd("the tree is minimum", isMinimum)] : []),
    ]),
    summarise(outcome) {
      const { weights, components } = forestOf(outcome);
      const weight = weights.reduce((total, each) => total + each, 0);
      return { leaders: leaders.summarise?.(outcome).leaders ?? [], tree: { weight, components } };
    },
  };
}

/** The edges that either end has decided on, each once. */
export function treeEdges(outcome: Outcome): TreeEdge[] {
  return [...forestOf(outcome).edges];
}

interface Forest {
  readonly edges: readonly TreeEdge[];
  /** Ascending, so that all minimum trees have the same sum to the last bit. */
  readonly weights: Float64Array;
  readonly fragments: Fragments;
  readonly components: number;
  readonly dispute: string | undefined;
  readonly cycle: string | undefined;
}

// Several properties ask, and an outcome never changes.
const forests = new WeakMap<Outcome, Forest>();

function forestOf(outcome: Outcome): Forest {
  return entryOf(forests, outcome, () => readForest(outcome));
}

function readForest(outcome: Outcome): Forest {
  const { network } = outcome;
  const { marked, malformed } = markBranches(outcome);
  const edges: TreeEdge[] = [];
  const fragments = new Fragments(network.n);
  let components = network.n;
  let dispute = malformed;
  let cycle: string | undefined;
  for (let process = 0; process < network.n; process++) {
    for (let port = 0, degree = network.degree(process); port < degree; port++) {
      const link = network.link(process, port);
      if (!marked[link]) continue;
      const neighbour = network.neighbour(process, port);
      const farLink = network.link(neighbour, network.farPort(process, port));
      if (marked[farLink] && farLink < link) continue;
      if (!marked[farLink] && outcome.decision(neighbour) !== undefined) {
        dispute ??= `${network.name(process)} has a branch to ${network.name(neighbour)}, which has none back`;
      }
      edges.push({ from: process, to: neighbour, weight: network.weight(process, port) });
      if (fragments.join(process, neighbour)) components--;
      else cycle ??= `the edge ${network.name(process)}-${network.name(neighbour)} closes one`;
    }
  }
  const weights = new Float64Array(edges.map(({ weight }) => weight)).sort();
  return { edges, weights, fragments, components, dispute, cycle };
}

/** Marks the links that arrive at each process's branches. */
function markBranches(outcome: Outcome): { marked: Uint8Array; malformed: string | undefined } {
  const { network } = outcome;
  const marked = new Uint8Array(2 * network.edges);
  let malformed: string | undefined;
  for (let process = 0; process < network.n; process++) {
    const decision = outcome.decision(process);
    if (decision === undefined) continue;
    const branches = decision?.branches;
    const degree = network.degree(process);
    if (Array.isArray(branches) && branches.every((port) => Number.isInteger(port) && port >= 0 && port < degree)) {
      for (const port of branches) marked[network.link(process, port)] = 1;
    } else malformed ??= `the branches of ${network.name(process)} are ${showValue(branches)}, not a list of its ports`;
  }
  return { marked, malformed };
}

function spans(outcome: Outcome): Finding {
  const { network } = outcome;
  const { fragments, components } = forestOf(outcome);
  for (let process = 0; components > network.components().count; process++) {
    for (let port = 0; port < network.degree(process); port++) {
      const neighbour = network.neighbour(process, port);
      if (fragments.rootOf(process) === fragments.rootOf(neighbour)) continue;
      return `no branches connect ${network.name(process)} with its neighbour ${network.name(neighbour)}`;
    }
  }
  return true;
}

/** Compares weight by weight, since sums round. */
function isMinimum(outcome: Outcome): Finding {
  const { weights, components, cycle } = forestOf(outcome);
  // What is no spanning forest fails another property.
  if (cycle !== undefined || components > outcome.network.components().count) return true;
  const best = minimumWeights(outcome.network);
  const at = best.findIndex((weight, rank) => weight !== weights[rank]);
  return at < 0 || `it has an edge of weight ${weights[at]} where Kruskal's has one of ${best[at]}`;
}
