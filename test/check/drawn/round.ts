// A drawn `round`, and for the model the handlers that it stands for.
import { defineAlgorithm } from "ringleader";
import { common, react, rollOf } from "./acting.ts";

function round(self, inbox) {
  react(self, rollOf(self, self.now, ...inbox.flatMap(({ message, port }) => [message.tone, port])));
  if (self.now >= 1 + (self.id % 2)) self.halt();
}

export default defineAlgorithm({ ...common, initiators: "all", round });

function compute(self) {
  self.state.ranIn = self.now;
  round(self, self.state.inbox.splice(0));
  self.setAlarm("(next round)", 1);
}

export const asHandlers = {
  ...common,
  durable: ["trail", "ranIn"],
  state: (self) => ({ ...common.state(self), inbox: [], ranIn: -1 }),
  start: compute,
  alarm: compute,
  receive: (self, message, port) => self.state.inbox.push({ message, port }),
  restart: (self) => self.setAlarm("(next round)", Number(self.state.ranIn === self.now)),
};
