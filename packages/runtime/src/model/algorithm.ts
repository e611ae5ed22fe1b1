import { checkDeclaredTerms, type Inputs, type Roles } from "./declarations.js";
import { demand } from "./errors.js";
import type { Message } from "./message.js";
import { isProperty, type Problem, type Property } from "./problem.js";
import type { BlockingSelf, Claim, Decision, Declared, Guard, Knowledge, Self, Undeclared } from "./self.js";

/** What a handler may return, and which is ignored: anything but a promise. */
// biome-ignore lint/suspicious/noConfusingVoidType: an arrow function may end in a call that returns void
export type Synchronous = void | null | boolean | number | bigint | string | (object & { readonly then?: never });

/** A step that a process which has started may take of its own accord. */
export interface Action<Sent = Message, State = unknown, Decided = unknown, Own extends Declared = Undeclared> {
  /** Whether it is enabled. Without it, it always is. */
  when?(self: Guard<State, Decided, Own>): boolean;
  do(self: Self<Sent, State, Decided, Own>): Synchronous;
}

/** A distributed algorithm: what it assumes, the problem it solves, and each process's synchronous handlers. */
export interface Algorithm<
  Sent extends Message = Message,
  State = unknown,
  Decided = unknown,
  Own extends Declared = Declared,
> {
  readonly name: string;
  /** `graph` is any network; `complete` links everyone to everyone. */
  readonly network: "ring" | "graph" | "complete";
  /** Whether every process must initiate, or any non-empty set may, or exactly one does: by default the lowest id. */
  readonly initiators: "all" | "any" | "one";
  /** How many processes have each role. Ids are dealt in this order. */
  readonly roles?: Roles<Own["role"]>;
  /** The values that `self.input` can have. */
  readonly inputs?: Inputs<Own["input"], Own["params"], Own["role"]>;
  /** The defaults of `self.params`. */
  readonly params?: Own["params"] & object;
  /** Always runs in lock-step rounds. */
  readonly synchronous?: boolean;
  /** Cannot read ids. */
  readonly anonymous?: boolean;
  /** Cannot read n. True by default. */
  readonly uniform?: boolean;
  /** Can read its neighbours' ids. */
  readonly knowsNeighbours?: boolean;
  /** Refuses networks with a smaller id. */
  readonly smallestId?: number;
  /** The longest message delay, in milliseconds, that its timeouts allow for. */
  readonly delayBound?: number;
  /** The keys of the state that survive a crash. The others are made anew by `state`. */
  readonly durable?: readonly string[];
  readonly problem: Problem;
  /** Judged beside the problem's own. */
  readonly properties?: readonly Property<State, Decided, Own>[];
  readonly about?: About;
  /** The initial state. Properties are given a copy of it, as plain data. */
  state?(self: Knowledge<Own>): State;
  /** Runs on an initiator, before it receives anything. */
  start?(self: Self<Sent, State, Decided, Own>): Synchronous;
  receive?(self: Self<Sent, State, Decided, Own>, message: Sent, port: number): Synchronous;
  alarm?(self: Self<Sent, State, Decided, Own>, name: string): Synchronous;
  /** Runs after a crash. Without it, an initiator runs `start` again. */
  restart?(self: Self<Sent, State, Decided, Own>): Synchronous;
  /** Stands for `start` and `receive`. It begins when the process wakes, and the process halts when it returns. */
  process?(self: BlockingSelf<Sent, State, Decided, Own>): Iterable<unknown>;
  /** Stands for `start`, `receive` and `alarm`. It runs once a round, from round 0, on each process that has not halted. */
  round?(
    self: Self<Sent, State, Decided, Own>,
    inbox: { readonly message: Sent; readonly port: number }[],
  ): Synchronous;
  readonly actions?: Readonly<Record<string, Action<Sent, State, Decided, Own>>>;
  /** The phase in which a message counts. By default, the sender's. */
  phaseOf?(message: Sent): number | undefined;
  /** What the viewer draws of a state. Without it, roles and tree edges come from decisions and claims. */
  show?(state: State): Appearance;
}

/** A process in mid-run, as the viewer draws it. A decision overrides its role and its branches. */
export interface Appearance {
  /** A word for the legend, such as `candidate` or `passive`. */
  readonly role?: string;
  /** A few words beside the process, such as `ballot 3`. */
  readonly label?: string | number;
  /** Fills its shape: a CSS colour, or a number, which stands for one of the page's own. */
  readonly colour?: string | number;
  /** The ports of its tree edges so far. */
  readonly branches?: readonly number[];
  /** Processes of one fragment share a colour. */
  readonly fragment?: string | number;
}

/** What is said of an algorithm in lists and summaries. */
export interface About {
  readonly summary: string;
  /** Whether it is right only on FIFO channels. */
  readonly needsFifo?: boolean;
  /** The textbook's bound on messages, announcements aside. */
  readonly bound?: { readonly formula: string; atMost?(size: Size): number };
}

/** What a bound on messages goes by. */
export interface Size {
  readonly n: number;
  readonly edges: number;
  readonly initiators: number;
  /** Where the algorithm has any. */
  readonly params: Undeclared["params"];
  readonly roles: Roles;
}

/** Where the handlers' code is, for the threads that have to load it. A registered symbol survives bundling. */
export const ORIGIN: unique symbol = Symbol.for("ringleader.origin");

type Inferred = "roles" | "inputs" | "params" | "durable" | "state";

/** An algorithm as it is written, with each type where it can be inferred. */
export type Definition<Sent extends Message, State, Decided, Input, Params, Role extends string, Claimed> = Omit<
  Algorithm<Sent, NoInfer<State>, NoInfer<Decided>, NoInfer<Declared<Input, Params, Role, Claimed>>>,
  Inferred
> & {
  /** Only for the type checker: `types: {} as { message: Message }`. */
  readonly types?: { readonly message?: Sent; readonly decision?: Decided; readonly claim?: Claimed };
  readonly roles?: Roles<Role>;
  readonly inputs?: Inputs<Input, NoInfer<Params>, NoInfer<Role>>;
  readonly params?: Params;
  readonly durable?: readonly NoInfer<undefined extends State ? string : keyof State & string>[];
  state?(self: Knowledge<NoInfer<Declared<Input, Params, Role, Claimed>>>): State;
} & (undefined extends State ? unknown : { readonly state: unknown }) &
  ({ readonly receive: unknown } | { readonly process: unknown } | { readonly round: unknown });

/** Checks an algorithm and gives its handlers their types. */
export function defineAlgorithm<
  Sent extends Message,
  State = undefined,
  Decided = Decision,
  Input = unknown,
  Params extends object = Undeclared["params"],
  Role extends string = string,
  Claimed = Claim,
>(
  definition: Definition<Sent, State, Decided, Input, Params, Role, Claimed>,
): Algorithm<Sent, State, Decided, Declared<Input, Params, Role, Claimed>> {
  const algorithm = { ...(definition?.round && { synchronous: true }), ...definition };
  checkAlgorithm(algorithm as Algorithm);
  return Object.defineProperty(algorithm, ORIGIN, { value: new Error() }) as never;
}

export const HANDLERS = ["state", "start", "receive", "alarm", "restart", "process", "round"] as const;

/** The most messages that the algorithm's bound allows, where it has one. */
export function boundAt(
  { about, params: defaults, roles: counts }: Algorithm,
  size: Omit<Size, "params" | "roles"> & { readonly params?: object | undefined; readonly roles?: Roles | undefined },
): number | undefined {
  const { n, edges, initiators, params = defaults ?? {}, roles = counts ?? {} } = size;
  return about?.bound?.atMost?.({ n, edges, initiators, params: params as Size["params"], roles });
}

/** Its problem's and its own: all of them, or those of one kind. */
export function propertiesOf({ problem, properties = [] }: Algorithm, kind?: Property["kind"]): Property[] {
  const all = [...problem.properties, ...(properties as Property[])];
  return kind ? all.filter((property) => property.kind === kind) : all;
}

/** A search sets up the same algorithm for each of its trials. */
const checked = new WeakSet<Algorithm>();

export function checkAlgorithm(algorithm: Algorithm): void {
  if (checked.has(algorithm)) return;
  const { name, network, initiators, problem, anonymous, knowsNeighbours } = algorithm;
  demand(typeof name === "string" && name !== "", "An algorithm needs a name.");
  demand(["ring", "graph", "complete"].includes(network), `${name} needs network: "ring", "graph" or "complete".`);
  demand(["all", "any", "one"].includes(initiators), `${name} needs initiators: "all", "any" or "one".`);
  demand(Array.isArray(problem?.properties), `${name} needs a problem, such as election({ winner: "max" }).`);
  demand(!(anonymous && knowsNeighbours), `${name} is anonymous, so it cannot know neighbours' ids.`);
  checkForm(algorithm);
  checkProperties(algorithm);
  checkAssumptions(algorithm);
  checkDeclaredTerms(algorithm);
  for (const key of HANDLERS) checkHandler(algorithm[key], `The ${key} handler of ${name}`, key === "process");
  for (const [key, action] of Object.entries(algorithm.actions ?? {})) {
    demand(
      action?.do,
      `The action ${key} of ${name} needs a "do" function, as in { when: (self) => ..., do(self) { ... } }.`,
    );
    for (const part of ["when", "do"] as const) checkHandler(action[part], `The "${part}" of the action ${key}`, false);
  }
  checked.add(algorithm);
}

const KEY_OF_A_PROPERTY = /^(always|eventually|atEnd|sometimes|within|invariants?|property)$/;

/** A property that is never judged would let every run pass. */
function checkProperties(algorithm: Algorithm): void {
  const { name, properties = [] } = algorithm;
  const example = 'such as [always("a name", (outcome) => ...)]';
  demand(
    Array.isArray(properties) && propertiesOf(algorithm).every(isProperty),
    `The properties of ${name} and of its problem must be lists of properties, ${example}.`,
  );
  const isStray = (value: unknown): boolean =>
    isProperty(value) && !propertiesOf(algorithm).includes(value as Property);
  const [key] =
    Object.entries(algorithm).find(
      ([key, value]) => (KEY_OF_A_PROPERTY.test(key) && value) || [value].flat().some(isStray),
    ) ?? [];
  demand(
    key === undefined,
    `${name} has a property under the key "${key}", which nothing reads: list it in "properties".`,
  );
}

function checkAssumptions({ name, durable = [], delayBound = 0 }: Algorithm): void {
  demand(
    Array.isArray(durable) && durable.every((key) => typeof key === "string"),
    `The durable keys of ${name} must be a list of names, such as ["term"].`,
  );
  demand(
    typeof delayBound === "number" && delayBound >= 0,
    `The delayBound of ${name} must be a number of milliseconds, such as 10.`,
  );
}

function checkForm({ name, start, receive, alarm, process, round, actions, synchronous }: Algorithm): void {
  if (round) {
    demand(
      !start && !receive && !alarm && !process,
      `${name} has a round handler, so it cannot also have start, receive, alarm or *process: use one style or the other.`,
    );
    demand(synchronous, `${name} has a round handler, so it needs synchronous: true.`);
  } else if (process)
    demand(
      !start && !receive,
      `${name} has *process, so it cannot also have start or receive: use one style or the other.`,
    );
  else
    demand(
      !!receive && !!(start ?? actions),
      `${name} needs both a start and a receive handler, or else *process or round.`,
    );
}

function checkHandler(handler: unknown, subject: string, blocks: boolean): void {
  if (handler === undefined) return;
  demand(typeof handler === "function", `${subject} is not a function.`);
  const kind = handler.constructor.name;
  if (blocks)
    demand(kind === "GeneratorFunction", `${subject} must be a generator, and not async: write *process(self).`);
  else demand(!kind.includes("Generator"), `${subject} cannot be a generator: only *process can wait for a message.`);
}
