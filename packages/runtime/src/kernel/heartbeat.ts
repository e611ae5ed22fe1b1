/** The words in which a host shows a watchdog on another thread where it is. */
export enum Heartbeat {
  /** The process whose step is in progress, or `idle`. */
  process = 0,
  step = 1,
  words = 2,
  idle = -1,
}

/** A heartbeat for another thread to read. The padding keeps it off any cache line that someone else writes. */
export function sharedHeartbeat(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(192), 96, Heartbeat.words).fill(Heartbeat.idle);
}
