// Whether a register's operations are linearizable, claim by claim, after Gibbons and Korach, "Testing Shared Memories" (1997).
// A write and the reads of its value take effect next to each other, as a cluster. One cluster comes before another if some
// operation of it ends before one of the other begins. The operations are linearizable unless that holds both ways for a pair.
import { type Claim, type Claimant, sameValue, showValue, showWithin, WHOLE } from "../model/index.js";

interface Cluster {
  readonly value: unknown;
  /** The id of the writer, while the write may yet return. */
  readonly writer: number | null;
  /** Among its operations. Until one of them has ended, `firstEnd` is infinite. */
  readonly firstEnd: number;
  readonly lastBegin: number;
}

/** One way of matching the reads so far with writes. There are several only where writes have equal values. */
export interface Matching {
  readonly clusters: Cluster[];
  /** Those that have not returned. */
  readonly reads: { readonly reader: number; readonly begin: number }[];
}

/** Beyond this, judging one claim would take seconds. */
const MOST_MATCHINGS = 5000;

export const atFirst = (value: unknown): Matching[] => [
  { clusters: [{ value, writer: null, firstEnd: 0, lastBegin: 0 }], reads: [] },
];

export function afterClaim(matchings: Matching[], claim: Claim, { id, name }: Claimant): Matching[] | string {
  if (claim?.register === undefined) return matchings;
  const next = matchings.flatMap((each) =>
    claim.register === "return" ? afterReturn(each, id, claim.value) : afterBegin(each, id, claim),
  );
  if (next.length === 0) {
    const allowed = matchings.flatMap((each) => readableBy(each, id).map(({ value }) => showValue(value)));
    return `${name} read ${showValue(claim.value)}, but the other operations allow only ${[...new Set(allowed)].join(" or ")}`;
  }
  const distinct = new Map(next.map(simplified).map((each) => [next.length > 1 ? keyOf(each) : "", each]));
  if (distinct.size > MOST_MATCHINGS)
    throw new Error("too many writes at once have equal values: give each write a value of its own");
  return [...distinct.keys()].sort().map((key) => distinct.get(key) as Matching);
}

const keyOf = (value: unknown): string => showWithin(value, WHOLE);

/** Later than every time in it. */
function nowIn({ clusters, reads }: Matching): number {
  const times = [
    ...clusters.flatMap(({ firstEnd, lastBegin }) => (firstEnd < Infinity ? [firstEnd, lastBegin] : lastBegin)),
    ...reads.map(({ begin }) => begin),
  ];
  return 1 + Math.max(...times);
}

/** An operation that the process had open, as before a restart, never returns. */
function afterBegin(matching: Matching, id: number, { register, value }: Claim): Matching {
  const now = nowIn(matching);
  const clusters = matching.clusters.map((each) => (each.writer === id ? { ...each, writer: null } : each));
  const reads = matching.reads.filter(({ reader }) => reader !== id);
  if (register === "write") clusters.push({ value, writer: id, firstEnd: Infinity, lastBegin: now });
  else reads.push({ reader: id, begin: now });
  return { clusters, reads };
}

function afterReturn(matching: Matching, id: number, value: unknown): Matching[] {
  const now = nowIn(matching);
  const read = matching.reads.find(({ reader }) => reader === id);
  const reads = matching.reads.filter((each) => each !== read);
  const changing = (old: Cluster | undefined, change: Partial<Cluster>): Matching => ({
    reads,
    clusters: matching.clusters.map((each) =>
      each === old ? { ...each, firstEnd: Math.min(each.firstEnd, now), ...change } : each,
    ),
  });
  const written = matching.clusters.find(({ writer }) => writer === id);
  if (!read) return [changing(written, { writer: null })];
  const sources = readableBy(matching, id).filter((each) => sameValue(each.value, value));
  // A choice that constrains nothing further is as good as any other.
  const free = sources.find(({ firstEnd, lastBegin }) => firstEnd < now && lastBegin >= read.begin);
  return (free ? [free] : sources).map((each) => changing(each, { lastBegin: Math.max(each.lastBegin, read.begin) }));
}

function readableBy({ clusters, reads }: Matching, id: number): Cluster[] {
  return readableAt(clusters, reads.find(({ reader }) => reader === id)?.begin as number);
}

/** Those that a read which begins then can return: no later cluster has an operation that ended before. */
function readableAt(clusters: readonly Cluster[], begin: number): Cluster[] {
  const [latest, second] = clusters
    .filter(({ firstEnd }) => firstEnd < begin)
    .sort((one, other) => other.lastBegin - one.lastBegin);
  return clusters.filter((each) => each.firstEnd >= ((each === latest ? second : latest)?.lastBegin ?? 0));
}

/** Keeps only what can matter, in a fixed order, so that a search sees equal states as equal. */
function simplified(matching: Matching): Matching {
  const readBegins = matching.reads.map(({ begin }) => begin);
  const kept = readableAt(matching.clusters, Math.min(nowIn(matching), ...readBegins));
  // Only which ends come before which beginnings matters, so time moves on just where a beginning follows an end.
  const ends = new Set(kept.map(({ firstEnd }) => firstEnd));
  const begins = new Set([...kept.map(({ lastBegin }) => lastBegin), ...readBegins]);
  const ranks = new Map<number, number>();
  let [rank, hasEnded] = [0, false];
  for (const time of Float64Array.from(new Set([...begins, ...ends])).sort()) {
    if (hasEnded && begins.has(time)) [rank, hasEnded] = [rank + 1, false];
    hasEnded ||= ends.has(time);
    ranks.set(time, time < Infinity ? rank : time);
  }
  const rankOf = (time: number): number => ranks.get(time) as number;
  return {
    clusters: kept
      .map((each) => ({ ...each, firstEnd: rankOf(each.firstEnd), lastBegin: rankOf(each.lastBegin) }))
      .map((each) => [keyOf(each), each] as const)
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([, each]) => each),
    reads: matching.reads
      .map(({ reader, begin }) => ({ reader, begin: rankOf(begin) }))
      .sort((one, other) => one.reader - other.reader),
  };
}
