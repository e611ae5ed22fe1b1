import { InputError } from "../../model/index.js";
import { catchLateUse } from "../../workers/late-use.js";
import type { OuterVariables } from "../../workers/outer-variables.js";
import type { Block, BlockOptions } from "../block.js";
import type { Arguments, Command, Engine, Reply, Stop, Watchers } from "../engine.js";
import { callBlock } from "../engine.js";
import type { BlockReport } from "../report.js";
import { simulate } from "./simulate.js";

const STEPS_PER_SLICE = 1024;
/** How long the event loop, and so an abort signal, has to wait. */
const TURN_MS = 50;

export class SimEngine implements Engine {
  readonly name = "sim";
  readonly shared: BlockOptions;
  runMs = 0;
  private pausing = false;
  private closed: { reason: unknown } | undefined;

  constructor(
    private readonly block: Block,
    private readonly watchers: Watchers,
    private readonly variables: OuterVariables | undefined,
  ) {
    this.shared = block.options;
  }

  async advance(): Promise<Stop> {
    this.pausing = false;
    for (;;) {
      const begun = performance.now();
      let stop: Stop = "paused";
      await catchLateUse(() => {
        while (stop === "paused" && !this.pausing && performance.now() - begun < TURN_MS) {
          stop = this.noticing(() => simulate(this.block, this.shared.job.controlled ? 1 : STEPS_PER_SLICE));
        }
        this.runMs += performance.now() - begun;
      });
      if (stop !== "paused" || this.pausing) return stop;
      this.watchers.progress?.(this.block.host.steps);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  pause(): void {
    this.pausing = true;
  }

  async call<Name extends Command>(_block: number, name: Name, ...args: Arguments<Name>): Promise<Reply<Name>> {
    return catchLateUse(() => this.noticing(() => callBlock(this.block, name, args)));
  }

  async reports(): Promise<BlockReport[]> {
    return [{ ...(await this.call(0, "report")), outer: this.variables?.review(this.block.host) }];
  }

  async close(reason: unknown = new InputError("The run has ended.")): Promise<void> {
    this.closed ??= { reason };
  }

  private noticing<Result>(work: () => Result): Result {
    if (this.closed) throw this.closed.reason;
    const result = work();
    const notices = this.block.takeNotices();
    if (notices) this.watchers.notices(notices);
    return result;
  }
}
