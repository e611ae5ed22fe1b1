import type { View } from "../../judge/moments.js";
import type { Circumstances } from "../../judge/verdict.js";
import { type Alarm, deadlineAfter, Host, mustPrecede, Status, snapshotOf } from "../../kernel/index.js";
import {
  type Algorithm,
  type Claim,
  type Cut,
  entryOf,
  type Message,
  type Setup,
  Side,
  type Step,
  withoutNotes,
} from "../../model/index.js";
import { Word } from "../../wire/queue.js";
import { demandDeterminism } from "../trial.js";
import { checkMemory } from "../under-way.js";
import { Interner } from "./interner.js";
import { keyOf } from "./key.js";

/** A message on its way to a port, with the time by which it has to arrive, or the round in which it does. */
export interface Incoming {
  readonly id: number;
  readonly process: number;
  readonly port: number;
  readonly message: Message;
  readonly deadline: number;
  /** One of 30 bits, by which a search tells it from most other messages for its process. */
  readonly bit: number;
}

/** What makes a process take a step. The step names its alarm, since their order need not be kept. */
interface Input {
  readonly step: Step;
  readonly message: Message | undefined;
  readonly alarm: string | undefined;
  readonly now: number;
}

/** An alarm or an enabled action. With no clock, it is `due` at 0, or never while another has to ring first. */
export type Timer = Pick<Alarm, "name" | "due">;

/** One state of one process. */
export interface Local extends View {
  readonly id: number;
  readonly process: number;
  readonly alarms: readonly Timer[];
  readonly enabled: readonly Timer[];
  /** How it was first reached. */
  readonly from: { readonly local: Local; readonly input: Input } | undefined;
  readonly transitions: Map<number | string, readonly Transition[]>;
}

/** One way in which a step can go. */
export interface Transition extends Pick<Step, "choices" | "cut"> {
  readonly next: Local;
  readonly taken: Incoming | undefined;
  readonly sends: readonly Incoming[];
  readonly claims: readonly Claim[];
  /** Where the step itself fails: its handler throws, or changes a decision. */
  readonly fault: Pick<Circumstances, "failure" | "retraction"> | undefined;
}

/** Is thrown where one step can go so many ways that no search could end. */
export class TooManyWays extends Error {}

const KINDS = ["start", "crash", "restart", "alarm", "deliver", "action"];
const MOST_WAYS = 20_000;

/**
 * The states of single processes, and the steps between them, each of which is taken once whatever the others do.
 * A process is brought back by running its inputs again, never by cloning, so it behaves just as in a run.
 */
export class Locals {
  readonly all = new Interner<Local>();
  readonly incoming = new Interner<Incoming>();
  readonly initial: readonly Local[];
  /** What the steps so far have done. */
  readonly seen = { draws: false, now: false, alarms: false, backwardSends: false };
  /** How many steps have been taken again. */
  repeated = 0;
  /** Every step is taken on both: remembering one that can go two ways would prove what is false. */
  private readonly hosts: readonly [Host, Host];
  /** By process, where the hosts are. */
  private readonly present: Local[];
  private readonly messageCounts: Int32Array;

  /** Without a clock, which is `timed`, alarms may be late. With `cuts`, a crash may come in the middle of a step. */
  constructor(
    private readonly algorithm: Algorithm,
    private readonly setup: Setup,
    private readonly timed: boolean,
    cuts: boolean,
  ) {
    this.hosts = [Host.alone(algorithm, setup, cuts), Host.alone(algorithm, setup, cuts)];
    for (const { choices } of this.hosts) choices.firstByDefault = true;
    this.initial = Array.from(setup.network.ids, (_, process) => this.localOf(process, undefined));
    this.present = [...this.initial];
    this.messageCounts = new Int32Array(setup.network.n);
  }

  /** For each answer to its calls of `self.choose`, and each place at which a crash can cut it. */
  ways(local: Local, step: Step, incoming: Incoming | undefined, now: number): readonly Transition[] {
    const code = 8 * (incoming?.id ?? step.rank) + KINDS.indexOf(step.kind);
    return entryOf(local.transitions, now === 0 ? code : `${code} ${now}`, () => {
      const alarm = step.kind === "alarm" ? local.alarms[step.rank].name : undefined;
      const take = (how: Pick<Step, "choices" | "cut">): Transition =>
        this.take(local, { step: { ...step, ...how }, message: incoming?.message, alarm, now }, incoming);
      const ways: Transition[] = [];
      for (let choices: number[] | undefined = []; choices;) {
        const way = take({ choices });
        const [{ choices: asked, gate }] = this.hosts;
        const { counts } = asked;
        ways.push(way);
        for (const cut of cutsAmong(way.fault ? [] : (gate?.sends ?? []))) {
          if (ways.push(take({ choices, cut })) > MOST_WAYS) throw new TooManyWays();
        }
        if (ways.length > MOST_WAYS) throw new TooManyWays();
        choices = nextChoices(choices, counts);
      }
      return ways;
    });
  }

  private take(local: Local, input: Input, taken: Incoming | undefined): Transition {
    const { hosts, seen } = this;
    const { process } = local;
    checkMemory();
    if (this.present[process] !== local) this.bringBack(local);
    const [sends, twinSends] = hosts.map((host) => this.perform(host, input));
    const [{ failure, outputs, nowReads, draws, choices: asked }, twin] = hosts;
    const sentAlike = sends.length === twinSends.length && sends.every((sent, at) => sent === twinSends[at]);
    demandDeterminism(
      this.algorithm,
      sentAlike && !failure === !twin.failure && `${asked.counts}` === `${twin.choices.counts}`,
    );
    const next = this.localOf(process, { local, input });
    this.present[process] = next;
    this.all.bytes += 300 + 50 * sends.length;
    seen.now ||= nowReads > 0;
    seen.alarms ||= next.alarms.length > 0;
    seen.draws ||= draws.get(process) !== undefined;
    seen.backwardSends ||= sends.some(({ port }) => port === Side.next);
    const { retraction } = outputs;
    const claims = withoutNotes(outputs.claimsOf(process).slice(local.snapshot.claimCount));
    const choices = asked.counts.length > 0 ? asked.counts.map((_, at) => input.step.choices?.[at] ?? 0) : undefined;
    return {
      next,
      taken,
      sends,
      claims,
      choices,
      cut: input.step.cut,
      fault: (failure ?? retraction) && { failure, retraction },
    };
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

  private perform(host: Host, { step, message, alarm, now }: Input, keepsSends = true): Incoming[] {
    const { inbox, codec } = host.router;
    host.failure = host.outputs.retraction = undefined;
    host.time = now;
    if (message) host.router.inject(step.process, step.port, message);
    host.prepare(step);
    host.perform(
      alarm === undefined
        ? step
        : { ...step, rank: host.alarms.of(step.process).findIndex(({ name }) => name === alarm) },
    );
    while (host.fresh.size > 0) host.fresh.take();
    const sends: Incoming[] = [];
    while (inbox.head < inbox.tail) {
      const { words, head } = inbox;
      const [process, port] = [words[head + Word.to], words[head + Word.port]];
      const sent = codec.read(inbox, words[head + Word.shape]);
      if (!keepsSends) continue;
      const deadline = this.setup.rounds ? now + 1 : deadlineAfter(this.algorithm, now);
      const make = (id: number): Incoming => ({
        id,
        process,
        port,
        message: sent,
        deadline,
        bit: 1 << (this.messageCounts[process]++ % 30),
      });
      sends.push(this.incoming.intern(`${process} ${port} ${deadline} ${keyOf(sent)}`, make));
    }
    return sends;
  }

  /** Where a state is not plain data, only its inputs tell it from another. */
  private localOf(process: number, from: Local["from"]): Local {
    const [host] = this.hosts;
    const [[state, rest], [twinState, twinRest]] = this.hosts.map((each) => this.heldBy(each, process));
    const [stateKey, restKey] = [keyOf(state, twinState), keyOf(rest)];
    demandDeterminism(this.algorithm, stateKey === keyOf(twinState, state) && restKey === keyOf(twinRest));
    return this.all.intern(stateKey && restKey && `${process} ${restKey} ${stateKey}`, (id) => {
      const alarms = this.alarmsOf(host, process).map(({ name, due }) => ({ name, due }));
      const enabled = host.enabled.of(process).map(({ name, due }) => ({ name, due }));
      return { id, process, snapshot: snapshotOf(host, process), alarms, enabled, from, transitions: new Map() };
    });
  }

  /** With the names of those that have to ring before each. */
  private alarmsOf(host: Host, process: number): (Timer & { readonly after?: readonly string[] })[] {
    const alarms = host.alarms.of(process);
    if (this.timed) return alarms.map(({ name, due }) => ({ name, due }));
    const late = alarms.map((alarm, rank) => {
      const after = alarms
        .filter((other, at) => at !== rank && mustPrecede(other, alarm, at < rank))
        .map(({ name }) => name);
      return {
        name: alarm.name,
        due: after.length > 0 || alarm.due === Infinity ? Infinity : 0,
        after: [...after.sort(), `${alarm.due === Infinity}`],
      };
    });
    return late.sort((one, other) => (one.name < other.name ? -1 : 1));
  }

  /** All that a process's next steps depend on: what its handlers can hold on to, and the rest. Counters are no part of it. */
  private heldBy(host: Host, process: number): [unknown, unknown] {
    const { status, states, draws, outputs, postponed, repair, progress, selfSenders, enabled, actedIn, computedIn } =
      host;
    const inRounds = this.setup.rounds;
    const actions = enabled.of(process).map(({ name, due }) => [name, due]);
    return [
      [
        states.get(process),
        progress.get(process),
        ...Array.from(postponed.of(process), ({ port, message }) => [port, message]),
      ],
      [
        JSON.stringify([
          status[process],
          draws.get(process),
          selfSenders.get(process),
          this.alarmsOf(host, process),
          inRounds ? actions : actions.sort(),
        ]),
        inRounds && (status[process] & Status.halted) === 0 && [actedIn.get(process), computedIn.get(process)],
        outputs.decisionOf(process),
        outputs.claimsOf(process),
        repair?.byProcess.get(process),
      ],
    ];
  }
}

/** Counts upwards, the last call fastest. Undefined after the last. */
function nextChoices(choices: readonly number[], counts: readonly number[]): number[] | undefined {
  const last = counts.findLastIndex((count, at) => (choices[at] ?? 0) + 1 < count);
  return last < 0 ? undefined : Array.from({ length: last + 1 }, (_, at) => (choices[at] ?? 0) + Number(at === last));
}

/** Each send or broadcast may go out on any subset of its ports, with nothing after it. */
function* cutsAmong(sends: readonly (readonly number[])[]): Generator<Cut> {
  for (const [send, ports] of sends.entries()) {
    for (let subset = 0; ports.length > 0 && subset < 2 ** ports.length; subset++)
      yield { send, ports: ports.filter((_, at) => Math.floor(subset / 2 ** at) % 2 === 1) };
  }
}
