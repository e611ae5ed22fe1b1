import { demand } from "./errors.js";
import { LIMITS } from "./limits.js";

export type Ids = Int32Array | Float64Array;

/** A process as users name it: by id, or by its name in a graph file. */
export type ProcessRef = number | string;

/**
 * Who is linked to whom. A process is addressed by its index, 0 to n - 1, and a link by a port of the process.
 * Each edge is two directed links, numbered by where they arrive. What a process sends to itself has a link too, which
 * arrives at the port after its last.
 */
export abstract class Network {
  abstract readonly kind: "ring" | "graph";
  abstract readonly edges: number;
  readonly n: number;

  constructor(
    readonly ids: Ids,
    readonly names?: readonly string[],
  ) {
    this.n = ids.length;
  }

  abstract degree(process: number): number;
  /** -1 if there is no such port. */
  abstract neighbour(process: number, port: number): number;
  /** The neighbour's port on which a message sent on `port` arrives. */
  abstract farPort(process: number, port: number): number;
  /** The number of the link that arrives at `port`. It grows with process, then port; processes' own links come last. */
  abstract link(process: number, port: number): number;
  abstract weight(process: number, port: number): number;
  abstract components(): Components;

  /** How many link numbers there are. */
  get links(): number {
    return 2 * this.edges + this.n;
  }

  /** As `neighbour` and `farPort`, for a port that may be the process's own. */
  otherEnd(process: number, port: number): number {
    return port === this.degree(process) ? process : this.neighbour(process, port);
  }

  otherPort(process: number, port: number): number {
    return port === this.degree(process) ? port : this.farPort(process, port);
  }

  name(process: number): string {
    return this.names?.[process] ?? String(this.ids[process]);
  }

  /** As `name`, for processes given by id. */
  namesOf(ids: readonly number[]): string[] {
    return this.names ? this.indicesOf(ids).map((process) => this.name(process)) : ids.map(String);
  }

  /** The ports of `to` that lead to `from`: two on a ring of one or two. Refuses processes that are not linked. */
  portsBetween(from: number, to: number): number[] {
    const ports = Array.from({ length: this.degree(to) }, (_, port) => port);
    const linked = ports.filter((port) => this.neighbour(to, port) === from);
    demand(linked.length > 0, `There is no link from ${this.name(from)} to ${this.name(to)}.`);
    return linked;
  }

  /** Refuses a process that is not there. A string is a name, or an id where there are no names. */
  indexOf(process: ProcessRef): number {
    return this.indicesOf([process])[0];
  }

  /** As `indexOf`, in one pass over the network. */
  indicesOf(processes: readonly ProcessRef[]): number[] {
    const keys = processes.map((each) => (this.names || each === "" ? each : Number(each)));
    const found = new Map<ProcessRef, number>(keys.map((key) => [key, -1]));
    for (let process = this.n - 1; process >= 0; process--) {
      if (found.has(this.ids[process])) found.set(this.ids[process], process);
      if (this.names && found.has(this.names[process])) found.set(this.names[process], process);
    }
    return keys.map((key, at) => {
      const index = found.get(key) ?? -1;
      demand(index >= 0, `There is no process ${processes[at]} in the network.`);
      return index;
    });
  }
}

export interface Components {
  readonly count: number;
  /** The number, from 0, of the component that holds `process`. */
  of(process: number): number;
}

export function checkProcessCount(n: number): void {
  demand(Number.isInteger(n) && n >= 1, `A network needs a whole number of processes, at least 1, not ${n}.`);
  demand(n <= LIMITS.processes, `${n} processes are more than the limit of ${LIMITS.processes}.`);
}

/** A copy of `ids` in the narrowest array that holds them. Refuses repeated and non-integer ids. */
export function checkedIds(ids: ArrayLike<number>): Ids {
  checkProcessCount(ids.length);
  const narrow = new Int32Array(ids.length);
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at];
    if (!Number.isSafeInteger(id))
      demand(
        false,
        `The id ${id} is ${Number.isInteger(id) ? "too large to be exact: keep ids below 2^53" : "not an integer"}.`,
      );
    narrow[at] = id;
    if (id < least) least = id;
    if (id > most) most = id;
  }
  const copy = least >= -(2 ** 31) && most < 2 ** 31 ? narrow : Float64Array.from(ids, (id) => id + 0);
  const repeated = most - least < 8 * ids.length ? repeatAmongDense(copy, least, most) : repeatAmongSparse(copy);
  demand(repeated === undefined, `The id ${repeated} is repeated: every process needs its own.`);
  return copy;
}

function repeatAmongDense(ids: Ids, least: number, most: number): number | undefined {
  const seen = new Uint8Array(most - least + 1);
  for (let at = 0; at < ids.length; at++) if (seen[ids[at] - least]++) return ids[at];
  return undefined;
}

function repeatAmongSparse(ids: Ids): number | undefined {
  const sorted = ids.slice().sort();
  for (let at = 1; at < sorted.length; at++) if (sorted[at] === sorted[at - 1]) return sorted[at];
  return undefined;
}

export function isComplete({ kind, n, edges }: Network): boolean {
  return kind === "graph" && 2 * edges === n * (n - 1);
}

/** An edge, named by one of its ends. */
export interface EdgeEnd {
  readonly process: number;
  readonly port: number;
  readonly neighbour: number;
  readonly weight: number;
}

/** Each edge once, from its lower end. On a ring, from the end that comes first in the direction of travel. */
export function* edgesOf(network: Network): Generator<EdgeEnd> {
  for (let process = 0; process < network.n; process++) {
    for (let port = 0; port < network.degree(process); port++) {
      const neighbour = network.neighbour(process, port);
      if (network.kind === "ring" ? port === 0 : process < neighbour)
        yield { process, port, neighbour, weight: network.weight(process, port) };
    }
  }
}
