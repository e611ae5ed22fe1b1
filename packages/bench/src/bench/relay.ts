import { defineAlgorithm } from "ringleader/core";

type Baton = { type: "baton"; sentUs: number };

/** The microseconds that each hop to this process took. */
export type HopTimes = number[];

/** One clock for all the threads of a process. */
const nowUs = (): number => Number(process.hrtime.bigint()) / 1000;

/** Passes one message round a ring until the run's limit, and times each hop from handler to handler. */
export const relay = defineAlgorithm<Baton, HopTimes>({
  name: "relay",
  network: "ring",
  initiators: "any",
  problem: { name: "relay", properties: [] },
  state: () => [],
  start(self) {
    self.send(self.next, { type: "baton", sentUs: nowUs() });
  },
  receive(self, { sentUs }) {
    self.state.push(nowUs() - sentUs);
    self.send(self.next, { type: "baton", sentUs: nowUs() });
  },
});
