import type { Claim, Declared, Message, Params, ReceiveOptions, Self, Wait } from "../model/index.js";
import { copyValue, draw, entryOf, Side, showList, showValue } from "../model/index.js";
import type { Blocking } from "./blocking.js";
import type { Processes } from "./processes.js";
import { createSenders } from "./send.js";
import { Status } from "./table.js";

/** The `self` that handlers get. One object stands for whichever process its host is running. */
export class RunningProcess implements Self<Message, unknown, unknown, Declared> {
  readonly #host: Processes;
  readonly #broadcast: Self<Message>["broadcast"];
  readonly #blocking: Blocking | undefined;
  /** By process, the port to each neighbour's id. */
  readonly #portsById = new Map<number, Map<number, number>>();
  /** The latest step with a claim, and how many claims its process had made before it. */
  #claimingStep = -1;
  #claimsBefore = 0;
  // The busiest members are plain fields. Where they are not to be known, reading them throws.
  declare id: number;
  declare readonly next: number;
  declare readonly previous: number;
  declare readonly send: (port: number, message: Message) => void;

  constructor(host: Processes, blocking: Blocking | undefined) {
    this.#host = host;
    this.#blocking = blocking;
    const { send, broadcast } = createSenders(host);
    this.#broadcast = broadcast;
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

  get input(): unknown {
    if (!this.#host.algorithm.inputs) throw new Error("to read self.input, declare inputs, such as [0, 1]");
    return this.#host.terms.inputOf(this.#host.process);
  }

  get role(): string {
    const role = this.#host.terms.roleOf(this.#host.process);
    if (role === undefined) throw new Error("to read self.role, declare roles, such as { client: 2, server: 1 }");
    return role;
  }

  get params(): Params {
    if (!this.#host.algorithm.params) throw new Error("to read self.params, declare params, such as { f: 1 }");
    return this.#host.terms.params;
  }

  get port(): number {
    if (!this.#blocking)
      throw new Error("only *process has self.port: a receive handler gets the port as its third argument");
    return this.#blocking.port;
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
    this.#host.nowReads++;
    return this.#host.readTime();
  }

  get decision(): Readonly<unknown> | undefined {
    const { outputs, process, gate } = this.#host;
    return copyValue(outputs.decisionOf(process) ?? (gate?.isShut ? gate.decision : undefined)) as
      | Readonly<unknown>
      | undefined;
  }

  weight(port: number): number {
    this.#host.checkPort(port);
    return this.#host.network.weight(this.#host.process, port);
  }

  neighbourId(port: number): number {
    const { algorithm, network, process } = this.#host;
    if (!algorithm.knowsNeighbours) throw new Error("to read a neighbour's id, declare knowsNeighbours: true");
    if (!this.#host.isOwnPort(port)) this.#host.checkPort(port);
    return network.ids[network.otherEnd(process, port)];
  }

  portsOf(role: string): number[] {
    const { algorithm, network, process, terms } = this.#host;
    const roles = Object.keys(algorithm.roles ?? {});
    if (!roles.includes(role))
      throw new RangeError(
        `there is no role ${showValue(role)}: ${roles.length > 0 ? `there are ${showList(roles)}` : "declare roles"}`,
      );
    const ports: number[] = [];
    for (let port = 0; port < network.degree(process); port++)
      if (terms.roleOf(network.neighbour(process, port)) === role) ports.push(port);
    return ports;
  }

  sendTo(id: number, message: Message): void {
    const { algorithm, network, process, selfSenders } = this.#host;
    if (id !== this.id && !algorithm.knowsNeighbours)
      throw new Error("to send to a neighbour's id, declare knowsNeighbours: true");
    if (id === this.id) selfSenders.set(process, true);
    this.send(id === this.id ? network.degree(process) : this.#portTo(id), message);
  }

  #portTo(id: number): number {
    const { network, process } = this.#host;
    const degree = network.degree(process);
    const idAt = (port: number): number => network.ids[network.neighbour(process, port)];
    if (degree <= SCANNED_PORTS) for (let port = 0; port < degree; port++) if (idAt(port) === id) return port;
    const make = (): Map<number, number> => new Map(Array.from({ length: degree }, (_, port) => [idAt(port), port]));
    const port = entryOf(this.#portsById, process, make).get(id);
    if (port === undefined) throw new RangeError(`there is no neighbour with the id ${showValue(id)}`);
    return port;
  }

  choose<Value>(values: readonly Value[]): Value {
    if (!Array.isArray(values) || values.length === 0)
      throw new TypeError(`choose needs a list of at least one value, not ${showValue(values)}`);
    return values[this.#host.choose(values.length, (position) => values[position])];
  }

  receive(type?: string | readonly string[] | ReceiveOptions, options?: ReceiveOptions): Iterable<unknown> {
    if (!this.#blocking) throw new Error("only *process can wait with self.receive");
    return this.#blocking.ask(type, options);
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
    const { gate } = this.#host;
    if (gate?.isShut) {
      gate.decision ??= copyValue(decision);
      return;
    }
    this.#host.outputs.decide(this.#host.process, decision);
    this.#host.observer?.effect({ kind: "decide", decision });
  }

  claim(claim: Claim): void {
    if (this.#host.gate?.isShut) return;
    const { algorithm, network, outputs, process, steps, restartedIn } = this.#host;
    const earlier = outputs.claimsOf(process);
    if (steps !== this.#claimingStep) [this.#claimingStep, this.#claimsBefore] = [steps, earlier.length];
    const misuse = algorithm.problem.misuseIn?.(Object(claim), {
      id: network.ids[process],
      isRestart: steps === restartedIn,
      earlier,
      ofThisStep: this.#claimsBefore,
    });
    if (misuse) throw new TypeError(misuse);
    outputs.claim(process, claim);
    this.#host.observer?.effect({ kind: "claim", claim });
  }

  halt(): void {
    this.#host.stop(Status.halted);
    if (!this.#host.gate?.isShut) this.#host.observer?.effect({ kind: "halt" });
  }

  postpone(): void {
    this.#host.postponing = true;
  }

  setAlarm(name: string, after: Wait): void {
    if (!this.#host.algorithm.alarm) throw new Error("an algorithm that sets alarms needs an alarm handler");
    this.#host.setAlarm(name, after);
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

const SCANNED_PORTS = 16;

const field = (value: unknown): PropertyDescriptor => ({ value, enumerable: true, configurable: true });

function forbidden(why: string): PropertyDescriptor {
  const get = (): never => {
    throw new Error(why);
  };
  return { get, set() {}, configurable: true };
}

const NO_ID = forbidden("an anonymous algorithm cannot read an id");
const NO_RING = forbidden(
  "self.next and self.previous exist only on a ring, and this network is a graph: use the ports 0 to self.degree - 1",
);

/** A field that `self` lacks would pass from one process to the next. */
function refuseField(_target: object, name: string | symbol): never {
  throw new TypeError(
    `self.${String(name)} cannot be set, since processes share the self object: use self.state.${String(name)}`,
  );
}
Object.setPrototypeOf(RunningProcess.prototype, new Proxy({}, { set: refuseField }));
for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(RunningProcess.prototype)))
  if (value) Object.defineProperty(RunningProcess.prototype, name, { writable: false });
