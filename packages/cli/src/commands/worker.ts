import { type Command, Option } from "commander";
import { startWorker, type WorkerOptions } from "ringleader/bench";
import { resolveAlgorithm } from "../options/algorithm.js";
import { wholeNumber } from "../options/values.js";
import { printNote } from "../shell/output.js";

const HELP = `
It runs the built-ins and these files, and no code from the queue. A password may be in RINGLEADER_QUEUE_PASSWORD.

Example:
  ringleader worker --queue redis://lab-1:6379 mine.ts`;

const ENDING_SIGNALS = ["SIGINT", "SIGTERM"] as const;

export default function workerCommand(command: Command): void {
  command
    .description("do the jobs of sweeps and sampled checks that were given --queue")
    .argument("[files...]", "the .ts or .js files of your own algorithms")
    .requiredOption("--queue <url>", "the Redis or Valkey server: redis://HOST:PORT, or rediss:// for TLS")
    .option("--threads <count>", "jobs at a time (default: one a core)", wholeNumber("--threads"))
    .addOption(new Option("--lock-ms <ms>").argParser(wholeNumber("--lock-ms")).hideHelp())
    .addHelpText("after", HELP)
    .action(act);
}

async function act(files: string[], flags: WorkerOptions): Promise<void> {
  const algorithms = await Promise.all(files.map((file) => resolveAlgorithm(file)));
  const worker = await startWorker({ ...flags, algorithms, onNote: printNote });
  // This is how a worker is meant to end, so its status is 0.
  await new Promise((resolve) => ENDING_SIGNALS.map((signal) => process.once(signal, resolve)));
  await worker.close();
}
