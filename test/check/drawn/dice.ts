/** Gives a function that draws whole numbers below its argument. The same numbers give the same draws. */
export function dice(...numbers) {
  let state = 1;
  const stir = (number) => {
    state = Math.imul(state ^ (state >>> 15) ^ number, 0x9e3779b1) + 0x7f4a7c15;
    state = Math.imul(state ^ (state >>> 13), 0x85ebca6b);
    return state >>> 8;
  };
  for (const number of numbers) stir(number);
  return (count) => stir(0) % count;
}

export const idsOf = (seed, n) => Array.from({ length: n }, (_, process) => 4 * seed + process);

/** From this seed on, processes say too much for a search, and so postponed messages pile up. */
export const BUSY = 1000;

/** What kind of algorithm a seed stands for. A process finds the seed in its id, so one file holds them all. */
export function traitsOf(id) {
  const seed = id >> 2;
  const roll = dice(seed, 1);
  return {
    seed,
    alarms: seed % 3 === 0,
    busy: seed >= BUSY,
    oneWay: roll(3) === 0,
    postpones: roll(2) === 0 || seed >= BUSY,
    halts: roll(2) === 0,
    // With few outputs, the reduction has many steps to skip.
    quiet: roll(2) === 0,
    // With a short memory, many paths lead to one state.
    memory: [1, 2, 1009][roll(3)],
    reads: ["outputs", "outputs", "light", "both", "trail when lit"][roll(5)],
  };
}
