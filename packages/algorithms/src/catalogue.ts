import { type Algorithm, InputError } from "ringleader/core";
import { bully } from "./bully.js";
import { changRoberts } from "./chang-roberts.js";
import { echoExtinction } from "./echo-extinction.js";
import { franklin } from "./franklin.js";
import { ghs } from "./ghs.js";
import { hirschbergSinclair } from "./hirschberg-sinclair.js";
import { itaiRodeh } from "./itai-rodeh.js";
import { lcr } from "./lcr.js";
import { lelann } from "./lelann.js";
import { lelannRobust } from "./lelann-robust.js";
import { peterson } from "./peterson.js";
import { raftElection } from "./raft-election.js";
import { syncKruskal } from "./sync-kruskal.js";
import { timeSlice } from "./time-slice.js";
import { timeSliceBoth } from "./time-slice-both.js";
import { variableSpeeds } from "./variable-speeds.js";

/** The built-in algorithms, in the order in which they are listed. */
export const catalogue: readonly Algorithm[] = [
  lcr,
  lelann,
  lelannRobust,
  changRoberts,
  peterson,
  hirschbergSinclair,
  timeSlice,
  timeSliceBoth,
  variableSpeeds,
  itaiRodeh,
  syncKruskal,
  ghs,
  franklin,
  echoExtinction,
  bully,
  raftElection,
];

/** The built-in algorithm of that name, in any case. */
export function findAlgorithm(name: string): Algorithm {
  const found = catalogue.find((algorithm) => algorithm.name === name.toLowerCase());
  if (!found)
    throw new InputError(
      `There is no algorithm "${name}": choose from ${catalogue.map((each) => each.name).join(", ")}.`,
    );
  return found;
}
