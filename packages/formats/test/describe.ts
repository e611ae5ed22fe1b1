import type { Network } from "ringleader/core";
import { parseGraph } from "ringleader/formats";

/** Each edge as `a-b:weight`, sorted, and then any isolated nodes. */
export function describeNetwork(network: Network): string {
  const edges = [];
  const isolated = [];
  for (let process = 0; process < network.n; process++) {
    if (network.degree(process) === 0) isolated.push(network.name(process));
    for (let port = 0; port < network.degree(process); port++) {
      const neighbour = network.neighbour(process, port);
      const ends = [network.name(process), network.name(neighbour)].sort();
      if (process < neighbour) edges.push(`${ends.join("-")}:${network.weight(process, port)}`);
    }
  }
  return [...edges.sort(), ...isolated.sort()].join(" ");
}

export async function describeGraph(text: string, weight?: string): Promise<string> {
  return describeNetwork((await parseGraph(text, { weight })).network);
}
