import type { Action, Guard } from "../model/index.js";
import type { Processes } from "./processes.js";
import { Status } from "./table.js";

const READABLE = "id n initiator input role params degree next previous weight neighbourId portsOf state decision";

/** Which of an algorithm's actions each process can take. Only the process's own steps change that. */
export class Actions {
  readonly names: readonly string[];
  readonly all: readonly Action[];
  /** The one whose `when` was last asked. */
  asked = "";
  private readonly guard: Guard<unknown, unknown>;

  constructor(
    private readonly host: Processes,
    self: object,
  ) {
    const { actions = {} } = host.algorithm;
    this.names = Object.keys(actions);
    this.all = Object.values(actions);
    this.guard = guardOn(self);
  }

  /** After a step of the process in hand. */
  review(): void {
    const { process, status, enabled } = this.host;
    const isRunning =
      (status[process] & (Status.awake | Status.halted | Status.crashed | Status.failed)) === Status.awake;
    for (const [position, name] of this.names.entries()) {
      const action = this.all[position];
      this.asked = name;
      const answer: unknown = isRunning && (!action.when || action.when(this.guard));
      if (answer instanceof Promise) throw new Error('the "when" of an action must not be async');
      if (!answer) enabled.cancel(process, name);
      else if (!enabled.named(process, name)) enabled.set(process, name, this.dueOf(process));
    }
  }

  /** In rounds, one that is enabled once the process has begun on its actions waits for the next. */
  private dueOf(process: number): number {
    const { host } = this;
    return host.rounds ? Math.max(host.stampTime(), (host.actedIn.get(process) ?? -1) + 1) : 0;
  }

  isEnabled(process: number, position: number): boolean {
    return this.host.enabled.named(process, this.names[position]) !== undefined;
  }
}

/** A `when` is asked only after its process's steps, so it must not depend on anything else, or do anything. */
function guardOn(self: object): Guard<unknown, unknown> {
  const refuse = (_: object, name: string | symbol): never => {
    const advice = name === "now" ? "set an alarm that changes the state" : `use it in the action's "do"`;
    throw new TypeError(
      `the "when" of an action may only read the process's own data, so it cannot use self.${String(name)}: ${advice}`,
    );
  };
  const guard = Object.create(new Proxy({}, { get: refuse, set: refuse }));
  for (const name of READABLE.split(" ")) {
    const get = (): unknown => {
      const member: unknown = Reflect.get(self, name);
      return typeof member === "function" ? member.bind(self) : member;
    };
    Object.defineProperty(guard, name, { get });
  }
  return guard;
}
