import { consensus, defineAlgorithm } from "ringleader/core";

// Section 6.2.1 of Lynch, "Distributed Algorithms" (1996).

type Message = { type: "values"; values: number[] };

export const floodset = defineAlgorithm({
  name: "floodset",
  types: {} as { message: Message; decision: { value: number } },
  network: "complete",
  initiators: "all",
  inputs: [0, 1],
  params: { f: 1 },
  problem: consensus(),
  about: {
    summary: "Everyone floods all the values that it knows for f+1 rounds, and decides the least",
    bound: { formula: "(f+1)n(n-1)", atMost: ({ n, params }) => (params.f + 1) * n * (n - 1) },
  },
  state: ({ input }) => ({ known: [input] }),
  show: ({ known }) => ({ label: known.join() }),
  round(self, inbox) {
    const { state } = self;
    state.known = [...new Set([...state.known, ...inbox.flatMap(({ message }) => message.values)])].sort();
    if (self.now <= self.params.f) return self.broadcast({ type: "values", values: state.known });
    self.decide({ value: Math.min(...state.known) });
    self.halt();
  },
});
