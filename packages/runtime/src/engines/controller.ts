import { mergePending, skipAhead } from "../choosers/chooser.js";
import type { LinkAction } from "../kernel/index.js";
import type { DelayInput, FaultOptions, Faults, Network, Partition, ProcessRef } from "../model/index.js";
import { demand, healed, resolveFaults, resolvePartition, toDelay } from "../model/index.js";
import type { InFlight, LogEvent, ProcessView, Step, StepEvent, Transit } from "../model/step.js";
import { ownerOf } from "../wire/placement.js";
import type { Run } from "./conclude.js";
import { Driver } from "./driver.js";
import { callAll, type Engine } from "./engine.js";
import type { Execution } from "./execution.js";

export interface ControllerEvents {
  step: StepEvent;
  log: LogEvent;
  /** Nothing can move but held messages. */
  rest: undefined;
}

/**
 * Steers a run, alike on both engines. It begins paused. Commands take effect in the order given, and each finds
 * every process between two steps.
 */
export class Controller {
  readonly network: Network;
  readonly #execution: Execution;
  readonly #engine: Engine;
  readonly #driver: Driver;
  #nextBlock = 0;

  /** @internal */
  constructor(execution: Execution) {
    this.network = execution.job.setup.network;
    this.#execution = execution;
    this.#engine = execution.engine;
    this.#driver = new Driver(execution);
  }

  /** Returns a function that unsubscribes. */
  on<Name extends keyof ControllerEvents>(name: Name, listener: (event: ControllerEvents[Name]) => void): () => void {
    this.#execution.events.on<string>(name, listener as never);
    return () => this.#execution.events.off<string>(name, listener as never);
  }

  resume(): Promise<void> {
    return this.#driver.resume();
  }

  /** Stops the processes and the clock. */
  pause(): Promise<void> {
    return this.#driver.pause();
  }

  /** Resumes, and returns once nothing can move but held messages, or the run has failed or been paused. */
  async untilRest(): Promise<void> {
    await this.#driver.untilStopped();
  }

  /** Resumes, and pauses at the first step that matches: at once in `sim`, a little later on threads. */
  async until(matches: (event: StepEvent) => boolean): Promise<StepEvent | undefined> {
    let found: StepEvent | undefined;
    let pausing: Promise<void> | undefined;
    const unsubscribe = this.on("step", (event) => {
      if (found || !matches(event)) return;
      found = event;
      pausing = this.pause();
    });
    await this.untilRest().finally(() => {
      unsubscribe();
      return pausing;
    });
    return found;
  }

  /** Pauses, and takes the one step that comes next, skipping any wait. Undefined at rest, or once a handler has failed. */
  step(): Promise<StepEvent | undefined> {
    return this.#driver.pause(() => this.#eventOf(() => this.#takeNext()));
  }

  /** Stops deliveries from one process to its neighbour until `release`. */
  hold(from: ProcessRef, to: ProcessRef): Promise<void> {
    return this.#driver.change(() => this.#hold(from, to, true));
  }

  release(from: ProcessRef, to: ProcessRef): Promise<void> {
    return this.#fault(() => this.#hold(from, to, false));
  }

  /** By receiver, then port, then age. */
  inFlight(): Promise<InFlight[]> {
    return this.#driver.look(async () =>
      (await callAll(this.#engine, "inFlight")).flat().sort((one, other) => one.receiver - other.receiver),
    );
  }

  inspect(process: ProcessRef): Promise<ProcessView> {
    return this.#driver.look(() => {
      const index = this.network.indexOf(process);
      return this.#engine.call(this.#blockOf(index), "inspect", index);
    });
  }

  /** Delivers a message now, held or not. An initiator that has yet to start does so first. */
  deliver(message: Transit): Promise<StepEvent> {
    return this.#onMessage("deliver", message);
  }

  drop(message: Transit): Promise<StepEvent> {
    return this.#onMessage("drop", message);
  }

  duplicate(message: Transit): Promise<StepEvent> {
    return this.#onMessage("duplicate", message);
  }

  crash(process: ProcessRef): Promise<StepEvent> {
    return this.#onProcess("crash", process, "is already down");
  }

  restart(process: ProcessRef): Promise<StepEvent> {
    return this.#onProcess("restart", process, "has not crashed");
  }

  /** Drops what crosses the partition from now until `heal`. */
  partition(sides: Omit<Partition, "at" | "healAt">): Promise<void> {
    return this.#changeFaults(({ partitions }, at) => ({
      partitions: [...partitions, resolvePartition({ ...sides, at }, this.network)],
    }));
  }

  /** Ends the partitions that have begun. */
  heal(): Promise<void> {
    return this.#changeFaults(({ partitions }, now) => ({ partitions: partitions.map((each) => healed(each, now)) }));
  }

  /** Sets the chances of loss and duplication from now on. Those left out become 0. */
  setChances(chances: Pick<FaultOptions, "drop" | "duplicate">): Promise<void> {
    return this.#changeFaults(() => {
      const { drop, duplicate, until } = resolveFaults(chances, this.network, undefined);
      return { drop, duplicate, until };
    });
  }

  /** Makes a process slow or, with no delay, quick again. */
  slowDown(named: ProcessRef, delay?: DelayInput): Promise<void> {
    return this.#changeFaults(({ slow }) => {
      const process = this.network.indexOf(named);
      const others = slow.filter((each) => each.process !== process);
      return { slow: delay === undefined ? others : [...others, { process, delay: toDelay(delay) }] };
    });
  }

  /** Runs until rest, then judges the run and ends it. */
  finish(): Promise<Run> {
    return this.#driver.end(true);
  }

  /** Judges the run as it stands, and ends it. */
  stop(): Promise<Run> {
    return this.#driver.end(false);
  }

  #blockOf(process: number): number {
    return ownerOf(this.#engine.shared.placement, process);
  }

  async #hold(from: ProcessRef, to: ProcessRef, held: boolean): Promise<void> {
    const [sender, receiver] = this.network.indicesOf([from, to]);
    for (const port of this.network.portsBetween(sender, receiver)) {
      await this.#engine.call(this.#blockOf(receiver), "hold", this.network.link(receiver, port), held);
    }
  }

  #onMessage(kind: LinkAction, { receiver: process, port, sequence }: Transit): Promise<StepEvent> {
    const work = async (): Promise<StepEvent> => {
      const { rounds } = this.#execution.job.setup;
      demand(kind !== "deliver" || !rounds, "In synchronous rounds the order of deliveries is fixed: use step.");
      const block = this.#blockOf(process);
      const inFlight = await this.#engine.call(block, "inFlight");
      const found = inFlight.find(
        (each) => each.receiver === process && each.port === port && each.sequence === sequence,
      );
      demand(found, "That message is not in flight.");
      const refusal = `The link from ${found.from} to ${found.to} is FIFO, and has an earlier message in flight.`;
      if (kind === "deliver" && found.deliverable && !this.#driver.failed)
        await this.#engine.call(block, "take", { kind: "start", process, port: 0, rank: 0 });
      return this.#take({ kind, process, port, rank: found.rank }, refusal);
    };
    return kind === "deliver" ? this.#driver.change(work) : this.#fault(work);
  }

  #onProcess(kind: "crash" | "restart", named: ProcessRef, refusal: string): Promise<StepEvent> {
    return this.#fault(() =>
      this.#take({ kind, process: this.network.indexOf(named), port: 0, rank: 0 }, `Process ${named} ${refusal}.`),
    );
  }

  #changeFaults(change: (faults: Faults, now: number) => Partial<Faults>): Promise<void> {
    return this.#fault((now) => this.#execution.changeFaults((faults) => change(faults, now)));
  }

  /** A problem's horizon counts from the last fault. */
  #fault<Result>(work: (now: number) => Promise<Result>): Promise<Result> {
    return this.#driver.change(async () => {
      const { clock } = this.#engine.shared;
      const now = clock.time();
      const result = await work(now);
      clock.disturb(now);
      return result;
    });
  }

  async #take(step: Step, refusal: string): Promise<StepEvent> {
    demand(!this.#driver.failed, "A handler has failed, so the run can take no more steps.");
    const event = await this.#eventOf(() => this.#engine.call(this.#blockOf(step.process), "take", step));
    demand(event, refusal);
    return event;
  }

  async #takeNext(): Promise<void> {
    const engine = this.#engine;
    const { blocks } = engine.shared.placement;
    while (!this.#driver.failed) {
      for (let tried = 0; tried < blocks; tried++) {
        if ((await engine.call(this.#nextBlock++ % blocks, "advance", 1)) > 0) return;
      }
      const pending = mergePending(await callAll(engine, "pending"));
      if (pending.heldBack) await callAll(engine, "releaseHeldBack");
      else if (!skipAhead(engine.shared.clock, pending)) return;
    }
  }

  async #eventOf(work: () => Promise<unknown>): Promise<StepEvent | undefined> {
    let last: StepEvent | undefined;
    const unsubscribe = this.on("step", (event) => {
      last = event;
    });
    await work().finally(unsubscribe);
    return last;
  }
}
