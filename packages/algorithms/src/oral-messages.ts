import { byzantineAgreement, defineAlgorithm } from "ringleader/core";
import { allPorts } from "./ports.js";

// OM(1) of Lamport, Shostak and Pease, "The Byzantine Generals Problem" (1982). The commander is the lowest id, and its
// input is its order. Of a lieutenant's input it only matters whether it is "traitor".

const ORDERS = ["attack", "retreat"] as const;
type Order = (typeof ORDERS)[number];
type Message = { type: "order"; order: Order };

export const oralMessages = defineAlgorithm({
  name: "oral-messages",
  types: {} as { message: Message; decision: { value: Order } },
  network: "complete",
  initiators: "all",
  knowsNeighbours: true,
  inputs: {
    values: [...ORDERS, "traitor" as const],
    where: (inputs) => inputs.filter((input) => input === "traitor").length <= 1,
  },
  problem: byzantineAgreement({ traitor: "traitor", commander: true }),
  about: {
    summary: "Lieutenants tell each other the commander's order, and follow the majority",
    bound: { formula: "(n-1)²", atMost: ({ n }) => (n - 1) ** 2 },
  },
  state: (): { told: Order } => ({ told: "retreat" }),
  round(self, inbox) {
    const { input, state } = self;
    const commander = allPorts(self).reduce((lowest, port) => Math.min(lowest, self.neighbourId(port)), self.id);
    // Silence counts as "retreat", so a traitor gains nothing by it.
    const tellLieutenants = (order: Order): void => {
      for (const port of allPorts(self))
        if (self.neighbourId(port) !== commander)
          self.send(port, { type: "order", order: input === "traitor" ? self.choose(ORDERS) : order });
    };
    if (self.id === commander) {
      if (input !== "traitor") state.told = input;
      tellLieutenants(state.told);
      self.decide({ value: state.told });
      self.halt();
    } else if (self.now === 1) {
      state.told = inbox[0]?.message.order ?? "retreat";
      tellLieutenants(state.told);
    } else if (self.now >= 2) {
      const orders = [state.told, ...inbox.map(({ message }) => message.order)];
      const attacks = orders.filter((order) => order === "attack").length;
      self.decide({ value: attacks > self.degree / 2 ? "attack" : "retreat" });
      self.halt();
    }
  },
});
