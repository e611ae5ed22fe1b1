import { type Declared, defineAlgorithm, type Self, terminationDetection } from "ringleader/core";
import { allPorts } from "./ports.js";

// Dijkstra and Scholten, "Termination Detection for Diffusing Computations" (1980). In the computation that it watches,
// an active process hands tasks to neighbours of its choice, and may turn passive after any of them.

type Message = { type: "task" } | { type: "signal" };

/** `parent` is the port of the task that brought the process into the tree, and `deficit` counts its unanswered tasks. */
type State = { active: boolean; tasksLeft: number; parent: number | null; deficit: number };

export const dijkstraScholten = defineAlgorithm({
  name: "dijkstra-scholten",
  types: {} as { message: Message; decision: { terminated: true } },
  network: "graph",
  initiators: "one",
  params: { tasks: 2 },
  problem: terminationDetection({ basic: ["task"], active: (state: State) => state.active }),
  about: {
    summary: "Busy processes form a tree, which shrinks to its root as each task is answered",
    bound: { formula: "2 a task", atMost: ({ n, params }) => 2 * n * params.tasks },
  },
  state: ({ initiator, params }): State => ({ active: initiator, tasksLeft: params.tasks, parent: null, deficit: 0 }),
  show: ({ active, parent }) => ({ role: active ? "active" : "passive", branches: parent === null ? [] : [parent] }),
  actions: {
    work: {
      when: ({ state }) => state.active,
      do(self) {
        const { state } = self;
        if (state.tasksLeft > 0 && self.degree > 0) {
          self.send(self.choose(allPorts(self)), { type: "task" });
          state.tasksLeft--;
          state.deficit++;
        }
        state.active = state.tasksLeft > 0 && self.degree > 0 && self.choose([false, true]);
        leaveIfDone(self);
      },
    },
  },
  receive(self, { type }, port) {
    const { state } = self;
    if (type === "signal") {
      state.deficit--;
      return leaveIfDone(self);
    }
    state.active = true;
    if (state.parent === null && !self.initiator) state.parent = port;
    else self.send(port, { type: "signal" });
  },
});

function leaveIfDone(self: Self<Message, State, { terminated: true }, Declared>): void {
  const { state } = self;
  if (state.active || state.deficit > 0) return;
  if (self.initiator) self.decide({ terminated: true });
  else if (state.parent !== null) self.send(state.parent, { type: "signal" });
  state.parent = null;
}
