/** A counter, with the id of its process to break ties: a timestamp, a ballot or a tag. */
export type Stamp = readonly [counter: number, id: number];

export const FIRST_STAMP: Stamp = [0, 0];

export const isBefore = (one: Stamp, other: Stamp): boolean =>
  one[0] < other[0] || (one[0] === other[0] && one[1] < other[1]);

export const isSame = (one: Stamp, other: Stamp): boolean => one[0] === other[0] && one[1] === other[1];
