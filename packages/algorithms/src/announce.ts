import type { Self } from "ringleader/core";

export type Elected = { type: "elected"; id: number };

/** Passes the result on round the ring, and terminates. The leader has halted by the time it comes back. */
export function announce(self: Pick<Self<Elected>, "send" | "next" | "decide" | "halt">, leader: number): void {
  self.send(self.next, { type: "elected", id: leader });
  self.decide({ leader });
  self.halt();
}

/** As `announce`, to every neighbour but the one that told this process. */
export function announceToAll(
  self: Pick<Self<Elected>, "broadcast" | "decide" | "halt">,
  leader: number,
  fromPort?: number,
): void {
  self.broadcast({ type: "elected", id: leader }, fromPort);
  self.decide({ leader });
  self.halt();
}
