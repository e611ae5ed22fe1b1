import { Heartbeat, running } from "../kernel/index.js";

/** Stands in for `process.exit` where users' code runs. The error names the line that called it. */
export function refuseExit(): never {
  throw new Error("it called process.exit, but a process ends with self.halt()");
}

let pending = 0;
let restore: () => unknown;

/** During `work`, a handler, a property or a loaded file cannot end the program. The caller still can. */
export async function withoutExit<Result>(work: () => Promise<Result>): Promise<Result> {
  if (pending++ === 0) {
    const { exit } = process;
    const guarded: typeof exit = (...status) => (isInUsersCode() ? refuseExit() : exit.apply(process, status));
    process.exit = guarded;
    restore = () => process.exit === guarded && Object.assign(process, { exit });
  }
  return work().finally(() => --pending === 0 && restore());
}

function isInUsersCode(): boolean {
  return running.heartbeat[Heartbeat.process] !== Heartbeat.idle || /ringleader-algorithm-/.test(`${Error().stack}`);
}
