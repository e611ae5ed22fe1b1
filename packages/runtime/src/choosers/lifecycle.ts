import type { Kernel } from "../kernel/index.js";
import type { Crash } from "../model/index.js";

/** A start, crash or restart that is to come. */
export interface Lifecycle {
  readonly kind: "start" | "crash" | "restart";
  readonly process: number;
  readonly due: number;
  /** The process's next crash or restart. It is scheduled after this one, so that a late thread keeps their order. */
  readonly next?: Lifecycle | undefined;
}

/** For each process that `crashes` name, the first of its crashes and restarts that is due `after` that time. */
export function plannedLifecycles(crashes: readonly Crash<number>[], after = -1): Lifecycle[] {
  const firsts = new Map<number, Lifecycle>();
  const prepend = (kind: Lifecycle["kind"], process: number, due: number | undefined): void => {
    if (due !== undefined && due > after) firsts.set(process, { kind, process, due, next: firsts.get(process) });
  };
  for (const { process, at, restartAt } of crashes.toReversed()) {
    prepend("restart", process, restartAt);
    prepend("crash", process, at);
  }
  return [...firsts.values()];
}

/** Does nothing where the controller, or a message, got there first. */
export function performLifecycle(kernel: Kernel, { kind, process }: Lifecycle): void {
  if (kernel.allows({ kind, process, port: 0, rank: 0 })) kernel.host[kind](process);
}
