/** The words in which a host shows a watchdog on another thread where it is. */
export enum Pulse {
  /** The process whose step is in progress, or `idle`. */
  process = 0,
  step = 1,
  words = 2,
  idle = -1,
}

/** A pulse for another thread to read. The padding keeps it off any cache line that someone else writes. */
export function sharedPulse(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(192), 96, Pulse.words).fill(Pulse.idle);
}
