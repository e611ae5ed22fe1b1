// A drawn `*process`, and for the model the handlers that it stands for.
import { defineAlgorithm } from "ringleader";
import { common, react, rollOf } from "./acting.ts";

const RECEIVES = 3;

function waitOf(self, turn) {
  const roll = rollOf(self, turn, 5);
  const types = [undefined, undefined, "note", ["note", "chord"], "chord"][roll(5)];
  return [types, { ...(roll(5) === 0 && { port: roll(self.degree + 1) }), ...(roll(4) === 0 && { timeout: 2 }) }];
}

export default defineAlgorithm({
  ...common,
  *process(self) {
    react(self, rollOf(self, self.state.trail));
    for (let turn = 0; turn < RECEIVES; turn++) {
      const message = yield* self.receive(...waitOf(self, turn));
      react(self, message ? rollOf(self, message.tone, self.port) : rollOf(self, 6));
    }
  },
});

function goOn(self, roll) {
  react(self, roll);
  self.state.turn = (self.state.turn ?? -1) + 1;
  const [, { timeout }] = waitOf(self, self.state.turn);
  if (self.state.turn === RECEIVES) self.halt();
  else if (timeout) self.setAlarm("(timeout)", timeout);
}

const begin = (self) => goOn(self, rollOf(self, self.state.trail));

export const asHandlers = {
  ...common,
  start: begin,
  restart: begin,
  alarm: (self) => goOn(self, rollOf(self, 6)),
  receive(self, message, port) {
    if (self.state.turn === undefined) begin(self);
    const [types = message.type, { port: wanted = port }] = waitOf(self, self.state.turn);
    if (wanted !== port || !types.includes(message.type)) return self.postpone();
    self.cancelAlarm("(timeout)");
    goOn(self, rollOf(self, message.tone, port));
  },
};
