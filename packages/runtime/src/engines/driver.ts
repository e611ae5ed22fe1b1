import { demand } from "../model/index.js";
import type { Run } from "./conclude.js";
import type { Stop } from "./engine.js";
import type { Execution } from "./execution.js";

/** Keeps an engine going between a controller's commands, and still during each. */
export class Driver {
  /** Whether a handler has failed, be it in a step that a command took. */
  failed = false;
  private commands: Promise<unknown> = Promise.resolve();
  private advancing: Promise<void> | undefined;
  private resumed = false;
  private stop: Stop = "paused";
  private runToRest = true;
  private ended = false;
  private result: Promise<Run> | undefined;

  constructor(private readonly execution: Execution) {
    execution.events.on("step", ({ failed }) => {
      this.failed ||= failed;
    });
  }

  /** Runs a command that changes nothing. */
  look<Result>(work: () => Promise<Result>): Promise<Result> {
    // Not left to the queue: a listener's command must stop `sim` before its next step.
    this.execution.engine.pause();
    const command = this.commands.then(async () => {
      this.execution.engine.pause();
      await this.advancing;
      demand(!this.ended, "The run has ended.");
      return work();
    });
    const settled: Promise<unknown> = command
      .catch(() => undefined)
      .then(() => this.commands === settled && this.carryOn());
    this.commands = settled;
    return command;
  }

  /** Runs a command after which a run at rest may be able to move again. */
  change<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.look(() => {
      if (this.stop === "rest") this.stop = "paused";
      return work();
    });
  }

  resume(): Promise<void> {
    return this.look(async () => {
      this.resumed = true;
    });
  }

  pause<Result = void>(work?: () => Promise<Result>): Promise<Result> {
    return this.look(async () => {
      this.resumed = false;
      return work?.() as Result;
    });
  }

  async untilStopped(): Promise<void> {
    await this.resume();
    for (let commands: Promise<unknown> | undefined; commands !== this.commands;) {
      commands = this.commands;
      await commands;
      await this.advancing;
    }
  }

  /** An end without `runToRest` cuts short one that is waiting for rest. */
  end(runToRest: boolean): Promise<Run> {
    this.runToRest &&= runToRest;
    // Any error is the result's to report.
    if (!runToRest) this.pause().catch(() => undefined);
    this.result ??= this.execution.complete(async () => {
      await this.commands;
      while (this.runToRest && this.canMove) await this.untilStopped();
      return this.pause(() => {
        this.ended = true;
        return this.execution.conclude(this.stop);
      });
    });
    return this.result;
  }

  private get canMove(): boolean {
    return this.stop === "paused" && !this.failed;
  }

  private carryOn(): void {
    if (!this.resumed || !this.canMove) return;
    this.advancing = this.execution.engine.advance().then((stop) => {
      this.stop = stop;
      if (stop === "rest") this.execution.events.emit("rest");
    });
    // Whoever next waits for the run is given the error.
    this.advancing.catch((error) => this.execution.close(error));
  }
}
