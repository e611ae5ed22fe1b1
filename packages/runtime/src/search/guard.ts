// For code on the caller's own thread, which the watchdog, a timer on that thread, cannot reach.
import { createContext, Script } from "node:vm";

const call = new Script("work()");
const context = createContext({ work: undefined });
let watched = false;

/** For a thread that a watchdog looks after, which tells a slow search from a handler that does not return. */
export function leaveToWatchdog(): void {
  watched = true;
}

/** Does `work`, and says whether it ended in time. Nothing else can stop a handler that loops on the caller's thread. */
export function endsWithin(ms: number, work: () => void): boolean {
  if (watched) {
    work();
    return true;
  }
  context.work = work;
  try {
    call.runInContext(context, { timeout: Math.min(Math.ceil(ms), 2 ** 31) });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}

/** Many times what so many steps take, even on a busy machine. */
export function timeFor(steps: number): number {
  return 5000 + steps / 10;
}
