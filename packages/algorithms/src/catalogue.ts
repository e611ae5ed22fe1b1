import { type Algorithm, demand } from "ringleader/core";
import { changRoberts } from "./chang-roberts.js";
import { hirschbergSinclair } from "./hirschberg-sinclair.js";
import { lcr } from "./lcr.js";
import { lelann } from "./lelann.js";
import { lelannRobust } from "./lelann-robust.js";
import { peterson } from "./peterson.js";

/** The built-in algorithms, in the order in which they are listed. */
export const catalogue: readonly Algorithm[] = [lcr, lelann, lelannRobust, changRoberts, peterson, hirschbergSinclair];

/** The built-in algorithm of that name, in any case. */
export function findAlgorithm(name: string): Algorithm {
  const found = catalogue.find((algorithm) => algorithm.name === name.toLowerCase());
  demand(found, `There is no algorithm "${name}": choose from ${catalogue.map((each) => each.name).join(", ")}.`);
  return found;
}
