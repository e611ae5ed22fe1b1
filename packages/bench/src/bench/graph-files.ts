// Graph files for the readers to be timed on.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate, type Network } from "ringleader";
import { edgesOf } from "ringleader/internal";
import type { Lab } from "./lab.js";

type Link = readonly [from: number, to: number, weight: number];

/** By extension: the lines of a file with these ids and links. */
export const GRAPH_WRITERS: Readonly<Record<string, (ids: number[], links: Link[]) => string[]>> = {
  csv: (_, links) => ["source,target,weight", ...links.map((link) => link.join())],
  txt: (_, links) => links.map((link) => link.join(" ")),
  net: (ids, links) => [`*Vertices ${ids.length}`, "*Edges", ...links.map((link) => link.join(" "))],
  gr: (ids, links) => [`p sp ${ids.length} ${links.length}`, ...links.map((link) => `a ${link.join(" ")}`)],
  mtx: (ids, links) => [
    "%%MatrixMarket matrix coordinate integer symmetric",
    `${ids.length} ${ids.length} ${links.length}`,
    // A symmetric matrix lists its lower triangle.
    ...links.map(([from, to, weight]) => `${to} ${from} ${weight}`),
  ],
  dot: (_, links) => ["graph {", ...links.map(([from, to, weight]) => `${from} -- ${to} [weight=${weight}];`), "}"],
  gml: (ids, links) => [
    "graph [",
    ...ids.map((id) => `node [ id ${id} ]`),
    ...links.map(([from, to, weight]) => `edge [ source ${from} target ${to} weight ${weight} ]`),
    "]",
  ],
  json: (ids, links) => [
    JSON.stringify({
      nodes: ids.map((id) => ({ id })),
      links: links.map(([source, target, weight]) => ({ source, target, weight })),
    }),
  ],
  graphml: (ids, links) => [
    '<graphml><key id="w" for="edge" attr.name="weight" attr.type="double"/><graph edgedefault="undirected">',
    ...ids.map((id) => `<node id="${id}"/>`),
    ...links.map(([from, to, weight]) => `<edge source="${from}" target="${to}"><data key="w">${weight}</data></edge>`),
    "</graph></graphml>",
  ],
  gexf: (ids, links) => [
    "<gexf><graph><nodes>",
    ...ids.map((id) => `<node id="${id}"/>`),
    "</nodes><edges>",
    ...links.map(([from, to, weight]) => `<edge source="${from}" target="${to}" weight="${weight}"/>`),
    "</edges></graph></gexf>",
  ],
};

/** Each edge once, by the ids of its ends. */
export function linksOf(network: Network): Link[] {
  const { ids } = network;
  return Array.from(edgesOf(network), ({ process, neighbour, weight }) => [ids[process], ids[neighbour], weight]);
}

/** Writes a random graph on the ids 1 to n, and gives its path. */
export function writeGraph({ folder, seed }: Lab, n: number, extension: string): string {
  const network = generate({ n, topology: "random", order: "ascending", seed });
  const path = join(folder, `graph-${n}.${extension}`);
  writeFileSync(path, `${GRAPH_WRITERS[extension](Array.from(network.ids), linksOf(network)).join("\n")}\n`);
  return path;
}
