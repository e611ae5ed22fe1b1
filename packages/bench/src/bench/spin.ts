import { execFile } from "node:child_process";
import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import type { Lab } from "./lab.js";

const execute = promisify(execFile);

/** Gives the command that runs the verifier. The options are SPIN's fastest for safety, on models whose steps are all global. */
export async function compileVerifier(
  { folder, signal }: Lab,
  model: string,
  constants: readonly string[],
): Promise<string[]> {
  const options = { cwd: folder, signal };
  const verifier = join(folder, `${basename(model, ".pml")}-verifier.exe`);
  copyFileSync(model, join(folder, "model.pml"));
  await execute("spin", [...constants.map((constant) => `-D${constant}`), "-a", "model.pml"], options);
  await execute("cc", ["-O2", "-w", "-DSAFETY", "-DNOBOUNDCHECK", "-DNOREDUCE", "-o", verifier, "pan.c"], options);
  return [verifier, "-E", "-w24"];
}
