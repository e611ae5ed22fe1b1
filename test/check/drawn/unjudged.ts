// An algorithm whose every reaction is drawn from the process's id, its state and its input.
import { defineAlgorithm } from "ringleader";
import { dice, traitsOf } from "./dice.ts";

/** Each send, and each alarm that an alarm sets, burns fuel, so every run ends. */
export function burns(self) {
  if (self.state.fuel === 0) return false;
  self.state.fuel--;
  return true;
}

function anyPort(self, roll) {
  return traitsOf(self.id).oneWay ? self.next : roll(self.degree);
}

export function speak(self, roll) {
  if (!burns(self)) return;
  const message = roll(3) ? { type: "note", tone: roll(3) } : { type: "chord", tone: 3, tones: [roll(2), 1] };
  self.send(anyPort(self, roll), message);
}

export function change(self, roll, maySetAlarm = true) {
  const { alarms, halts, quiet, memory } = traitsOf(self.id);
  const { state } = self;
  if (!quiet || roll(2)) state.light = roll(3);
  state.trail = (31 * state.trail + roll(1009)) % memory;
  if (roll(quiet ? 8 : 2) === 0) self.claim({ mark: roll(2) });
  if (roll(quiet ? 8 : 4) === 0 && !self.decision) self.decide({ value: roll(2) });
  if (alarms && maySetAlarm && roll(3) > 0) self.setAlarm("ab"[roll(2)], 1 + roll(3));
  if (alarms && roll(5) === 0) self.cancelAlarm("ab"[roll(2)]);
  if (halts && roll(7) === 0) self.halt();
}

export default defineAlgorithm({
  name: "drawn",
  network: "graph",
  initiators: "any",
  durable: ["trail"],
  problem: { name: "none", properties: [] },
  state: (self) => ({ light: 0, trail: 0, fuel: traitsOf(self.id).busy ? 8 : 2 + (self.id % 2) }),
  start(self) {
    const roll = dice(self.id, 2);
    speak(self, roll);
    change(self, roll);
    for (let more = roll(2) + 4 * traitsOf(self.id).busy; more > 0; more--) speak(self, roll);
  },
  // In a form that the compile step takes.
  receive(self, message, port) {
    const roll = dice(self.id, self.state.light, message.tone, message.tones?.[0] ?? 2, port);
    if (traitsOf(self.id).postpones && roll(5) < 2) {
      self.postpone();
      return;
    }
    const answer = roll(4);
    if (answer === 0 && burns(self)) self.send(anyPort(self, roll), message);
    if (answer === 1 && burns(self)) self.send(anyPort(self, roll), { type: "note", tone: roll(3) });
    if (answer === 2) speak(self, roll);
    change(self, roll);
  },
});
