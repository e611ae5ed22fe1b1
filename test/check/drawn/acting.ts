// Drawn algorithms that use what a textbook's do: inputs, choices, actions, broadcasts and messages to oneself.
import { always, defineAlgorithm, eventually, monitor } from "ringleader";
import { dice } from "./dice.ts";
import { burns } from "./unjudged.ts";

const FORMS = ["acting", "alarming", "blocking", "acting", "round"];

/** As `traitsOf`. */
export function kindOf(id) {
  const seed = id >> 2;
  const roll = dice(seed, 11);
  const form = FORMS[seed % FORMS.length];
  const rounds = form === "round" || roll(4) === 0;
  return {
    ...{ seed, form, rounds },
    // Its messages are passed on, and its light is switched, for no fuel.
    endless: form === "acting" && !rounds && roll(3) > 0,
    oneWay: roll(3) === 0,
    quiet: roll(3) > 0,
    reads: ["outputs", "outputs", "light", "light", "traffic"][roll(5)],
  };
}

export function rollOf(self, ...numbers) {
  return dice(self.id, self.input, self.state.light, ...numbers);
}

function speak(self, roll) {
  if (!burns(self)) return;
  const [message, way] = [{ type: roll(3) ? "note" : "chord", tone: roll(2) }, roll(6)];
  if (way === 0) self.sendTo(self.id, message);
  else if (kindOf(self.id).oneWay) self.send(self.next, message);
  else if (way < 3) self.broadcast(message);
  else self.send(roll(self.degree), message);
}

/** An alarm that sets alarms pays for them with fuel. */
export function react(self, roll, isAlarm = false) {
  const { form, quiet, endless } = kindOf(self.id);
  const { state } = self;
  const isRare = (odds) => roll(quiet ? 3 * odds : odds) === 0;
  if (isRare(2) && (!endless || burns(self))) self.claim({ mark: roll(2) });
  if (roll(3) > 0) speak(self, roll);
  if (roll(5) === 0) state.light = self.choose([state.light, roll(3)]);
  else if (isRare(1)) state.light = roll(3);
  if (isRare(3) && !self.decision) self.decide({ value: roll(2) });
  // Even where a crash has come before the decision, the durable key is written as in the whole step.
  state.trail = self.decision ? 2 + self.decision.value : roll(8) ? roll(2) : self.choose([0, 1]);
  if (roll(4) === 0) speak(self, roll);
  if (form === "alarming" && roll(2) === 0 && (!isAlarm || burns(self)))
    for (const name of ["a", "b"].slice(roll(3) >> 1)) self.setAlarm(name, [1, 2, 4, [1, 2], [2, 3]][roll(5)]);
  if (form === "alarming" && roll(6) === 0) self.cancelAlarm("ab"[roll(2)]);
}

export function sightOf(outcome) {
  const { reads } = kindOf(outcome.processes[0].id);
  if (reads === "traffic")
    return outcome.inFlight
      .map(({ from, to, message, postponed }) => `${from} ${to} ${message.type} ${message.tone} ${postponed}`)
      .sort()
      .join();
  const sight = (it) =>
    reads === "light" ? it.state.light : [it.halted, it.decision?.value, it.claims.map(({ mark }) => mark)];
  return outcome.processes.map((it) => `${it.alive} ${sight(it)}`).join("; ");
}

const rollOn = (outcome, purpose) => dice(outcome.processes[0].id, purpose, ...Buffer.from(sightOf(outcome)));
export const isSafe = (outcome) => rollOn(outcome, 1)(60) > 0;
export const isInside = (outcome) => rollOn(outcome, 2)(8) > 0;
export const isWanted = (outcome) => rollOn(outcome, 3)(8) === 0;
export const isDone = ({ processes }) => dice(processes[0].id, ...processes.map(({ state }) => state.light))(7) > 0;
export const isInOrder = (order) => order.length < 2 || dice(...Buffer.from(order.join()))(12) > 0;

export function orderMonitor(test) {
  return monitor("in order", [], (order, { mark }, { id }) => order.push(`${id}:${mark}`) && test(order) && order);
}

export const common = {
  name: "drawn",
  network: "graph",
  initiators: "any",
  inputs: [0, 1],
  durable: ["trail"],
  problem: { name: "none", properties: [] },
  properties: [always("safe", isSafe), eventually("done", isDone), orderMonitor(isInOrder)],
  state: (self) => ({ light: 0, trail: 0, fuel: 1 + (self.id % 2) }),
};

const action = (number) => ({
  when: (self) => rollOf(self, number)(3) === 0 && (self.state.fuel > 0 || kindOf(self.id).endless),
  do(self) {
    const roll = rollOf(self, number, 1);
    if (kindOf(self.id).endless && roll(4) > 0) self.state.light = roll(3);
    else {
      react(self, roll);
      burns(self);
    }
  },
});

export default defineAlgorithm({
  ...common,
  start: (self) => react(self, rollOf(self, self.state.trail)),
  receive(self, message, port) {
    const roll = rollOf(self, message.tone, port, 2);
    if (roll(6) === 0) return self.postpone();
    if (kindOf(self.id).endless && roll(3) > 0) return self.send(kindOf(self.id).oneWay ? self.next : 0, message);
    react(self, roll);
    if (roll(8) === 0) self.halt();
  },
  actions: { first: action(3), second: action(4) },
});
