import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Sample } from "./compare.js";
import type { Tool } from "./report.js";

export interface Timed {
  readonly sample: Sample;
  readonly stdout: string;
}

/** What a program on the PATH prints, or undefined if it is missing or fails. */
export function ask(program: string, ...args: string[]): string | undefined {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? (stdout || stderr).trim() : undefined;
}

/** Times whole commands from outside, and all in the same way. GNU time adds the kernel's count of memory and CPU. */
export class Stopwatch {
  private readonly meter = ["time", "gtime"].find((program) => ask(program, "--version")?.includes("GNU"));

  constructor(
    private readonly folder: string,
    private readonly signal?: AbortSignal,
  ) {}

  get tool(): Tool {
    const name = "GNU time";
    return this.meter
      ? { name, version: "for peak memory and CPU time" }
      : { name, install: "For peak memory and CPU time: apt install time, or brew install gnu-time." };
  }

  /** Throws unless the command exits with one of the `statuses` or is stopped at the timeout. */
  async time(command: readonly string[], timeoutMs?: number, statuses: readonly number[] = [0]): Promise<Timed> {
    const { meter, folder, signal } = this;
    signal?.throwIfAborted();
    const usageFile = join(folder, "usage.txt");
    const [program, ...args] = meter ? [meter, "-f", "%M %U %S", "-o", usageFile, ...command] : command;
    // In a process group of its own, the command can be stopped together with all that it started.
    const detached = process.platform !== "win32";
    const env = { ...process.env, NODE_OPTIONS: undefined };
    const begun = performance.now();
    const child = spawn(program, args, { cwd: folder, env, detached, stdio: ["ignore", "pipe", "pipe"] });
    let stopped = false;
    const stop = (): void => {
      if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
      stopped = process.kill(detached ? -child.pid : child.pid, "SIGKILL");
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(stop, timeoutMs);
    signal?.addEventListener("abort", stop);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    });
    const ms = performance.now() - begun;
    signal?.throwIfAborted();
    if (stopped) return { sample: { ms: timeoutMs, over: true }, stdout };
    if (!statuses.includes(status))
      throw new Error(`exit status ${status}: ${(stderr || stdout).trim().replace(/\s+/g, " ").slice(0, 400)}`);
    if (!meter) return { sample: { ms }, stdout };
    const [peakKb, user, system] = (readFileSync(usageFile, "utf8").trim().split("\n").at(-1) ?? "")
      .split(" ")
      .map(Number);
    return { sample: { ms, cpuMs: 1000 * (user + system), peakMb: peakKb / 1024 }, stdout };
  }
}
