import type { Network } from "ringleader/core";

/** An edge, named by one of its ends. */
export interface EdgeEnd {
  readonly process: number;
  readonly port: number;
  readonly neighbour: number;
}

/** Each edge once. On a ring, from the end that comes first in the direction of travel. */
export function edgesOf(network: Network): EdgeEnd[] {
  const edges: EdgeEnd[] = [];
  for (let process = 0; process < network.n; process++) {
    for (let port = 0; port < network.degree(process); port++) {
      const neighbour = network.neighbour(process, port);
      if (network.kind === "ring" ? port === 0 : process < neighbour) edges.push({ process, port, neighbour });
    }
  }
  return edges;
}
