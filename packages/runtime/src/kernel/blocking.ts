// Runs a `*process` as handlers. A message that it is not waiting for is postponed.
import { type Message, OWN_ALARMS, type ProcessView, type ReceiveOptions, showValue } from "../model/index.js";
import type { AnySelf, Handlers } from "./forms.js";
import type { Processes } from "./processes.js";
import { Status } from "./table.js";

type Types = string | readonly string[] | undefined;

/** How far one process has got. */
class Frame {
  /** What it waits for. A port of -1 is any. */
  types: Types = undefined;
  port = -1;
  lastPort = -1;

  constructor(readonly generator: Generator<unknown, unknown, Message | undefined>) {}
}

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
  /** The frame whose generator is running. */
  private running: Frame | undefined = undefined;
  /** Whether `self.receive` has been called, and its `yield*` has yet to begin. */
  private isAsked = false;
  private stack = "";
  private readonly lists: (readonly string[])[] = [];

  constructor(private readonly host: Processes) {}

  start(self: AnySelf): void {
    const frame = new Frame(this.host.algorithm.process?.(self as never) as Frame["generator"]);
    this.host.progress.set(this.host.process, frame);
    this.resume(self, frame, undefined);
  }

  /** Undefined if the process has returned without waiting. */
  private begin(self: AnySelf): Frame | undefined {
    this.start(self);
    return this.host.progress.get(this.host.process) as Frame | undefined;
  }

  receive(self: AnySelf, message: Message, port: number): void {
    const { host } = this;
    const frame = (host.progress.get(host.process) as Frame | undefined) ?? this.begin(self);
    if (frame === undefined) return;
    const { types } = frame;
    const fits =
      typeof types === "object" ? types.includes(message.type) : types === undefined || types === message.type;
    if (!fits || (frame.port >= 0 && frame.port !== port)) {
      host.postponing = true;
      return;
    }
    if (host.alarms.count > 0 && host.alarms.named(host.process, OWN_ALARMS.timeout))
      self.cancelAlarm(OWN_ALARMS.timeout);
    frame.lastPort = port;
    this.resume(self, frame, message);
  }

  alarm(self: AnySelf, name: string): unknown {
    if (name !== OWN_ALARMS.timeout) return this.host.algorithm.alarm?.(self, name);
    return this.resume(self, this.host.progress.get(this.host.process) as Frame, undefined);
  }

  /** The process begins again at once, as it is awake. */
  restart(self: AnySelf): unknown {
    const returned = this.host.algorithm.restart?.(self);
    this.start(self);
    return returned;
  }

  /** For `self.receive`. */
  ask(first: Types | ReceiveOptions, second: ReceiveOptions | undefined): this {
    const { running: frame } = this;
    if (frame === undefined) throw new Error("only *process can wait with self.receive");
    if (this.isAsked) throw new Error(`an earlier self.receive did not wait: ${ADVICE}`);
    this.isAsked = true;
    frame.port = -1;
    if (second === undefined && (first === undefined || typeof first === "string")) frame.types = first;
    else if (second === undefined && isTypes(first)) frame.types = this.kept(first);
    else this.askWith(frame, first, second);
    return this;
  }

  /** For `self.port`. */
  get port(): number {
    const frame = this.host.progress.get(this.host.process) as Frame | undefined;
    const port = (this.running ?? frame)?.lastPort ?? -1;
    if (port < 0) throw new Error("self.port is the port of the last message received, and there has been none");
    return port;
  }

  /** What the process waits for, and where. Throwing into a `yield*` calls `throw` below, and none of the user's code. */
  blocked(process: number): ProcessView["blocked"] {
    const frame = this.host.progress.get(process) as Frame | undefined;
    if (!frame || this.host.status[process] & Status.failed) return undefined;
    frame.generator.throw(undefined);
    const { network } = this.host;
    const from = frame.port < 0 ? "" : ` from ${network.name(network.otherEnd(process, frame.port))}`;
    return { waitsFor: [frame.types ?? "any message"].flat().join(" or ") + from, stack: this.stack };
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
    this.stack = new Error().stack ?? "";
    return WAITING;
  }

  private askWith(frame: Frame, first: Types | ReceiveOptions, second: ReceiveOptions | undefined): void {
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
    frame.types = this.kept(types);
    if (port !== undefined && port !== this.host.network.degree(this.host.process)) this.host.checkPort(port);
    frame.port = port ?? -1;
    if (timeout !== undefined) this.host.setAlarm(OWN_ALARMS.timeout, timeout);
  }

  /** One copy of each list serves all processes. A million young lists, each kept by an old frame, would keep the collector busy. */
  private kept(types: Types): Types {
    if (typeof types !== "object") return types;
    for (const list of this.lists) {
      let same = 0;
      while (same < list.length && list[same] === types[same]) same++;
      if (same === list.length && same === types.length) return list;
    }
    const copy = [...types];
    if (this.lists.length < MOST_LISTS) this.lists.push(copy);
    return copy;
  }

  private resume(self: AnySelf, frame: Frame, message: Message | undefined): void {
    this.running = frame;
    this.isAsked = false;
    const result = frame.generator.next(message);
    this.running = undefined;
    if (this.isAsked || (result !== WAITING && !result.done))
      throw new Error(`*process did not wait as it must: ${ADVICE}`);
    if (this.host.postponing)
      throw new Error("*process needs no self.postpone: what it is not waiting for waits by itself");
    if (result.done && (this.host.status[this.host.process] & Status.halted) === 0) self.halt();
  }
}
