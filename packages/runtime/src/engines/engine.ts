import type { EngineName, LimitName } from "../model/index.js";
import type { Block } from "./block.js";
import type { Notices, SharedRunData } from "./job.js";
import type { BlockReport } from "./report.js";

/** Why an engine stopped advancing. */
export type Stop = "rest" | "paused" | "failed" | LimitName;

/** What can be asked of a block while its engine stands still. */
export type Command = {
  [Name in keyof Block]: Block[Name] extends (...args: never) => unknown ? Name : never;
}[keyof Block];
export type Arguments<Name extends Command> = Parameters<Block[Name]>;
export type Reply<Name extends Command> = ReturnType<Block[Name]>;

export function callBlock<Name extends Command>(block: Block, name: Name, args: Arguments<Name>): Reply<Name> {
  return Reflect.apply(block[name], block, args);
}

export interface Watchers {
  /** Events come in an order that respects causality. */
  notices(notices: Notices): void;
  /** Called a few times a second. */
  progress?(steps: number): void;
}

/** Drives the blocks of one run. */
export interface Engine {
  readonly shared: SharedRunData;
  readonly name: EngineName;
  /** The real time spent advancing. */
  readonly runMs: number;
  advance(): Promise<Stop>;
  /** Makes `advance` return soon. */
  pause(): void;
  call<Name extends Command>(block: number, name: Name, ...args: Arguments<Name>): Promise<Reply<Name>>;
  reports(): Promise<BlockReport[]>;
  /** Ends the run. Whatever is under way or is asked later fails with `reason`. */
  close(reason?: unknown): Promise<void>;
}

export function callAll<Name extends Command>(
  engine: Engine,
  name: Name,
  ...args: Arguments<Name>
): Promise<Reply<Name>[]> {
  const { blocks } = engine.shared.placement;
  return Promise.all(Array.from({ length: blocks }, (_, block) => engine.call(block, name, ...args)));
}
