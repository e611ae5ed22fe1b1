import type { Message } from "../model/algorithm.js";
import { Side } from "../model/ring.js";
import type { Claim, Self } from "../model/self.js";
import { copyValue } from "../model/value.js";
import type { Host } from "./host.js";
import { createSend } from "./send.js";
import { Status } from "./table.js";

/** The `self` that handlers get. One object stands for whichever process its host is running. */
export class RunningProcess implements Self<Message, unknown, unknown> {
  readonly #host: Host;
  // The busiest members are plain fields. Where they are not to be known, `createSelf` makes reading them throw.
  id = 0;
  readonly next: number = Side.next;
  readonly previous: number = Side.previous;
  declare readonly send: (port: number, message: Message) => void;

  constructor(host: Host) {
    this.#host = host;
    // Not writable, since a compiled handler sends without it.
    Object.defineProperty(this, "send", { value: createSend(host), enumerable: true, configurable: true });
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
    return this.#host.draw();
  }

  broadcast(message: Message, exceptPort?: number): void {
    for (let port = 0, degree = this.degree; port < degree; port++) {
      if (port !== exceptPort) this.send(port, message);
    }
  }

  decide(decision: unknown): void {
    const host = this.#host;
    host.outputs.decide(host.process, decision);
    host.observer?.effect({ kind: "decide", decision });
  }

  claim(claim: Claim): void {
    const host = this.#host;
    host.outputs.claim(host.process, claim);
    host.observer?.effect({ kind: "claim", claim });
  }

  halt(): void {
    this.#host.halt();
  }

  postpone(): void {
    this.#host.postponing = true;
  }

  setAlarm(name: string, after: number): void {
    if (!this.#host.algorithm.alarm) throw new Error("an algorithm that sets alarms needs an alarm handler");
    if (typeof name !== "string" || typeof after !== "number" || !(after >= 0)) {
      throw new RangeError(`setAlarm needs a name and a time from 0, not ${name} and ${after}`);
    }
    this.#host.setAlarm(name, after);
  }

  cancelAlarm(name: string): void {
    const host = this.#host;
    host.alarms.cancel(host.process, String(name));
    host.observer?.effect({ kind: "cancelAlarm", name });
  }

  enterPhase(phase: number): void {
    this.#host.observer?.effect({ kind: "phase", phase });
  }

  log(text: string, fields?: Record<string, unknown>): void {
    const host = this.#host;
    host.logs?.push({ process: host.network.ids[host.process], text: String(text), fields: copyValue(fields) });
  }
}

function forbidden(why: string): PropertyDescriptor {
  return {
    enumerable: false,
    get() {
      throw new Error(why);
    },
    set() {},
  };
}

const NO_ID = forbidden("an anonymous algorithm cannot read an id");
const NO_RING = forbidden("next and previous are ports of a ring, and this network is a graph");

export function createSelf(host: Host): RunningProcess {
  const self = new RunningProcess(host);
  if (host.algorithm.anonymous) Object.defineProperty(self, "id", NO_ID);
  if (host.network.kind !== "ring") Object.defineProperties(self, { next: NO_RING, previous: NO_RING });
  return self;
}
