import * as fc from "fast-check";
import { InputError, replay } from "ringleader";
import { expect, test } from "vitest";
import { channels, complete, seeds } from "./arbitraries.js";
import { expectBalance, onEveryEngine } from "./engines.js";
import { gossip } from "./fixtures/traffic.js";

const onMessage = (name) => async (controller, one, other) => {
  const inFlight = await controller.inFlight();
  if (inFlight.length > 0) await controller[name](inFlight[(one * 4 + other) % inFlight.length]);
};

const COMMANDS = {
  step: (controller) => controller.step(),
  steps: (controller) => Promise.all(Array.from({ length: 6 }, () => controller.step())),
  until: (controller, one) => controller.until(({ process }) => process === one),
  resume: (controller) => controller.resume(),
  pause: (controller) => controller.pause(),
  hold: (controller, one, other) => controller.hold(one, other),
  release: (controller, one, other) => controller.release(one, other),
  inspect: (controller, one) => controller.inspect(one),
  crash: (controller, one) => controller.crash(one),
  restart: (controller, one) => controller.restart(one),
  partition: (controller, one, other) => controller.partition({ side: [one], oneWay: one < other }),
  heal: (controller) => controller.heal(),
  chances: (controller) => controller.setChances({ drop: 0.1, duplicate: 0.2 }),
  slowDown: (controller, one) => controller.slowDown(one, 0.1),
  deliver: onMessage("deliver"),
  drop: onMessage("drop"),
  duplicate: onMessage("duplicate"),
};

const ids = fc.integer({ min: 1, max: 4 });
const scripts = fc.array(fc.tuple(fc.constantFrom(...Object.keys(COMMANDS)), ids, ids), { maxLength: 25, size: "max" });
const models = fc.oneof(
  fc.record({ channels, delay: fc.constantFrom(undefined, "0..0.3") }),
  fc.constant({ rounds: true }),
);

/** Every message is sent before it arrives, and is dealt with once for each copy. Returns how many are left. */
function expectCausalOrder(events) {
  const copies = new Map();
  const key = ({ receiver, port, sequence }) => `${receiver} ${port} ${sequence}`;
  for (const { kind, subject, sent } of events) {
    if (subject) {
      expect(copies.get(key(subject))).toBeGreaterThan(0);
      copies.set(key(subject), copies.get(key(subject)) + (kind === "duplicate" ? 1 : -1));
    }
    for (const message of sent) copies.set(key(message), 1);
  }
  return [...copies.values()].reduce((sum, count) => sum + count, 0);
}

onEveryEngine(({ start, engine, sim }) => {
  test("whatever the commands, events come in causal order, and the recording replays on both engines", async () => {
    await fc.assert(
      fc.property(scripts, models, seeds, fc.constantFrom("finish", "stop"), async (script, model, seed, end) => {
        const events = [];
        const options = { network: complete(4), seed, ...model, record: true };
        const controller = await start(gossip, { ...options, onStep: (event) => events.push(event) });
        for (const [name, one, other] of script) {
          await COMMANDS[name](controller, one, other).catch((error) => expect(error).toBeInstanceOf(InputError));
        }
        const result = await controller[end]();
        expectBalance(result);
        expect(expectCausalOrder(events)).toBe(result.messages.inFlight);
        const { verdict, messages, fingerprint, faults, rounds } = result;
        for (const where of [engine(4), { engine: "sim" }]) {
          const again = await replay(gossip, result.recording, where);
          expect(again).toMatchObject({ verdict, messages, fingerprint });
          expect([again.faults, again.rounds]).toEqual([faults, rounds]);
        }
      }),
      { seed: 7, numRuns: sim ? 200 : 40 },
    );
  });
});
