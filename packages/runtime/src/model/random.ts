// Random numbers are hashes of (seed, purpose, owner, count), so a stream is the same wherever its owner runs.
// Recordings depend on these values: they must never change.

import { demand } from "./errors.js";

export const Purpose = {
  process: 1,
  delay: 2,
  holdBack: 3,
  drop: 4,
  duplicate: 5,
  schedule: 6,
  network: 7,
  slow: 8,
  search: 9,
  input: 10,
  choice: 11,
  action: 12,
} as const;

/** Folds `value` into a 32-bit hash. */
export function mix(hash: number, value: number): number {
  let bits = Math.imul(hash ^ value, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return ((bits ^ (bits >>> 13)) + 0x9e3779b9) | 0;
}

export function streamKey(seed: number, purpose: number): number {
  return mix(mix(mix(purpose, 0), seed | 0), Math.floor(seed / 2 ** 32));
}

/** The `count`th number in [0, 1) of `owner`'s stream under `key`. */
export function draw(key: number, owner: number, count: number): number {
  return (mix(mix(mix(key, owner), count), key) >>> 0) / 2 ** 32;
}

/** A seeded sequence of random numbers, the same on every JavaScript engine. */
export class Random {
  private key: number;
  private count = 0;
  /** Drawn one call ahead, so that the caller need not wait for the hash. */
  private upcoming = 0;

  constructor(seed: number, purpose: number = Purpose.search) {
    this.key = streamKey(seed, purpose);
    this.next();
  }

  /** Makes all further numbers depend on `seed` too. */
  fork(seed: number): void {
    this.key = mix(this.key, seed);
    this.next();
  }

  /** A number in [0, 1). */
  next(): number {
    const { upcoming } = this;
    this.count = (this.count + 1) | 0;
    this.upcoming = draw(this.key, 0, this.count);
    return upcoming;
  }

  /** An integer in [0, bound). */
  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const chosen = this.below(last + 1);
      const item = items[last];
      items[last] = items[chosen];
      items[chosen] = item;
    }
    return items;
  }
}

export function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000_000);
}

export function checkSeed(seed: number): number {
  demand(Number.isSafeInteger(seed) && seed >= 0, `The seed must be a whole number from 0 to 2^53, not ${seed}.`);
  return seed;
}
