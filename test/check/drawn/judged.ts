import { always, defineAlgorithm, eventually } from "ringleader";
import { dice, traitsOf } from "./dice.ts";
import unjudged from "./unjudged.ts";

/** All that the invariant reads, with a word for each process. */
export function momentOf(processes) {
  const { reads } = traitsOf(processes[0].id);
  return processes.map((process) => {
    const { alive, halted, decision, claims } = process;
    if (reads === "outputs") return `${alive} ${halted} ${decision?.value} ${claims.map(({ mark }) => mark)}`;
    const { light } = process.state;
    const readsTrail = reads === "both" || (reads === "trail when lit" && processes[0].state.light === 2);
    return `${alive} ${light} ${readsTrail ? process.state.trail : ""}`;
  });
}

/** A drawn tenth of the moments are bad, so most failures pass as quickly as they come. */
export function isSafe(processes) {
  return dice(processes[0].id, ...Buffer.from(momentOf(processes).join()))(10) > 0;
}

export function isDone(processes) {
  return dice(processes[0].id, ...processes.map(({ state }) => state.light))(8) > 0;
}

export default defineAlgorithm({
  ...unjudged,
  properties: [
    always("safe", ({ processes }) => isSafe(processes)),
    eventually("done", ({ processes }) => isDone(processes)),
  ],
});
