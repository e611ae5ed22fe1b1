import { once } from "node:events";
import { resolve } from "node:path";
import { printNote } from "./output.js";

/** An opener that fails does so at once. One that is still running after this has become the browser. */
const FAILS_WITHIN_MS = 2000;

/** By its path, since Windows does not decode a file URL's accents and spaces. */
export async function openInBrowser(path: string): Promise<void> {
  // On Windows, `open` puts the path between PowerShell's double quotes as it is.
  const target = process.platform === "win32" ? resolve(path).replace(/[`$“”„]/g, "`$&") : resolve(path);
  const { default: open } = await import("open");
  const started = await open(target)
    .then(async (opener) => {
      opener.ref();
      const exit = once(opener, "exit", { signal: AbortSignal.timeout(FAILS_WITHIN_MS) });
      const [status] = await exit.finally(() => opener.unref());
      return status === 0;
    })
    .catch((error) => error.name === "AbortError");
  if (!started) printNote("No browser could be started: open the page yourself.");
}
