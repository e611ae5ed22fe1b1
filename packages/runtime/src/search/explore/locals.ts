import type { View } from "../../judge/moments.js";
import type { Circumstances } from "../../judge/verdict.js";
import { deadlineAfter, Host, snapshotOf } from "../../kernel/index.js";
import { type Algorithm, type Message, type Setup, Side, type Step } from "../../model/index.js";
import { Word } from "../../wire/queue.js";
import { demandDeterminism } from "../trial.js";
import { checkMemory } from "../under-way.js";
import { Interner } from "./interner.js";
import { keyOf } from "./key.js";

/** A message on its way to a port, with the time by which it has to arrive. */
export interface Incoming {
  readonly id: number;
  readonly process: number;
  readonly port: number;
  readonly message: Message;
  readonly deadline: number;
}

/** What makes a process take a step. */
interface Input {
  readonly step: Step;
  readonly message: Message | undefined;
  readonly now: number;
}

/** One state of one process. */
export interface Local extends View {
  readonly id: number;
  readonly process: number;
  readonly alarms: readonly { readonly due: number }[];
  /** How it was first reached. */
  readonly from: { readonly local: Local; readonly input: Input } | undefined;
  readonly transitions: Map<number | string, Transition>;
}

export interface Transition {
  readonly next: Local;
  readonly sends: readonly Incoming[];
  /** Where the step itself fails: its handler throws, or changes a decision. */
  readonly fault: Pick<Circumstances, "failure" | "retraction"> | undefined;
}

const KINDS = ["start", "crash", "restart", "alarm", "deliver"];

/**
 * The states of single processes, and the steps between them, each of which is taken once whatever the others do.
 * A process is brought back by running its inputs again, never by cloning, so it behaves just as in a run.
 */
export class Locals {
  readonly all = new Interner<Local>();
  readonly incoming = new Interner<Incoming>();
  readonly initial: readonly Local[];
  /** What the steps so far have done. */
  readonly seen = { draws: false, time: false, backwardSends: false };
  /** How many steps have been taken again. */
  repeated = 0;
  /** Every step is taken on both: remembering one that can go two ways would prove what is false. */
  private readonly hosts: readonly [Host, Host];
  /** By process, where the hosts are. */
  private readonly present: Local[];

  constructor(
    private readonly algorithm: Algorithm,
    setup: Setup,
  ) {
    this.hosts = [Host.alone(algorithm, setup), Host.alone(algorithm, setup)];
    this.initial = Array.from(setup.network.ids, (_, process) => this.localOf(process, undefined));
    this.present = [...this.initial];
  }

  step(local: Local, step: Step, incoming: Incoming | undefined, now: number): Transition {
    const code = 8 * (incoming?.id ?? step.rank) + KINDS.indexOf(step.kind);
    const key = now === 0 ? code : `${code} ${now}`;
    const transition = local.transitions.get(key) ?? this.take(local, { step, message: incoming?.message, now });
    local.transitions.set(key, transition);
    return transition;
  }

  private take(local: Local, input: Input): Transition {
    const { hosts, seen } = this;
    const { process } = local;
    checkMemory();
    if (this.present[process] !== local) this.bringBack(local);
    const [sends, twinSends] = hosts.map((host) => this.perform(host, input));
    const [{ failure, outputs, timeReads, draws }, twin] = hosts;
    const sentAlike = sends.length === twinSends.length && sends.every((sent, at) => sent === twinSends[at]);
    demandDeterminism(this.algorithm, sentAlike && !failure === !twin.failure);
    const next = this.localOf(process, { local, input });
    this.present[process] = next;
    this.all.bytes += 300 + 50 * sends.length;
    seen.time ||= timeReads > 0;
    seen.draws ||= draws.get(process) !== undefined;
    seen.backwardSends ||= sends.some(({ port }) => port === Side.next);
    const { retraction } = outputs;
    return { next, sends, fault: (failure ?? retraction) && { failure, retraction } };
  }

  private bringBack(local: Local): void {
    const inputs: Input[] = [];
    for (let { from } = local; from; from = from.local.from) inputs.push(from.input);
    this.repeated += inputs.reverse().length;
    for (const host of this.hosts) {
      host.reset(local.process);
      for (const input of inputs) this.perform(host, input, false);
    }
  }

  private perform(host: Host, { step, message, now }: Input, keepsSends = true): Incoming[] {
    const { inbox, codec } = host.router;
    host.failure = host.outputs.retraction = undefined;
    host.time = now;
    if (message) host.router.inject(step.process, step.port, message);
    host.perform(step);
    const sends: Incoming[] = [];
    while (inbox.head < inbox.tail) {
      const { words, head } = inbox;
      const [process, port] = [words[head + Word.to], words[head + Word.port]];
      const sent = codec.read(inbox, words[head + Word.shape]);
      if (!keepsSends) continue;
      const deadline = deadlineAfter(this.algorithm, now);
      const key = `${process} ${port} ${deadline} ${keyOf(sent)}`;
      sends.push(this.incoming.intern(key, (id) => ({ id, process, port, message: sent, deadline })));
    }
    return sends;
  }

  /** Where a state is not plain data, only its inputs tell it from another. */
  private localOf(process: number, from: Local["from"]): Local {
    const [host] = this.hosts;
    const [[state, rest], [twinState, twinRest]] = this.hosts.map((each) => heldBy(each, process));
    const [stateKey, restKey] = [keyOf(state, twinState), keyOf(rest)];
    demandDeterminism(this.algorithm, stateKey === keyOf(twinState, state) && restKey === keyOf(twinRest));
    return this.all.intern(stateKey && restKey && `${process} ${restKey} ${stateKey}`, (id) => {
      const alarms = host.alarms.of(process).map(({ due }) => ({ due }));
      return { id, process, snapshot: snapshotOf(host, process), alarms, from, transitions: new Map() };
    });
  }
}

/** All that a process's next steps depend on: what its handlers can hold on to, and the rest. Counters are no part of it. */
function heldBy(host: Host, process: number): [unknown, unknown] {
  const { status, states, draws, alarms, outputs, postponed, repair } = host;
  return [
    [states.get(process), ...Array.from(postponed.of(process), ({ port, message }) => [port, message])],
    [
      `${status[process]} ${draws.get(process)}`,
      alarms.of(process).flatMap(({ name, due }) => [name, due]),
      outputs.decisionOf(process),
      outputs.claimsOf(process),
      repair?.byProcess.get(process),
    ],
  ];
}
