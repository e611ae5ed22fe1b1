import type { Self } from "ringleader/core";

export type Elected = { type: "elected"; id: number };

/** Passes the result on round the ring, and terminates. The leader has halted by the time it comes back. */
export function announce(self: Pick<Self<Elected>, "send" | "next" | "decide" | "halt">, leader: number): void {
  self.send(self.next, { type: "elected", id: leader });
  self.decide({ leader });
  self.halt();
}
