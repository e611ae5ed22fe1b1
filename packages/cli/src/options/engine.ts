import { type Command, Option } from "commander";
import type { EngineName, EngineOptions } from "ringleader";
import { LOG_LEVELS, type LogLevel, type ThreadCount } from "ringleader/internal";
import { interruptSignal } from "../shell/exit.js";
import { parseWhole, wholeNumber } from "./values.js";

export interface EngineFlags {
  readonly engine?: EngineName;
  readonly threads?: ThreadCount;
  readonly maxSteps?: number;
  readonly maxInFlight?: number;
  readonly maxMemory?: number;
  readonly maxHandlerSeconds?: number;
  readonly maxMoments?: number;
  readonly logLevel?: LogLevel;
  readonly logFile?: string;
}

export function addEngineOptions(command: Command): Command {
  command
    .optionsGroup("Engine and limits:")
    .addOption(
      new Option(
        "--engine <engine>",
        "run on real threads (the default), or in a simulator whose schedule the seed fixes",
      ).choices(["threads", "sim"]),
    )
    .option(
      "--threads <count|each>",
      'how many threads to use; "each" gives every process its own (default: "each" for up to 32 processes, otherwise one per core)',
      parseThreads,
    );
  return addLimitOptions(command)
    .addOption(
      new Option("--log-level <level>", "write a log at this level of detail to standard error, as JSON lines").choices(
        LOG_LEVELS,
      ),
    )
    .option("--log-file <file>", "append the log to this file instead")
    .optionsGroup("Options:");
}

export function addLimitOptions(command: Command): Command {
  command
    .option("--max-steps <count>", "stop a run after this many steps", wholeNumber("--max-steps"))
    .option(
      "--max-in-flight <count>",
      "stop a run once this many messages are in flight",
      wholeNumber("--max-in-flight"),
    )
    .option(
      "--max-moments <count>",
      "check the `always` properties in about this many global states (moments) of a run",
      wholeNumber("--max-moments"),
    );
  return addHandlerLimitOptions(command);
}

export function addHandlerLimitOptions(command: Command): Command {
  return command
    .option("--max-memory <MB>", "stop once a thread uses this many megabytes", wholeNumber("--max-memory"))
    .option(
      "--max-handler-seconds <count>",
      "stop a handler that has run for this many seconds (default: 5)",
      wholeNumber("--max-handler-seconds"),
    );
}

export function parseThreads(text: string): ThreadCount {
  return text === "each" ? text : parseWhole('--threads, unless it is "each",', text);
}

/** Ready for the library. On threads, Ctrl-C aborts its `signal` from now on, so read large inputs first. */
export function engineOf(flags: EngineFlags): EngineOptions {
  const { engine, threads, maxSteps, maxInFlight, maxMemory, maxHandlerSeconds, maxMoments, logLevel, logFile } = flags;
  return {
    engine,
    threads,
    maxSteps,
    maxInFlight,
    maxMemory,
    maxHandlerSeconds,
    maxMoments,
    log: logLevel === undefined && logFile === undefined ? undefined : { level: logLevel, file: logFile },
    signal: engine === "sim" ? undefined : interruptSignal(),
  };
}
