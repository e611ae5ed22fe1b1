// Which of a user's code this thread is running. A watchdog on another thread reads the heartbeat.

export enum Heartbeat {
  /** The process whose step is in progress, or else `idle` or `judging`. */
  process = 0,
  step = 1,
  words = 2,
  idle = -1,
  judging = -2,
}

/** A heartbeat for another thread to read. The padding keeps it off any cache line that someone else writes. */
export function sharedHeartbeat(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(192), 96, Heartbeat.words).fill(Heartbeat.idle);
}

interface Running {
  /** A worker puts its shared one here before it runs anything. */
  heartbeat: Int32Array;
  /** The host of the latest step. */
  host: object | undefined;
  /** The function that `supervise` has called. */
  code: object | undefined;
}

const unwatched = new Int32Array(Heartbeat.words).fill(Heartbeat.idle);
export const running: Running = { heartbeat: unwatched, host: undefined, code: undefined };

/** Why each function that had to be stopped was. */
export const stoppedCode: WeakMap<object, string> = new WeakMap();

/** Calls a user's function that is no handler, such as a property. One that had to be stopped before throws at once. */
export function supervise<Result>(code: object, call: () => Result): Result {
  const { heartbeat, code: outer } = running;
  const before = heartbeat[Heartbeat.process];
  if (stoppedCode.has(code)) throw new Error(stoppedCode.get(code));
  running.code = code;
  heartbeat[Heartbeat.process] = Heartbeat.judging;
  heartbeat[Heartbeat.step]++;
  try {
    return call();
  } finally {
    running.code = outer;
    heartbeat[Heartbeat.process] = before;
  }
}
