import type { Command } from "commander";
import type { Crash, FaultOptions, Partition } from "ringleader";
import { demand, parseDuration } from "ringleader/internal";
import { parseProcesses, repeated } from "./values.js";

/** As typed. */
export interface FaultFlags {
  readonly drop?: string;
  readonly duplicate?: string;
  readonly faultsUntil?: string;
  readonly crash?: readonly string[];
  readonly partition?: readonly string[];
  readonly partitionOneWay?: readonly string[];
  readonly slow?: readonly string[];
}

export function addFaultOptions(command: Command): Command {
  return command
    .optionsGroup("Faults (times are in milliseconds, or in rounds if the run is synchronous):")
    .option("--drop <chance>", "lose each message with this probability, such as 0.1 or 10%")
    .option("--duplicate <chance>", "deliver each message twice with this probability")
    .option("--faults-until <time>", "stop losing and duplicating messages at this time")
    .option(
      "--crash <process@time>",
      "crash a process: 3@10 crashes process 3 at time 10, and 3@10..50 also restarts it at 50, with only its durable state",
      repeated,
    )
    .option(
      "--partition <side/side@time>",
      "split the network: 1,2/3,4@10 cuts 1 and 2 off from 3 and 4 at time 10, and 1,2/3,4@10..50 heals the cut at 50",
      repeated,
    )
    .option(
      "--partition-one-way <from/to@time>",
      "like --partition, but lose only the messages that the first side sends",
      repeated,
    )
    .option("--slow <process:ms>", "slow a process down: 3:20 makes process 3 do everything 20 ms late", repeated)
    .optionsGroup("Options:");
}

export function faultsOf(flags: FaultFlags): FaultOptions {
  const { drop, duplicate, faultsUntil, crash = [], partition = [], partitionOneWay = [], slow = [] } = flags;
  const until = faultsUntil === undefined ? undefined : parseDuration(faultsUntil);
  demand(!Number.isNaN(until), `--faults-until takes a time, such as 500, not "${faultsUntil}".`);
  demand(
    until === undefined || drop || duplicate,
    "--faults-until says when --drop and --duplicate stop, but neither is given.",
  );
  return {
    drop: parseChance("--drop", drop),
    duplicate: parseChance("--duplicate", duplicate),
    until,
    crashes: crash.map(parseCrash),
    partitions: [
      ...partition.map((text) => parsePartition("--partition", text)),
      ...partitionOneWay.map((text) => ({ ...parsePartition("--partition-one-way", text), oneWay: true })),
    ],
    slow: slow.map((text) => parseProcessDelay("--slow", text)),
  };
}

export function parseProcessDelay(option: string, text: string, example = "3:20"): { process: string; delay: string } {
  const [, process, delay] = /^(.+?):((?:[a-z]+:)?[^:]+)$/.exec(text) ?? [];
  demand(process, `${option} needs a delay after a colon, as in ${example}, not "${text}".`);
  return { process: process.trim(), delay };
}

function parseChance(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, amount, percent] = /^\s*([\d.][\d.e-]*)\s*(%?)$/.exec(text.replace(",", ".")) ?? [];
  const chance = Number(amount) / (percent ? 100 : 1);
  demand(chance <= 1, `${option} takes a chance from 0 to 1, such as 0.1 or 10%, not "${text}".`);
  return chance;
}

/** Splits `who@10..50`. With no time, it is from the start. */
function parsePeriod(option: string, text: string): { who: string; from: number; to?: number } {
  const [, who = text, period = "0"] = /^(.*)@([^@]*)$/.exec(text) ?? [];
  // In 1..2s, the unit is meant for both ends.
  const times = period.split("..").map((time) => parseDuration(time, /[a-zµ]+$/.exec(period)?.[0]));
  demand(
    times.length <= 2 && !times.some(Number.isNaN),
    `${option} takes a time after the @, as in @10 or @10..50, not "${text}".`,
  );
  return { who, from: times[0], to: times[1] };
}

function parseCrash(text: string): Crash {
  const { who, from, to } = parsePeriod("--crash", text);
  demand(who.trim() !== "", `--crash takes a process before the @, as in 3@10, not "${text}".`);
  return { process: who.trim(), at: from, restartAt: to };
}

function parsePartition(option: string, text: string): Partition {
  const { who, from, to } = parsePeriod(option, text);
  const [side, other, third] = who.split("/").map(parseProcesses);
  demand(!third, `${option} takes two sides, as in 1,2/3,4,5: give it again for a further cut.`);
  return { side, other, at: from, healAt: to };
}
