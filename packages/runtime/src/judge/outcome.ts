import {
  type Arriving,
  decisionIn,
  NO_CLAIMS,
  type OutputData,
  type ProcessTable,
  type StateCopy,
  Status,
  stateIn,
  withoutNumber,
} from "../kernel/index.js";
import type { Algorithm, Decision, MessageInFlight, Network, Outcome, ProcessOutcome, Setup } from "../model/index.js";
import { copyValue, ProcessTerms, separatorOf, withoutNotes } from "../model/index.js";
import { ownerOf, type Placement } from "../wire/placement.js";

/** Where an outcome reads each process. One that gives a `kept` place for it has its description made only once. */
export interface OutcomeSource extends Pick<Outcome<unknown, unknown>, "decision" | "claims"> {
  status(process: number): number;
  stateReader(process: number): () => unknown;
  postponed(process: number): readonly Arriving[] | undefined;
  /** By port, then age. */
  onLinks(process: number): readonly Arriving[] | undefined;
  kept?(process: number): { described?: ProcessOutcome };
}

/** A copy of what a process holds at the end of a run, with the messages on its links. */
export interface Held extends StateCopy {
  readonly onLinks?: readonly Arriving[] | undefined;
}

/** The end of a run, read straight from the table and the blocks' outputs. */
export function endOfRun(
  { table, placement }: { readonly table: ProcessTable; readonly placement: Placement },
  blocks: readonly { readonly outputs: OutputData }[],
  held: (process: number) => Held,
): OutcomeSource {
  return {
    status: (process) => table.status[process],
    decision: (process) => decisionIn(blocks[ownerOf(placement, process)].outputs, table, process),
    claims: (process) => blocks[ownerOf(placement, process)].outputs.claims.get(process) ?? NO_CLAIMS,
    stateReader: (process) => () => stateIn(held(process)),
    postponed: (process) => held(process).postponed,
    onLinks: (process) => held(process).onLinks,
  };
}

/** Make a new one for each moment. */
export class MomentOutcome implements Outcome {
  readonly network: Network;
  readonly anonymous: boolean;
  readonly params: Outcome["params"];
  private readonly terms: ProcessTerms;
  private traffic: MessageInFlight[] | undefined = undefined;
  private listed: ProcessOutcome[] | undefined = undefined;
  private separators: readonly Outcome["severed"][] | undefined = undefined;

  constructor(
    algorithm: Algorithm,
    private readonly setup: Setup,
    private readonly source: OutcomeSource,
  ) {
    this.network = setup.network;
    this.terms = ProcessTerms.of(setup);
    this.params = this.terms.params as Outcome["params"];
    this.anonymous = algorithm.anonymous === true;
    this.claims = algorithm.problem.notes ? (process) => withoutNotes(source.claims(process)) : this.claimsAndNotes;
  }

  get processes(): readonly ProcessOutcome[] {
    if (this.listed) return this.listed;
    this.listed = [];
    for (let process = 0; process < this.network.n; process++) {
      const kept = this.source.kept?.(process);
      const described = kept?.described ?? this.describe(process);
      if (kept) kept.described = described;
      this.listed.push(described);
    }
    return this.listed;
  }

  get inFlight(): readonly MessageInFlight[] {
    if (this.traffic) return this.traffic;
    const { network, source } = this;
    const traffic: MessageInFlight[] = [];
    for (const [process, to] of network.ids.entries()) {
      const list = (messages: readonly Arriving[] = [], postponed: boolean): void => {
        for (const { port, message } of messages) {
          const from = network.ids[network.otherEnd(process, port)];
          traffic.push({
            from,
            to,
            message: copyValue(this.setup.repair ? withoutNumber(message) : message) as MessageInFlight["message"],
            postponed,
          });
        }
      };
      list(source.postponed(process), true);
      list(source.onLinks(process), false);
    }
    this.traffic = traffic;
    return traffic;
  }

  readonly input = (process: number): unknown => this.terms.inputOf(process);
  readonly role = (process: number): string | undefined => this.terms.roleOf(process);
  readonly initiator = (process: number): boolean => (this.source.status(process) & Status.notInitiator) === 0;
  readonly alive = (process: number): boolean => (this.source.status(process) & Status.crashed) === 0;
  readonly halted = (process: number): boolean => (this.source.status(process) & Status.halted) !== 0;
  readonly decision = (process: number): Decision | undefined => this.source.decision(process) as Decision | undefined;
  readonly claimsAndNotes: Outcome["claims"] = (process) => this.source.claims(process);
  readonly claims: Outcome["claims"];
  readonly state = (process: number): unknown => this.source.stateReader(process)();

  severed(from: number, to: number): boolean {
    this.separators ??= this.setup.faults.partitions.filter(({ healAt }) => healAt === undefined).map(separatorOf);
    return this.separators.some((separates) => separates(from, to));
  }

  private describe(process: number): ProcessOutcome {
    const described = {
      id: this.network.ids[process],
      name: this.network.name(process),
      initiator: this.initiator(process),
      alive: this.alive(process),
      halted: this.halted(process),
      decision: this.decision(process),
      claims: this.claims(process),
    } as Omit<ProcessOutcome, "state">;
    if (this.setup.inputs) Object.assign(described, { input: this.input(process) });
    if (this.setup.roles) Object.assign(described, { role: this.role(process) });
    return StateReader.attach(described, this.source.stateReader(process));
  }
}

/** Returns the object that it is given, so that a subclass's private field lands on a plain object. */
class OnObject {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is its purpose
    return object;
  }
}

/** One getter serves all processes: with one each, V8 would make every description a dictionary of a kilobyte. */
class StateReader extends OnObject {
  #read: (() => unknown) | undefined;

  static readonly #state: PropertyDescriptor = {
    enumerable: true,
    configurable: true,
    get(this: StateReader): unknown {
      return this.#read?.();
    },
  };

  static attach(described: Omit<ProcessOutcome, "state">, read: () => unknown): ProcessOutcome {
    new StateReader(described).#read = read;
    return Object.defineProperty(described, "state", StateReader.#state) as ProcessOutcome;
  }
}
