import { type Claim, copyValue, draw, type Message, type Self, Side, toMicrosecond } from "../model/index.js";
import type { Processes } from "./processes.js";
import { createBroadcast, createSend } from "./send.js";
import { Status } from "./table.js";

/** The `self` that handlers get. One object stands for whichever process its host is running. */
export class RunningProcess implements Self<Message, unknown, unknown> {
  readonly #host: Processes;
  readonly #broadcast: Self<Message>["broadcast"];
  // The busiest members are plain fields. Where they are not to be known, reading them throws.
  declare id: number;
  declare readonly next: number;
  declare readonly previous: number;
  declare readonly send: (port: number, message: Message) => void;

  constructor(host: Processes) {
    this.#host = host;
    const send = createSend(host);
    this.#broadcast = createBroadcast(host, send);
    const onRing = host.network.kind === "ring";
    Object.defineProperties(this, {
      id: host.algorithm.anonymous ? NO_ID : { ...field(0), writable: true },
      next: onRing ? field(Side.next) : NO_RING,
      previous: onRing ? field(Side.previous) : NO_RING,
      // Not writable, since a compiled handler sends without it.
      send: field(send),
    });
  }

  get n(): number {
    if (this.#host.algorithm.uniform !== false)
      throw new Error("a uniform algorithm cannot read n: declare uniform: false");
    return this.#host.network.n;
  }

  get initiator(): boolean {
    return (this.#host.status[this.#host.process] & Status.notInitiator) === 0;
  }

  get degree(): number {
    return this.#host.network.degree(this.#host.process);
  }

  get state(): unknown {
    return this.#host.states.get(this.#host.process);
  }

  set state(state: unknown) {
    this.#host.states.set(this.#host.process, state);
  }

  get now(): number {
    return this.#host.readTime();
  }

  get decision(): Readonly<unknown> | undefined {
    return copyValue(this.#host.outputs.decisionOf(this.#host.process)) as Readonly<unknown> | undefined;
  }

  weight(port: number): number {
    this.#host.checkPort(port);
    return this.#host.network.weight(this.#host.process, port);
  }

  neighbourId(port: number): number {
    const { algorithm, network, process } = this.#host;
    if (!algorithm.knowsNeighbours) throw new Error("to read a neighbour's id, declare knowsNeighbours: true");
    this.#host.checkPort(port);
    return network.ids[network.neighbour(process, port)];
  }

  random(): number {
    const { draws, drawKey, process } = this.#host;
    const count = draws.get(process) ?? 0;
    draws.set(process, count + 1);
    return draw(drawKey, process, count);
  }

  broadcast(message: Message, exceptPort?: number): void {
    this.#broadcast(message, exceptPort);
  }

  decide(decision: unknown): void {
    this.#host.outputs.decide(this.#host.process, decision);
    this.#host.observer?.effect({ kind: "decide", decision });
  }

  claim(claim: Claim): void {
    this.#host.outputs.claim(this.#host.process, claim);
    this.#host.observer?.effect({ kind: "claim", claim });
  }

  halt(): void {
    this.#host.stop(Status.halted);
    this.#host.observer?.effect({ kind: "halt" });
  }

  postpone(): void {
    this.#host.postponing = true;
  }

  setAlarm(name: string, after: number): void {
    if (!this.#host.algorithm.alarm) throw new Error("an algorithm that sets alarms needs an alarm handler");
    if (typeof name !== "string" || typeof after !== "number" || !(after >= 0))
      throw new RangeError(`setAlarm needs a name and a time from 0, not ${name} and ${after}`);
    const host = this.#host;
    const due = host.rounds ? host.readTime() + Math.ceil(after) : toMicrosecond(host.readTime() + after);
    if ((host.status[host.process] & Status.halted) === 0) host.alarms.set(host.process, name, due);
    host.observer?.effect({ kind: "setAlarm", name, after });
  }

  cancelAlarm(name: string): void {
    this.#host.alarms.cancel(this.#host.process, String(name));
    this.#host.observer?.effect({ kind: "cancelAlarm", name });
  }

  enterPhase(phase: number): void {
    this.#host.observer?.effect({ kind: "phase", phase });
  }

  log(text: string, fields?: Record<string, unknown>): void {
    const host = this.#host;
    host.logs?.push({ process: host.network.ids[host.process], text: String(text), fields: copyValue(fields) });
  }
}

const field = (value: unknown): PropertyDescriptor => ({ value, enumerable: true, configurable: true });

function forbidden(why: string): PropertyDescriptor {
  const get = (): never => {
    throw new Error(why);
  };
  return { get, set() {}, configurable: true };
}

const NO_ID = forbidden("an anonymous algorithm cannot read an id");
const NO_RING = forbidden("next and previous are ports of a ring, and this network is a graph");

/** A field that `self` lacks would pass from one process to the next. */
function refuseField(_target: object, name: string | symbol): never {
  throw new TypeError(`self cannot keep ${String(name)}, since processes share it: use self.state.${String(name)}`);
}
Object.setPrototypeOf(RunningProcess.prototype, new Proxy({}, { set: refuseField }));
for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(RunningProcess.prototype)))
  if (value) Object.defineProperty(RunningProcess.prototype, name, { writable: false });
