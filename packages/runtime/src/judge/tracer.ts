import { copyState, type Host, type Observer, type Snapshot, type StateCopy, snapshotOf } from "../kernel/index.js";
import { copied, copyValue, hasMessage, type Message, type StepKind, sameValue } from "../model/index.js";

/** The numbers that are kept of a step. A step with no message has the port -1, and one with no time -1. */
export enum Traced {
  time,
  port,
  sequence,
  /** 1 where the step makes a second copy of its message. */
  duplicates,
  numbers,
}

/** What one process went through, as far as its share of the work allowed. */
export interface ProcessTrace {
  readonly process: number;
  readonly steps: number[];
  /** By step, where the step changed anything. */
  readonly snapshots: (Snapshot | undefined)[];
  /** By port, the step that sent each message. */
  readonly sends: number[][];
  /** By port, the messages of the steps that have states. */
  readonly messages: Message[][];
  /** So many of the steps have a state in their snapshots. */
  withStates: number;
  /** Whether it took steps that are not here. */
  truncated: boolean;
}

export interface Tracing {
  /** For the whole network. Each process's share goes by its degree, so that it does not depend on where it runs. */
  readonly steps: number;
  /** Whether any property might read a state. */
  readonly states: boolean;
  /** Whether every step has a time, and not just those that read it; and whether a recording is to keep those. */
  readonly timed: boolean;
  readonly stamps: boolean;
}

export interface BlockTrace {
  readonly processes: readonly ProcessTrace[];
  /** Whether the block ran on untraced, so that any of its processes may be truncated. */
  readonly stopped: boolean;
}

/** States may take so many values a step to copy, on average over a process's share. */
const VALUES_PER_STEP = 10;
const VALUES_OF_A_FLAT_MESSAGE = 4;

interface OpenTrace {
  readonly trace: ProcessTrace;
  readonly arrivals: number[];
  readonly share: number;
  valuesLeft: number;
  last: Snapshot | undefined;
}

/** Keeps what properties could read after each step of a run, with the causes of the step. */
export class Tracer implements Observer {
  private readonly byProcess = new Map<number, OpenTrace>();
  private current: OpenTrace | undefined = undefined;
  private port = -1;
  private sequence = 0;
  private duplicates = false;
  /** An alarm never rings early, so its step has a time even where no other does, as in a `*process` with timeouts. */
  private isAlarm = false;
  private timeReads = 0;
  /** By the step in open. */
  private valuesSent = 0;
  private stopped = false;

  constructor(
    private readonly host: Host,
    private readonly tracing: Tracing,
  ) {}

  /** True, once, when the run is so long that watching it further would only slow it down. */
  stopsHere(): boolean {
    if (this.stopped || this.tracing.stamps || this.host.steps <= 2 * this.tracing.steps) return false;
    this.stopped = true;
    return true;
  }

  report(): BlockTrace {
    return { processes: Array.from(this.byProcess.values(), ({ trace }) => trace), stopped: this.stopped };
  }

  begin(kind: StepKind, process: number, port: number): void {
    const open = this.byProcess.get(process) ?? this.openTrace(process);
    open.trace.truncated = open.trace.snapshots.length >= open.share;
    this.current = open.trace.truncated ? undefined : open;
    this.port = hasMessage(kind) ? port : -1;
    this.duplicates = kind === "duplicate";
    this.isAlarm = kind === "alarm";
    this.timeReads = this.host.timeReads;
    if (this.tracing.stamps) this.host.stampTime();
  }

  subject(_message: Message, _shape: number, sequence: number): void {
    // The direct loop numbers no message, but it keeps their order.
    this.sequence = sequence < 0 && this.current ? this.current.arrivals[this.port]++ : sequence;
  }

  sent(port: number, message: Message): void {
    const { current } = this;
    if (!current) return;
    current.trace.sends[port].push(current.trace.snapshots.length);
    if (!this.tracing.states || current.valuesLeft <= 0) return;
    const before = copied.values;
    current.trace.messages[port].push(copyValue({ ...message }));
    this.valuesSent += copied.values - before - VALUES_OF_A_FLAT_MESSAGE;
  }

  effect(): void {}

  end(): void {
    const { host, current } = this;
    if (!current) return;
    const { trace, last } = current;
    const isTimed = this.tracing.timed || this.isAlarm || host.timeReads > this.timeReads;
    const time = isTimed ? (host.time ?? host.clock.time()) : -1;
    trace.steps.push(time, this.port, this.sequence, Number(this.duplicates));
    const snapshot = snapshotOf(host, trace.process, this.stateOf(current));
    const changed =
      last?.status !== snapshot.status ||
      last.decision !== snapshot.decision ||
      last.claimCount !== snapshot.claimCount ||
      last.unreadable !== snapshot.unreadable ||
      !sameValue(last.postponed, snapshot.postponed) ||
      !sameValue(last.state, snapshot.state, true);
    trace.snapshots.push(changed ? snapshot : undefined);
    current.last = snapshot;
  }

  private stateOf(open: OpenTrace): StateCopy {
    if (!this.tracing.states || open.valuesLeft <= 0) return {};
    const before = copied.values;
    const copy = copyState(this.host, open.trace.process);
    open.valuesLeft -= copied.values - before + this.valuesSent;
    this.valuesSent = 0;
    open.trace.withStates++;
    return copy;
  }

  private openTrace(process: number): OpenTrace {
    const { network } = this.host;
    const degree = network.degree(process);
    const share = Math.ceil((this.tracing.steps * (1 + degree)) / (network.n + 2 * network.edges));
    const byPort = <Item>(): Item[][] => Array.from({ length: degree + 1 }, () => []);
    const trace = {
      process,
      steps: [],
      snapshots: [],
      sends: byPort<number>(),
      messages: byPort<Message>(),
      withStates: 0,
      truncated: false,
    };
    const arrivals = new Array(degree + 1).fill(0);
    const open = { trace, arrivals, share, valuesLeft: VALUES_PER_STEP * share, last: undefined };
    this.byProcess.set(process, open);
    return open;
  }
}
