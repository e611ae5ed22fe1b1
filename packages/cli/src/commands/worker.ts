import { type Command, Option } from "commander";
import { startWorker, type WorkerOptions } from "ringleader/bench";
import { resolveAlgorithm } from "../options/algorithm.js";
import { wholeNumber } from "../options/values.js";
import { printNote } from "../shell/output.js";

const HELP = `\
Lend this machine to a large sweep or a sampled check. Give the worker and that
command the same --queue. The worker then takes jobs until you stop it.

Example:
  ringleader worker --queue redis://lab-1:6379 mine.ts

A worker runs only the built-in algorithms and the files that you list, never
code from the queue. If the server needs a password, put it in the environment
variable RINGLEADER_QUEUE_PASSWORD.`;

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

export default function workerCommand(command: Command): void {
  command
    .summary("lend this machine to sweeps and checks that use --queue")
    .description(HELP)
    .argument("[files...]", "the .ts or .js files of your own algorithms")
    .requiredOption(
      "--queue <url>",
      "the Redis or Valkey server to take jobs from: redis://HOST:PORT, or rediss:// for TLS",
    )
    .option("--threads <count>", "how many jobs to do at a time (default: one per core)", wholeNumber("--threads"))
    .addOption(new Option("--lock-ms <ms>").argParser(wholeNumber("--lock-ms")).hideHelp())
    .action(act);
}

async function act(files: string[], flags: WorkerOptions): Promise<void> {
  const algorithms = await Promise.all(files.map((file) => resolveAlgorithm(file)));
  const worker = await startWorker({ ...flags, algorithms, onNote: printNote });
  // This is how a worker is meant to end, so its status is 0.
  await new Promise((resolve) => STOP_SIGNALS.map((signal) => process.once(signal, resolve)));
  await worker.close();
}
