/** The words in which a host shows a watchdog on another thread where it is. */
export enum Pulse {
  /** The process whose step is in progress, or `idle`. */
  process = 0,
  step = 1,
  words = 2,
  idle = -1,
}
