import { printable } from "../shell/output.js";

const QUIET_MS = 500;
const REFRESH_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/**
 * Does `work`, which can `show` how far it is on one line of a terminal, and `clear` that line before it prints.
 * Quick work and pipes show nothing.
 */
export async function withProgress<Result>(
  work: (show: (text: string) => void, clear: () => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const begun = performance.now();
  let dueAt = begun + QUIET_MS;
  let shown = false;
  const clear = (): void => void (shown && stderr.write(CLEAR_LINE));
  try {
    return await work((text) => {
      if (!stderr.isTTY || performance.now() < dueAt) return;
      const now = performance.now();
      dueAt = now + REFRESH_MS;
      shown = true;
      const line = printable(`${text}, ${Math.round((now - begun) / 1000)} s`);
      stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
    }, clear);
  } finally {
    clear();
  }
}

/** Whether events or a log go to the terminal, where they would run into a line of progress. */
export function scrolls(flags: { events?: boolean; logLevel?: string; logFile?: string }): boolean {
  return Boolean((flags.events && process.stdout.isTTY) || (flags.logLevel && !flags.logFile));
}
