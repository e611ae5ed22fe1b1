import { Paged } from "./paged.js";

export interface Alarm {
  readonly kind: "alarm";
  readonly process: number;
  readonly name: string;
  readonly due: number;
  /** Heard, cancelled or replaced. Schedulers skip it when they come to it. */
  gone: boolean;
}

const NONE: readonly Alarm[] = [];

/** The alarms that are set, by process, oldest first. */
export class Alarms {
  count = 0;
  heard = 0;
  /** Those that the scheduler has yet to pick up. */
  readonly fresh: Alarm[] = [];
  private readonly byProcess: Paged<readonly Alarm[]>;

  constructor(n: number) {
    this.byProcess = new Paged(n);
  }

  of(process: number): readonly Alarm[] {
    return this.byProcess.get(process) ?? NONE;
  }

  set(process: number, name: string, due: number): void {
    this.cancel(process, name);
    const alarm: Alarm = { kind: "alarm", process, name, due, gone: false };
    this.byProcess.set(process, this.of(process).concat(alarm));
    this.fresh.push(alarm);
    this.count++;
  }

  /** Cancels the named alarm, or all of the process's. */
  cancel(process: number, name?: string): void {
    if (this.count === 0) return;
    const alarms = this.of(process);
    if (alarms.length === 0) return;
    for (const alarm of alarms) alarm.gone = name === undefined || alarm.name === name;
    const kept = alarms.filter((alarm) => !alarm.gone);
    this.count -= alarms.length - kept.length;
    this.byProcess.set(process, kept.length === 0 ? undefined : kept);
  }
}
