// Runs a `*process` as handlers. A message that it is not waiting for is postponed.

import {
  type Algorithm,
  type Message,
  OWN_ALARMS,
  type ProcessView,
  type ReceiveOptions,
  showValue,
} from "../model/index.js";
import { plainWaitsOf } from "../wire/plain-waits.js";
import type { AnySelf, Handlers } from "./forms.js";
import { Paged } from "./paged.js";
import type { WaitingList } from "./postponed.js";
import type { Processes } from "./processes.js";
import { Status } from "./table.js";

type Types = string | readonly string[] | undefined;

/** How far one process has got. */
type Coroutine = Generator<unknown, unknown, Message | undefined>;

function isTypes(types: unknown): types is Types {
  if (typeof types === "string") return true;
  if (!Array.isArray(types)) return false;
  for (const type of types) if (typeof type !== "string") return false;
  return types.length > 0;
}

const WAITING: IteratorYieldResult<unknown> = { done: false, value: undefined };
const MOST_LISTS = 16;
const ADVICE = "write yield* self.receive(...), with the star";

/** It is also the iterator that each `yield*` is given, so that a wait allocates nothing. */
export class Blocking implements Handlers {
  private isRunning = false;
  /** Whether `self.receive` has been called, and its `yield*` has yet to begin. */
  private isAsked = false;
  private readonly lists: (readonly string[])[] = [];
  /** By process: what it waits for, and the port of its last message. A port of -1 is any, or none. */
  private readonly types: Paged<Types>;
  private readonly ports: Int32Array;
  private readonly lastPorts: Int32Array;
  /** The algorithm's, or its copy with plain waits. */
  private readonly process: Algorithm["process"];
  /** By process, the number from 1 of the plain wait at which it stands; 0 at any other. By that number, an error made there. */
  private readonly waits: Uint8Array;
  private readonly places: Error[] = [];

  constructor(private readonly host: Processes) {
    const { n } = host.network;
    this.types = new Paged(n);
    this.ports = new Int32Array(n);
    this.lastPorts = new Int32Array(n);
    this.waits = new Uint8Array(n);
    const plain = plainWaitsOf(host.algorithm);
    const receives = Array.from({ length: plain?.count ?? 0 }, (_, index) => this.receiveAt(index + 1));
    this.process = plain?.create(...receives) ?? host.algorithm.process;
  }

  start(self: AnySelf): void {
    const { host } = this;
    const progress = this.process?.call(host.algorithm, self as never) as Coroutine;
    host.progress.set(host.process, progress);
    this.lastPorts[host.process] = -1;
    this.resume(self, progress, undefined);
  }

  /** Undefined if the process has returned without waiting. */
  private begin(self: AnySelf): Coroutine | undefined {
    this.start(self);
    return this.host.progress.get(this.host.process) as Coroutine | undefined;
  }

  receive(self: AnySelf, message: Message, port: number): void {
    const { host } = this;
    const { process } = host;
    const progress = (host.progress.get(process) as Coroutine | undefined) ?? this.begin(self);
    if (progress === undefined) return;
    const types = this.types.get(process);
    const awaited = this.ports[process];
    const fits =
      typeof types === "object" ? types.includes(message.type) : types === undefined || types === message.type;
    if (!fits || (awaited >= 0 && awaited !== port)) {
      host.postponing = true;
      return;
    }
    if (host.alarms.count > 0 && host.alarms.named(process, OWN_ALARMS.timeout)) self.cancelAlarm(OWN_ALARMS.timeout);
    this.lastPorts[process] = port;
    this.resume(self, progress, message);
  }

  alarm(self: AnySelf, name: string): unknown {
    if (name !== OWN_ALARMS.timeout) return this.host.algorithm.alarm?.(self, name);
    return this.resume(self, this.host.progress.get(this.host.process) as Coroutine, undefined);
  }

  /** The process begins again at once, as it is awake. */
  restart(self: AnySelf): unknown {
    const returned = this.host.algorithm.restart?.(self);
    this.start(self);
    return returned;
  }

  /** For `self.receive`. */
  ask(first: Types | ReceiveOptions, second: ReceiveOptions | undefined): this {
    if (!this.isRunning) throw new Error("only *process can wait with self.receive");
    if (this.isAsked) throw new Error(`an earlier self.receive did not wait: ${ADVICE}`);
    this.isAsked = true;
    const { process } = this.host;
    this.ports[process] = -1;
    this.waits[process] = 0;
    const types = Array.isArray(first) ? this.known(first) : typeof first === "string" ? first : undefined;
    if (second === undefined && (types !== undefined || first === undefined)) this.types.set(process, types);
    else this.askWith(process, first, second);
    return this;
  }

  /** False where the process waits for types that the list has none of. */
  mayTakeFrom(list: WaitingList): boolean {
    const types = this.types.get(this.host.process);
    if (types === undefined) return true;
    return typeof types === "string" ? list.mayHold(types) : types.some((type) => list.mayHold(type));
  }

  /** For `self.port`. */
  get port(): number {
    const { progress, process } = this.host;
    const port = this.isRunning || progress.get(process) ? this.lastPorts[process] : -1;
    if (port < 0) throw new Error("self.port is the port of the last message received, and there has been none");
    return port;
  }

  /** What the process waits for, and where. Throwing into a `yield*` calls `throw` below, and none of the user's code. */
  blocked(process: number): ProcessView["blocked"] {
    const progress = this.host.progress.get(process) as Coroutine | undefined;
    if (!progress || this.host.status[process] & Status.failed) return undefined;
    const wait = this.waits[process];
    if (wait === 0) progress.throw(undefined);
    const { network } = this.host;
    const port = this.ports[process];
    const from = port < 0 ? "" : ` from ${network.name(network.otherEnd(process, port))}`;
    return {
      waitsFor: [this.types.get(process) ?? "any message"].flat().join(" or ") + from,
      stack: this.places[wait].stack ?? "",
    };
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(message: Message | undefined): IteratorResult<unknown, Message | undefined> {
    if (!this.isAsked) return { done: true, value: message };
    this.isAsked = false;
    return WAITING;
  }

  throw(): IteratorResult<unknown> {
    this.places[0] = new Error();
    return WAITING;
  }

  private receiveAt(wait: number): (...args: Parameters<Blocking["ask"]>) => unknown {
    return (first, second) => {
      this.ask(first, second);
      this.isAsked = false;
      this.waits[this.host.process] = wait;
      this.places[wait] ??= new Error();
      return WAITING;
    };
  }

  private askWith(process: number, first: Types | ReceiveOptions, second: ReceiveOptions | undefined): void {
    const hasTypes = typeof first !== "object" || Array.isArray(first);
    const [types, options = {}] = (hasTypes ? [first, second] : [undefined, first]) as [Types, ReceiveOptions?];
    if (types !== undefined && !isTypes(types))
      throw new TypeError(`self.receive takes a type or a list of types, not ${showValue(types)}`);
    const stray =
      Object(options) === options
        ? Object.keys(options).find((key) => key !== "port" && key !== "timeout")
        : showValue(options);
    if (stray !== undefined) throw new TypeError(`the options of self.receive are { port, timeout }, not ${stray}`);
    const { port, timeout } = options;
    this.types.set(process, typeof types === "object" ? (this.known(types) ?? this.keep(types)) : types);
    if (port !== undefined && port !== this.host.network.degree(process)) this.host.checkPort(port);
    this.ports[process] = port ?? -1;
    if (timeout !== undefined) this.host.setAlarm(OWN_ALARMS.timeout, timeout);
  }

  /** One copy of each list serves all processes. A million young lists would keep the collector busy. */
  private known(types: readonly unknown[]): Types {
    const { lists } = this;
    for (let at = 0; at < lists.length; at++) {
      const list = lists[at];
      let same = 0;
      while (same < list.length && list[same] === types[same]) same++;
      if (same === list.length && same === types.length) return list;
    }
    return undefined;
  }

  private keep(types: readonly string[]): Types {
    const copy = [...types];
    if (this.lists.length < MOST_LISTS) this.lists.push(copy);
    return copy;
  }

  private resume(self: AnySelf, progress: Coroutine, message: Message | undefined): void {
    this.isRunning = true;
    this.isAsked = false;
    const result = progress.next(message);
    this.isRunning = false;
    if (this.isAsked || (result.value !== WAITING && result !== WAITING && !result.done))
      throw new Error(`*process used yield in the wrong way: ${ADVICE}`);
    if (this.host.postponing)
      throw new Error(
        "*process cannot use self.postpone: a message that it is not waiting for is kept for later anyway",
      );
    if (result.done && (this.host.status[this.host.process] & Status.halted) === 0) self.halt();
  }
}
