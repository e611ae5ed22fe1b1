// What the two minimum spanning tree algorithms share.
import type { Knowledge, Self } from "ringleader/core";
import type { Elected } from "./announce.js";

/** Weights tie, so an edge is ranked by its weight, then the lower id of its ends, then the higher. */
export type Rank = { weight: number; low: number; high: number };

/** `basic` is undecided, `branch` is in the tree, and `rejected` joins two processes of one fragment. */
export type EdgeState = "basic" | "branch" | "rejected";

export const NO_PORT = -1;

/** Ranks after every edge. */
export const NO_EDGE: Readonly<Rank> = { weight: Infinity, low: 0, high: 0 };

export function rankOf(self: Knowledge, port: number): Rank {
  const neighbour = self.neighbourId(port);
  return { weight: self.weight(port), low: Math.min(self.id, neighbour), high: Math.max(self.id, neighbour) };
}

/** Negative if `one` is the lighter. */
export function compare(one: Rank, other: Rank): number {
  if (one.weight !== other.weight) return one.weight - other.weight;
  return one.low - other.low || one.high - other.high;
}

/** Keeps the edge, which lies through `port`, if it is the lightest so far. */
export function consider(search: { best: Rank; bestPort: number }, edge: Rank, port: number): void {
  if (compare(edge, search.best) >= 0) return;
  search.best = { weight: edge.weight, low: edge.low, high: edge.high };
  search.bestPort = port;
}

/** The ports that could be branches, heaviest first. */
export function candidatePorts(self: Knowledge): number[] {
  // Only tiny rings repeat a neighbour. A ring of one has just a loop; of two, both ends must pick the same edge.
  if (self.degree === 2 && self.neighbourId(0) === self.neighbourId(1)) {
    if (self.neighbourId(0) === self.id) return [];
    return [self.id < self.neighbourId(0) ? self.next : self.previous];
  }
  const ranks: Rank[] = [];
  for (let port = 0; port < self.degree; port++) ranks.push(rankOf(self, port));
  return ranks.map((_, port) => port).sort((one, other) => compare(ranks[other], ranks[one]));
}

/** The lightest basic edge. Drops the lighter ones from `candidates`, since no edge becomes basic again. */
export function lightestBasic({ candidates, edges }: { candidates: number[]; edges: readonly EdgeState[] }): number {
  while (candidates.length > 0 && edges[candidates[candidates.length - 1]] !== "basic") candidates.pop();
  return candidates.at(-1) ?? NO_PORT;
}

export function branchesOf(edges: readonly EdgeState[], exceptPort: number = NO_PORT): number[] {
  const branches: number[] = [];
  for (let port = 0; port < edges.length; port++)
    if (edges[port] === "branch" && port !== exceptPort) branches.push(port);
  return branches;
}

/** Passes the result on down the tree, and terminates. */
export function announceDown(
  self: Pick<Self<Elected, { edges: EdgeState[] }>, "state" | "send" | "decide" | "halt">,
  leader: number,
  fromPort: number = NO_PORT,
): void {
  const branches = branchesOf(self.state.edges);
  for (const port of branches) if (port !== fromPort) self.send(port, { type: "elected", id: leader });
  self.decide({ leader, branches });
  self.halt();
}
