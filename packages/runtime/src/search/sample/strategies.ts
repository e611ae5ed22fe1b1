import type { Placing, Upcoming } from "../../choosers/by-priority.js";
import type { Network, Random } from "../../model/index.js";
import { anyScale } from "./scale.js";
import { Walk } from "./walk.js";

/** How long a step is kept waiting, from 0 to 1: its place in the order, and its share of the longest delay. */
export type Strategy = (step: Upcoming, cause: Placing | undefined) => number;

const atRandom: MakeStrategy = (random) => () => random.next();

/** PCT over chains of messages: a chain keeps its priority, but for a few points at which it drops to the lowest. */
function priorities(random: Random, { n, edges }: Network): Strategy {
  const changeRate = anyScale(random, 0.1 / (n + edges), 0.25);
  let continued: Placing | undefined;
  return (_step, cause) => {
    if (!cause || cause === continued) return random.next();
    continued = cause;
    return random.next() < changeRate ? 1 : Math.min(cause.priority, 1);
  };
}

/** The link is that of some early message, so that it is one in use. From then on it waits while anything else can move. */
function starvingOneLink(random: Random, { edges }: Network): Strategy {
  let countdown = Math.floor(anyScale(random, 1, 8 * edges + 2));
  let starved = -2;
  return ({ kind, link }) => {
    if (kind === "message" && --countdown === 0) starved = link ?? starved;
    return link === starved ? 1 : random.next() / 2;
  };
}

function lateStarters(random: Random): Strategy {
  const share = random.next();
  return ({ kind }) => (random.next() + Number(kind === "start" && random.next() < share)) / 2;
}

type MakeStrategy = (random: Random, network: Network) => Strategy;
const STRATEGIES: readonly MakeStrategy[] = [atRandom, priorities, starvingOneLink, lateStarters];

/** `ringleader bench search` shows what each share of walks finds. */
const WALKS = 0.6;

/** A walk leaves alarms and messages late, which some models do not allow. */
export function drawStrategy(random: Random, network: Network, mayWalk: boolean): Strategy | Walk {
  if (mayWalk && random.next() < WALKS) return new Walk(random, network);
  return STRATEGIES[random.below(STRATEGIES.length)](random, network);
}
