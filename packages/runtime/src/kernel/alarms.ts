import type { RingBuffer } from "../model/index.js";
import { Paged } from "./paged.js";

/** An alarm that is set or, much alike to a chooser, an action that is enabled. */
export interface Alarm {
  readonly kind: "alarm" | "action";
  process: number;
  name: string;
  due: number;
  /** The host's count of steps when it was set, and the least and the most time that it asked for. */
  setIn: number;
  least: number;
  most: number;
  /** Fired, cancelled or replaced. Choosers skip it when they come to it. */
  gone: boolean;
}

/** The alarms that are set, by process, oldest first. */
export class Alarms {
  count = 0;
  fired = 0;
  /** One that no chooser holds any more. Using it for the next spares the collector a lasting object for each round. */
  spare: Alarm | undefined = undefined;
  /** Most processes have one alarm at a time, and are spared a map. */
  private readonly byProcess: Paged<Alarm | Map<string, Alarm>>;

  /** `fresh` gets those that the kernel has yet to pick up. */
  constructor(
    n: number,
    private readonly kind: Alarm["kind"],
    private readonly fresh: RingBuffer<Alarm>,
  ) {
    this.byProcess = new Paged(n);
  }

  of(process: number): readonly Alarm[] {
    const held = this.byProcess.get(process);
    return held instanceof Map ? [...held.values()] : held ? [held] : [];
  }

  set(process: number, name: string, due: number): Alarm {
    if (this.byProcess.get(process) !== undefined) this.cancel(process, name);
    const alarm: Alarm = this.spare ?? {
      kind: this.kind,
      process,
      name,
      due,
      setIn: 0,
      least: 0,
      most: 0,
      gone: false,
    };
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
    return alarm;
  }

  named(process: number, name: string): Alarm | undefined {
    const held = this.byProcess.get(process);
    return held instanceof Map ? held.get(name) : held?.name === name ? held : undefined;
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

/** However late alarms are, those that were set in one step ring in the order of their times. */
export function mustPrecede(one: Alarm, other: Alarm, isOlder: boolean): boolean {
  return one.setIn === other.setIn && (one.most < other.least || (one.most === other.least && isOlder));
}
