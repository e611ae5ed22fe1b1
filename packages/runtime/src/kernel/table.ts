import { type Algorithm, mix, type Setup } from "../model/index.js";

/** Bits of a process's status. */
export enum Status {
  awake = 1,
  halted = 2,
  crashed = 4,
  notInitiator = 8,
  postponing = 16,
  /** One of its handlers has thrown. */
  failed = 32,
  /** It starts although it is no initiator, as all do that are written with `round`. */
  startsAnyway = 64,
  /** The bits that no step changes. */
  fixed = notInitiator | startsAnyway,
}

/** Whether this is the status of an initiator that has yet to start, which it must do before it receives. */
export function awaitsStart(status: number): boolean {
  return (status & (Status.awake | Status.crashed)) === 0 && (status & Status.fixed) !== Status.notInitiator;
}

/** Makes memory: shared on threads, private in `sim`. */
export type Allocate = (bytes: number) => ArrayBufferLike;

export const allocatePrivate: Allocate = (bytes) => new ArrayBuffer(bytes);

/** The numbers kept for every process. Threads share one table, and each writes its own processes' rows. */
export interface ProcessTable {
  readonly status: Uint8Array;
  /** The longest chain of messages that has reached the process. */
  readonly depths: Int32Array;
  /** One more than the position of its decision in its block's list; 0 while undecided. */
  readonly decisions: Int32Array;
  /** Two words of a running hash of what it has received. Empty unless the run has a fingerprint. */
  readonly received: Int32Array;
}

export function createTable(
  { round }: Algorithm,
  setup: Setup,
  fingerprinted: boolean,
  allocate: Allocate = allocatePrivate,
): ProcessTable {
  const { n } = setup.network;
  const { initiators } = setup;
  const table = tableIn(allocate((fingerprinted ? 17 : 9) * n), n);
  if (initiators) table.status.fill(round ? Status.fixed : Status.notInitiator);
  for (const process of initiators ?? []) table.status[process] = 0;
  return table;
}

/** The table that `createTable` made in `memory`. */
export function tableIn(memory: ArrayBufferLike, n: number): ProcessTable {
  const words = (memory.byteLength - n) / 4;
  return {
    status: new Uint8Array(memory, 4 * words, n),
    depths: new Int32Array(memory, 0, n),
    decisions: new Int32Array(memory, 4 * n, n),
    received: new Int32Array(memory, 8 * n, words - 2 * n),
  };
}

export function noteReceived({ received }: ProcessTable, process: number, port: number, messageHash: number): void {
  const at = 2 * process;
  received[at] = mix(received[at] + port, messageHash);
  received[at + 1] = mix(received[at + 1] + messageHash, received[at] + port);
}

export function fingerprintOf({ received }: ProcessTable): string {
  let [high, low] = [1, 2];
  for (let at = 0; at < received.length; at += 2) {
    high = mix(high, received[at]);
    low = mix(low + high, received[at + 1]);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
