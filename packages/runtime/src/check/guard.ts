import { createContext, Script } from "node:vm";

const call = new Script("work()");
const context = createContext({ work: undefined });

/** Does `work`, and says whether it ended in time. Nothing else can stop a handler that loops for ever on this thread. */
export function endsWithin(ms: number, work: () => void): boolean {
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
