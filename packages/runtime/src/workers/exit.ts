/** Stands in for `process.exit` where users' code runs. The error names the line that called it. */
export function refuseExit(): never {
  throw new Error("it called process.exit, but a process ends with self.halt()");
}

let exit = process.exit;
let guarded = 0;

export async function withoutExit<Result>(work: () => Promise<Result>): Promise<Result> {
  if (guarded++ === 0) exit = process.exit;
  process.exit = refuseExit;
  try {
    return await work();
  } finally {
    if (--guarded === 0) process.exit = exit;
  }
}
