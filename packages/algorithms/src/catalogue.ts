import { type Algorithm, InputError } from "ringleader/core";
import { abd } from "./abd.js";
import { bellmanFord } from "./bellman-ford.js";
import { bully } from "./bully.js";
import { chandyLamport } from "./chandy-lamport.js";
import { changRoberts } from "./chang-roberts.js";
import { dijkstraRing } from "./dijkstra-ring.js";
import { dijkstraScholten } from "./dijkstra-scholten.js";
import { echoExtinction } from "./echo-extinction.js";
import { floodset } from "./floodset.js";
import { franklin } from "./franklin.js";
import { ghs } from "./ghs.js";
import { hirschbergSinclair } from "./hirschberg-sinclair.js";
import { itaiRodeh } from "./itai-rodeh.js";
import { laiYang } from "./lai-yang.js";
import { lamportMutex } from "./lamport-mutex.js";
import { lcr } from "./lcr.js";
import { lelann } from "./lelann.js";
import { lelannRobust } from "./lelann-robust.js";
import { luby } from "./luby.js";
import { oralMessages } from "./oral-messages.js";
import { paxos } from "./paxos.js";
import { peterson } from "./peterson.js";
import { raft } from "./raft.js";
import { raftElection } from "./raft-election.js";
import { ricartAgrawala } from "./ricart-agrawala.js";
import { syncKruskal } from "./sync-kruskal.js";
import { timeSlice } from "./time-slice.js";
import { timeSliceBoth } from "./time-slice-both.js";
import { twoPhaseCommit } from "./two-phase-commit.js";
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
  chandyLamport,
  laiYang,
  lamportMutex,
  ricartAgrawala,
  dijkstraScholten,
  bellmanFord,
  luby,
  dijkstraRing,
  floodset,
  paxos,
  oralMessages,
  twoPhaseCommit,
  abd,
  raft,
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
