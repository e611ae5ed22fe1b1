import type { Crash } from "../model/faults.js";
import type { Host } from "./host.js";
import { Status } from "./table.js";

/** A start, crash or restart that is to come. */
export interface Lifecycle {
  readonly kind: "start" | "crash" | "restart";
  readonly process: number;
  readonly due: number;
  /** The process's next crash or restart. It is scheduled after this one, so that a late thread keeps their order. */
  readonly next: Lifecycle | undefined;
  readonly gone: false;
}

/** For each process that `crashes` name, the first of its crashes and restarts. */
export function plannedLifecycles(crashes: readonly Crash<number>[]): Lifecycle[] {
  const firsts = new Map<number, Lifecycle>();
  const prepend = (kind: Lifecycle["kind"], process: number, due: number | undefined): void => {
    if (due !== undefined) firsts.set(process, { kind, process, due, next: firsts.get(process), gone: false });
  };
  for (const { process, at, restartAt } of crashes.toReversed()) {
    prepend("restart", process, restartAt);
    prepend("crash", process, at);
  }
  return [...firsts.values()];
}

/** Does nothing where the controller, or a message, got there first. */
export function performLifecycle(host: Host, { kind, process }: Lifecycle): void {
  const down = (host.status[process] & Status.crashed) !== 0;
  if (kind === "start" ? host.mustStart(process) : down === (kind === "restart")) host[kind](process);
}
