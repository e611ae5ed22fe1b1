// Checked by `pnpm typecheck`, never run.
import { type Algorithm, atEnd, defineAlgorithm, election, ring, run, start } from "ringleader";
import { expectTypeOf } from "vitest";

type Message = { type: "token"; id: number } | { type: "stop" };
type State = { seen: Set<number> };

const basics = { name: "typed", network: "ring", initiators: "all", problem: election({ winner: "max" }) } as const;

const typed = defineAlgorithm<Message, State>({
  ...basics,
  state(self) {
    // @ts-expect-error A state is made before the process can send.
    self.send(self.next, { type: "stop" });
    return { seen: new Set([self.id]) };
  },
  properties: [atEnd("saw something", ({ processes }) => processes.every(({ state }) => state.seen.size > 0))],
  start(self) {
    expectTypeOf(self.state).toEqualTypeOf<State>();
    self.send(self.next, { type: "token", id: self.id });
    // @ts-expect-error There is no such type.
    self.send(self.next, { type: "tokn", id: self.id });
    // @ts-expect-error A token has an id.
    self.broadcast({ type: "token" });
    // @ts-expect-error An id cannot be changed.
    self.id = 1;
    // @ts-expect-error A leader is an id.
    self.decide({ leader: "me" });
  },
  receive(_self, message, port) {
    expectTypeOf(port).toEqualTypeOf<number>();
    if (message.type === "token") expectTypeOf(message.id).toEqualTypeOf<number>();
    // @ts-expect-error Only a token has an id.
    else message.id;
  },
});

defineAlgorithm<Message, undefined, { sum: number }>({
  ...basics,
  start(self) {
    expectTypeOf(self.decision?.sum).toEqualTypeOf<number | undefined>();
    // @ts-expect-error This algorithm decides sums.
    self.decide({ leader: 1 });
  },
  receive() {},
});

// @ts-expect-error The state lacks a key.
defineAlgorithm<Message, State>({ ...basics, state: () => ({}), start() {}, receive() {} });
// @ts-expect-error There is no receive handler.
defineAlgorithm<Message>({ ...basics, start() {} });
// @ts-expect-error A message needs a type.
defineAlgorithm<{ id: number }>({ ...basics, start() {}, receive() {} });

expectTypeOf(typed).toExtend<Algorithm>();
const network = ring([1, 2]);
const { verdict } = await run(typed, { network, delay: "0..5", faults: { crashes: [{ process: 1, at: 5 }] } });
expectTypeOf(verdict).toEqualTypeOf<"error" | "violated" | "stuck" | "limit" | "ok">();
// @ts-expect-error There is no such channel model.
await run(typed, { network, channels: "lossy" });

const controller = await start(typed, { network });
controller.on("step", (event) => expectTypeOf(event.process).toEqualTypeOf<number>());
controller.on("log", (event) => expectTypeOf(event.text).toEqualTypeOf<string>());
// @ts-expect-error There is no such event.
controller.on("deliver", () => undefined);

const anything = {
  name: "inferred",
  network: "complete",
  initiators: "all",
  problem: { name: "none", properties: [] },
} as const;

const inferred = defineAlgorithm({
  ...anything,
  roles: { server: 1, client: 2 },
  inputs: [true, false],
  params: { need: 2 },
  types: {} as { message: Message; decision: string; claim: { turn: number } },
  state: (self) => ({ ready: self.input }),
  durable: ["ready"],
  actions: { go: { when: (self) => self.state.ready, do: (self) => self.decide("gone") } },
  *process(self) {
    expectTypeOf(self.role).toEqualTypeOf<"server" | "client">();
    expectTypeOf((yield* self.receive("token")).id).toEqualTypeOf<number>();
    expectTypeOf((yield* self.receive("token", { timeout: 5 }))?.id).toEqualTypeOf<number | undefined>();
    expectTypeOf((yield* self.receive()).type).toEqualTypeOf<"token" | "stop">();
    expectTypeOf(self.choose(["a", "b"])).toEqualTypeOf<"a" | "b">();
    // @ts-expect-error There is no such type.
    yield* self.receive("tokn");
    // @ts-expect-error There is no such role.
    self.portsOf("clients");
    // @ts-expect-error There is no such parameter.
    self.params.nede;
    // @ts-expect-error A claim has a turn.
    self.claim({ trun: 1 });
  },
  properties: [
    atEnd("typed", ({ processes: [{ role, input, state, decision, claims }], params }) => {
      expectTypeOf([input, state.ready]).toEqualTypeOf<boolean[]>();
      expectTypeOf([params.need, claims[0].turn]).toEqualTypeOf<number[]>();
      expectTypeOf(decision).toEqualTypeOf<string | undefined>();
      // @ts-expect-error There is no such role.
      return role === "sever";
    }),
  ],
});
expectTypeOf(inferred).toExtend<Algorithm>();

// @ts-expect-error The state has no such key.
defineAlgorithm({ ...anything, state: () => ({ term: 0 }), durable: ["trem"], start() {}, receive() {} });
defineAlgorithm<Message, State>({
  ...basics,
  state: () => ({ seen: new Set() }),
  // @ts-expect-error Nor has this one.
  durable: ["see"],
  start() {},
  receive() {},
});
// @ts-expect-error There is a type of state, and nothing to make one.
defineAlgorithm<Message, State>({ ...basics, start() {}, receive() {} });
// @ts-expect-error Nothing makes the state that it reads.
defineAlgorithm({ ...anything, start: (self) => self.state.count++, receive() {} });
// @ts-expect-error A handler is synchronous.
defineAlgorithm<Message>({ ...basics, start() {}, async receive() {} });
