// Memory that threads have in common.
import { Graph, type Network, Ring } from "../model/index.js";

export function allocateShared(bytes: number): SharedArrayBuffer {
  return new SharedArrayBuffer(bytes);
}

/** Below this, copying an array to each thread is cheaper than sharing it. */
const SHARE_FROM_BYTES = 16_384;

export function share<Numbers extends Int32Array | Uint32Array | Float64Array | Uint8Array>(numbers: Numbers): Numbers {
  if (numbers.byteLength < SHARE_FROM_BYTES) return numbers.slice() as Numbers;
  const shared: Numbers = Reflect.construct(numbers.constructor, [allocateShared(numbers.byteLength)]);
  shared.set(numbers);
  return shared;
}

/** The same network, on arrays that are cheap to send. */
export function shareNetwork(network: Network): Network {
  if (!(network instanceof Graph)) return new Ring(share(network.ids));
  const { ids, names, firstLink, neighbours, farPorts, weights } = network;
  const links = { neighbours: share(neighbours), farPorts: share(farPorts), weights: share(weights) };
  return new Graph(share(ids), names, { firstLink: share(firstLink), ...links });
}

/** Cloning keeps a network's fields, but not its class. */
export function reviveNetwork(cloned: Network): Network {
  return cloned.kind === "ring" ? new Ring(cloned.ids) : new Graph(cloned.ids, cloned.names, cloned as Graph);
}
