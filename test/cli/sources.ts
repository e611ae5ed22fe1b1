/** A user's ring algorithm as JavaScript. `parts` come last, on line 7, and replace what stands before them. */
export function userAlgorithm(parts = "") {
  return `import { defineAlgorithm, election } from "ringleader";
import { lcr } from "ringleader/algorithms";
export default defineAlgorithm({
  name: "mine", network: "ring", initiators: "all", problem: election({ winner: "max" }),
  ...{ start: lcr.start, receive: lcr.receive },
  // The user's own parts.
  ${parts}
});
`;
}
