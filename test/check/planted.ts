import { defineAlgorithm, election } from "ringleader";

type Bug = "flipped comparison" | "lost announcement" | "endless announcement" | "throws";

/** LCR with one thing wrong. */
export function lcrWith(bug: Bug) {
  return defineAlgorithm<{ type: "token" | "elected"; id: number }>({
    name: "planted",
    network: "ring",
    initiators: "all",
    problem: election({ winner: "max", announcement: ["elected"] }),
    start: (self) => self.send(self.next, { type: "token", id: self.id }),
    receive(self, { type, id }) {
      if (type === "elected" || id === self.id) {
        if (bug !== "lost announcement" || type === "token") self.send(self.next, { type: "elected", id });
        self.decide({ leader: id });
        if (bug !== "endless announcement") self.halt();
      } else if (bug === "throws" && id === self.id + 2) throw new Error(`cannot take ${id}`);
      else if (bug === "flipped comparison" ? id < self.id : id > self.id) self.send(self.next, { type, id });
    },
  });
}

/** An algorithm on rings that is asked for nothing, unless `rest` says otherwise. */
export function bare(rest) {
  const problem = { name: "nothing", properties: [] };
  return defineAlgorithm({
    name: "bare",
    network: "ring",
    initiators: "all",
    problem,
    start() {},
    receive() {},
    ...rest,
  });
}
