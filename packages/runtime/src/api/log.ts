import type { Logger } from "pino";
import type { Subscriptions } from "../engines/execution.js";
import { demand, InputError, messageOf } from "../model/errors.js";
import type { Network } from "../model/network.js";
import { tellStep } from "../model/tell.js";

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
export async function openLog(
  { level = "info", file }: LogOptions,
  network: Network,
  events: Subscriptions,
): Promise<Log> {
  demand(LOG_LEVELS.includes(level), `The log level must be one of ${LOG_LEVELS.join(", ")}, not ${level}.`);
  const { pino, destination } = (await import("pino")).default;
  let stream: ReturnType<typeof destination>;
  try {
    stream = destination({ dest: file ?? 2, sync: true });
  } catch (error) {
    throw new InputError(`The log cannot be written to ${file}: ${messageOf(error)}.`);
  }
  const logger = pino({ level, base: undefined }, stream);
  if (logger.isLevelEnabled("info")) events.on("log", ({ text, ...rest }) => logger.info(rest, "%s", text));
  if (logger.isLevelEnabled("trace"))
    events.on("step", (event) =>
      logger.trace({ process: event.process, at: event.time }, "%s", tellStep(network, event)),
    );
  return { logger, close: () => file !== undefined && stream.end() };
}
