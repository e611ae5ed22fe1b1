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
