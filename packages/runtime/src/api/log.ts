import type { Logger } from "pino";
import type { Subscriptions } from "../engines/execution.js";
import { demand, type Network, type StepEvent, tellStep } from "../model/index.js";
import { onFile, tellFileError } from "./files.js";

export const LOG_LEVELS = ["silent", "error", "warn", "info", "debug", "trace"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** JSON lines. `warn` has failed runs; `info` adds every run and `self.log`; `debug` the set-up; `trace` every step. */
export interface LogOptions {
  /** `info` by default. */
  readonly level?: LogLevel;
  /** Appended to. Standard error by default. */
  readonly file?: string;
}

/** @internal Keeps pino, and Node's types with it, out of the public ones. */
export interface Log {
  readonly logger: Logger;
  close(): void;
}

/** @internal One logger, at the controller: a worker that is terminated would lose its lines. */
export async function openLog(options: LogOptions, network: Network, events: Subscriptions): Promise<Log> {
  const { level = "info", file } = options;
  demand(LOG_LEVELS.includes(level), `The log level must be one of ${LOG_LEVELS.join(", ")}, not ${level}.`);
  const { pino, destination } = (await import("pino")).default;
  const path = file ?? "the log";
  const stream = await onFile("write", path, async () => destination({ dest: file ?? 2, sync: true }));
  // The stream is synchronous, so this throws from the call that logs. A reader that has left is no error.
  stream.on("error", (error) => demand(error.code === "EPIPE", tellFileError("write", path, error)));
  const logger = pino({ level, base: undefined }, stream);
  if (logger.isLevelEnabled("info")) events.on("log", ({ text, ...rest }) => logger.info(rest, "%s", text));
  const trace = (step: StepEvent): void =>
    logger.trace({ process: step.process, at: step.time }, "%s", tellStep(network, step));
  if (logger.isLevelEnabled("trace")) events.on("step", trace);
  return { logger, close: () => file !== undefined && stream.destroy() };
}
