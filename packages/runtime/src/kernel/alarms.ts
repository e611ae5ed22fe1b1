import { RingBuffer } from "../model/index.js";
import { Paged } from "./paged.js";

export interface Alarm {
  readonly kind: "alarm";
  process: number;
  name: string;
  due: number;
  /** Fired, cancelled or replaced. Choosers skip it when they come to it. */
  gone: boolean;
}

/** The alarms that are set, by process, oldest first. */
export class Alarms {
  count = 0;
  fired = 0;
  /** Those that the kernel has yet to pick up. */
  readonly fresh = new RingBuffer<Alarm>();
  /** One that no chooser holds any more. Using it for the next spares the collector a lasting object for each round. */
  spare: Alarm | undefined = undefined;
  /** Most processes have one alarm at a time, and are spared a map. */
  private readonly byProcess: Paged<Alarm | Map<string, Alarm>>;

  constructor(n: number) {
    this.byProcess = new Paged(n);
  }

  of(process: number): readonly Alarm[] {
    const held = this.byProcess.get(process);
    return held instanceof Map ? [...held.values()] : held ? [held] : [];
  }

  set(process: number, name: string, due: number): void {
    if (this.byProcess.get(process) !== undefined) this.cancel(process, name);
    const alarm: Alarm = this.spare ?? { kind: "alarm", process, name, due, gone: false };
    this.spare = undefined;
    alarm.process = process;
    alarm.name = name;
    alarm.due = due;
    alarm.gone = false;
    const held = this.byProcess.get(process);
    if (held instanceof Map) held.set(name, alarm);
    else this.byProcess.set(process, held ? new Map().set(held.name, held).set(name, alarm) : alarm);
    this.fresh.push(alarm);
    this.count++;
  }

  cancel(process: number, name: string): void {
    const held = this.byProcess.get(process);
    const alarm = held instanceof Map ? held.get(name) : held;
    if (alarm?.name !== name) return;
    alarm.gone = true;
    this.count--;
    if (held instanceof Map) held.delete(name);
    else this.byProcess.set(process, undefined);
  }

  cancelAll(process: number): void {
    if (this.count > 0) for (const { name } of this.of(process)) this.cancel(process, name);
  }
}
