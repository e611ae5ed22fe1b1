// Which steps a cell can take. A cell is one process with its alarms and the links that end at it.
import { hasMessage, type Step } from "../model/index.js";
import { awaitsStart, Status } from "./table.js";

/** The cells of a run, or those of a search. */
export interface Cells {
  statusOf(process: number): number;
  /** Oldest first. */
  alarmsOf(process: number): readonly { readonly due: number }[];
  isEnabled(process: number, action: number): boolean;
  degreeOf(process: number): number;
  holdsMessage(process: number, port: number, rank: number): boolean;
  isFifo(process: number, port: number): boolean;
}

/** What has to happen before a message in flight can be delivered, if anything. */
export type Obstacle = "earlier message" | "start" | undefined;

export function obstacleTo(cells: Cells, process: number, port: number, isOldest: boolean): Obstacle {
  if (!isOldest && cells.isFifo(process, port)) return "earlier message";
  return awaitsStart(cells.statusOf(process)) ? "start" : undefined;
}

/** An alarm is never early, so it needs a `now` by which it is due. */
export function allows(cells: Cells, { kind, process, port, rank }: Step, now = Infinity): boolean {
  const status = cells.statusOf(process);
  if (status & Status.failed) return false;
  if (kind === "deliver" && obstacleTo(cells, process, port, rank === 0)) return false;
  // What a process sends to itself crosses no network.
  if ((kind === "drop" || kind === "duplicate") && port === cells.degreeOf(process)) return false;
  if (kind === "action") return cells.isEnabled(process, rank);
  if (hasMessage(kind)) return cells.holdsMessage(process, port, rank);
  if (kind === "start") return awaitsStart(status);
  if (kind === "alarm") return cells.alarmsOf(process)[rank]?.due <= now;
  return ((status & Status.crashed) !== 0) === (kind === "restart");
}

/** All that are allowed, but for faults on a message whose turn has not come: they may as well wait for it. `actions` counts the algorithm's. */
export function stepsOf(cells: Cells, process: number, actions: number, now = Infinity): Step[] {
  const steps: Step[] = [];
  const offer = (kind: Step["kind"], port = 0, rank = 0): void => {
    const step = { kind, process, port, rank };
    if (allows(cells, step, now)) steps.push(step);
  };
  offer("start");
  for (const rank of cells.alarmsOf(process).keys()) offer("alarm", 0, rank);
  for (let action = 0; action < actions; action++) offer("action", 0, action);
  for (let port = 0; port <= cells.degreeOf(process); port++) {
    for (let rank = 0; cells.holdsMessage(process, port, rank); rank++) {
      if (obstacleTo(cells, process, port, rank === 0) === "earlier message") break;
      for (const kind of ["deliver", "drop", "duplicate"] as const) offer(kind, port, rank);
    }
  }
  offer("crash");
  offer("restart");
  return steps;
}

/**
 * Of the steps that `stepsOf` gives for a round, the one that is next, with the faults that can come in its place.
 * `actions` are the enabled ones, oldest first.
 */
export function inLockStep(steps: readonly Step[], actions: readonly number[]): Step[] {
  const first = (kind: Step["kind"], rank?: number): Step | undefined =>
    steps.find((step) => step.kind === kind && (rank === undefined || step.rank === rank));
  const next =
    first("start") ?? first("deliver") ?? first("alarm") ?? actions.map((rank) => first("action", rank)).find(Boolean);
  const isOnItsMessage = ({ kind, port }: Step): boolean =>
    next?.kind === "deliver" && hasMessage(kind) && port === next.port;
  return steps.filter(
    (step) => step === next || isOnItsMessage(step) || step.kind === "crash" || step.kind === "restart",
  );
}
