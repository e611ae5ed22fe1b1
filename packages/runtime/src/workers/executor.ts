// The one interface through which sweeps and searches have their jobs done, on this machine or on others.
import type { Algorithm } from "../model/index.js";

/** Inputs and outputs are what a thread can be sent, and a job comes to the same wherever it is done. */
export interface Executor<Input, Output> {
  /** How many jobs to have under way, so that it is never idle. */
  readonly size: number;
  run(algorithm: Algorithm, input: Input): Promise<Output>;
  /** Gives up the jobs that are under way. */
  close(): Promise<void>;
}

/** A kind of job, and how one machine does it. `Settings` are what all the jobs of a command share. */
export interface JobKind<Settings, Input, Output> {
  readonly name: string;
  open(settings: Settings, threads: number): Executor<Input, Output>;
}
