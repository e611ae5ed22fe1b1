import type { Random } from "../../model/index.js";

/** Spreads evenly over the orders of magnitude from `least` to `most`, since the right scale is not known. */
export function anyScale(random: Random, least: number, most: number): number {
  // Whole doublings and a linear rest: powers and logarithms differ between engines in their last bits.
  let doublings = 0;
  while (least * 2 ** (doublings + 1) < most) doublings++;
  return Math.min(most, least * 2 ** random.below(doublings + 1) * (1 + random.next()));
}
