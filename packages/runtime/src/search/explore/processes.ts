import { TableOutcome } from "../../judge/outcome.js";
import { type Judgement, rule } from "../../judge/verdict.js";
import { Host } from "../../kernel/host.js";
import { copyState } from "../../kernel/inspect.js";
import { repaired } from "../../kernel/repair.js";
import { restore, type Snapshot, snapshotOf } from "../../kernel/snapshot.js";
import { createTable, type ProcessTable, Status } from "../../kernel/table.js";
import type { Algorithm, Message } from "../../model/algorithm.js";
import { InputError, messageOf } from "../../model/errors.js";
import type { Ending } from "../../model/result.js";
import { Side } from "../../model/ring.js";
import type { Setup } from "../../model/setup.js";
import { copyValue } from "../../model/value.js";
import { codecFor } from "../../wire/codec.js";
import { place } from "../../wire/placement.js";
import { Word } from "../../wire/queue.js";
import { Router } from "../../wire/router.js";
import { Packing } from "../../wire/shape.js";
import { demandDeterminism } from "../trial.js";
import { Interner, keyOf } from "./interner.js";

export interface Letter {
  readonly id: number;
  readonly message: Message;
}

/** One state of one process. */
export interface Local {
  readonly id: number;
  readonly process: number;
  readonly snapshot: Snapshot;
  readonly mustStart: boolean;
  /** Halted or crashed. */
  readonly stopped: boolean;
  /** Equal where all that properties can read, but for the state, is. */
  readonly outputs: number;
  readonly transitions: Map<number | string, Transition>;
}

export interface Transition {
  readonly next: Local;
  readonly sends: readonly { readonly link: number; readonly letter: Letter }[];
  /** The step itself fails: its handler throws, or changes a decision. */
  readonly fault: Pick<Host, "failure"> & Pick<Host["outputs"], "retraction">;
}

const ACTIONS = { start: 0, crash: 1, restart: 2, alarm: 3, deliver: 4 } as const;

export interface Action {
  readonly kind: keyof typeof ACTIONS;
  readonly port: number;
  readonly rank: number;
  readonly letter?: Letter;
}

class WatchedHost extends Host {
  timeReads = 0;

  override readTime(): number {
    this.timeReads++;
    return super.readTime();
  }
}

/** The states of single processes, and the steps between them. The host takes each step once, whatever the rest do. */
export class Processes {
  readonly locals = new Interner<Local>();
  readonly letters = new Interner<Letter>();
  readonly initial: readonly Local[];
  /** What the steps and judgements so far have done. */
  readonly seen = { draws: false, time: false, backwardSends: false, stateInMidRun: false };
  private readonly outputs = new Interner<number>();
  private readonly table: ProcessTable;
  private readonly host: WatchedHost;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly setup: Setup,
  ) {
    const hosted = repaired(algorithm, setup.repair);
    const post = new Router(codecFor(hosted), place(setup.network.n, 1), []);
    this.table = createTable(setup, false, (bytes) => new ArrayBuffer(bytes));
    this.host = new WatchedHost({ algorithm: hosted, setup, table: this.table, post, clock: () => 0 });
    this.initial = Array.from(setup.network.ids, (_, process) => this.localOf(process));
  }

  step(local: Local, action: Action, now: number): Transition {
    const { kind, port, rank, letter } = action;
    const argument = letter ? letter.id * this.setup.network.degree(local.process) + port : rank;
    const code = 8 * argument + ACTIONS[kind];
    const key = now === 0 ? code : `${code} ${now}`;
    let transition = local.transitions.get(key);
    if (!transition) {
      transition = this.perform(local, action, now);
      // Remembering a step that can go two ways would prove what is false.
      const again = this.perform(local, action, now);
      const sent = ({ sends }: Transition): string => sends.map(({ link, letter }) => `${link} ${letter.id}`).join();
      demandDeterminism(
        this.algorithm,
        again.next === transition.next &&
          !again.fault.failure === !transition.fault.failure &&
          sent(again) === sent(transition),
      );
      local.transitions.set(key, transition);
      this.locals.bytes += 300 + 50 * transition.sends.length;
    }
    return transition;
  }

  judge(locals: readonly Local[], ending: Ending, fault?: Transition["fault"]): Judgement {
    const { algorithm, setup, host, table } = this;
    host.outputs.decisions.length = 0;
    table.decisions.fill(0);
    for (const { process, snapshot } of locals) restore(host, table, process, snapshot);
    const state = (process: number): unknown => {
      if (ending === "cut") this.seen.stateInMidRun = true;
      return copyState(host, process);
    };
    const placement = place(locals.length, 1);
    const outcome = new TableOutcome(setup, algorithm.anonymous === true, table, placement, [host.outputs], state);
    return rule(algorithm, outcome, { ending, ...fault });
  }

  private perform({ process, snapshot }: Local, { kind, port, rank, letter }: Action, now: number): Transition {
    const { host, seen } = this;
    restore(host, this.table, process, snapshot);
    host.failure = host.outputs.retraction = undefined;
    host.time = now;
    // A crash or a restart notes its time, which by itself changes nothing.
    host.timeReads = kind === "crash" || kind === "restart" ? -1 : 0;
    if (kind === "deliver")
      host.delivery.deliver(process, port, copyValue(letter?.message as Message), Packing.whole, 0, 0, 0);
    else if (kind === "alarm") host.hear(host.alarms.of(process)[rank]);
    else host[kind](process);
    const next = this.localOf(process);
    seen.time ||= host.timeReads > 0;
    seen.draws ||= next.snapshot.draws > 0;
    return { next, sends: this.takeSends(), fault: { failure: host.failure, retraction: host.outputs.retraction } };
  }

  private takeSends(): Transition["sends"] {
    const { inbox, codec } = this.host.post;
    const sends: Transition["sends"][number][] = [];
    while (inbox.head < inbox.tail) {
      const { words, head } = inbox;
      const [to, port] = [words[head + Word.to], words[head + Word.port]];
      const message = codec.read(inbox, words[head + Word.shape]);
      const letter = this.letters.intern(keyOf(message), (id) => ({ id, message }));
      this.seen.backwardSends ||= port === Side.next;
      sends.push({ link: this.setup.network.link(to, port), letter });
    }
    return sends;
  }

  private localOf(process: number): Local {
    const snapshot = snapshotOf(this.host, process);
    const stop = snapshot.status & (Status.halted | Status.crashed);
    return this.locals.intern(this.keyOf(process, snapshot), (id) => ({
      id,
      process,
      snapshot,
      mustStart: this.host.mustStart(process),
      stopped: stop !== 0,
      outputs: this.outputs.intern(keyOf([stop, snapshot.decision, snapshot.claims]), (number) => number),
      transitions: new Map(),
    }));
  }

  private keyOf(process: number, snapshot: Snapshot): string {
    try {
      return `${process}${keyOf(snapshot)}`;
    } catch (error) {
      throw new InputError(
        `The state of process ${this.setup.network.name(process)} cannot be kept: ${messageOf(error)}.`,
      );
    }
  }
}
