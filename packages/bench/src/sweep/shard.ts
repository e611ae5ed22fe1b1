import { type Algorithm, generate, run } from "ringleader";
import { catalogue } from "ringleader/algorithms";
import { boundAt, demand } from "ringleader/internal";
import { groupBy } from "../statistics.js";
import { rolesAt, type Trial } from "./trial.js";

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export interface Task {
  readonly algorithm: Algorithm;
  readonly trial: Trial;
}

type Cost = (n: number) => number;

/**
 * One shard's tasks, in their order. Every shard works out the same split by itself: from the dearest point to the
 * cheapest, a point's seeds are dealt round the shards, starting with those that have least to do.
 */
export async function shardOf(tasks: readonly Task[], { index, count }: Shard): Promise<Task[]> {
  demand(
    Number.isInteger(index) && Number.isInteger(count) && index >= 1 && index <= count,
    `Shards are numbered from 1 to their count, so there is no shard ${index}/${count}.`,
  );
  const points: { tasks: Task[]; cost: number }[] = [];
  for (const curve of groupBy(tasks, ({ algorithm, trial }) => `${trial.order} ${algorithm.name}`).values()) {
    const costOf = await estimate(curve[0]);
    // Rounding keeps machines whose arithmetic differs in the last digit to one split.
    for (const [n, seeds] of groupBy(curve, ({ trial }) => trial.n))
      points.push({ tasks: seeds, cost: Number(costOf(n).toPrecision(4)) });
  }
  const shards = Array.from({ length: Math.min(count, tasks.length) }, (_, at) => ({ number: at + 1, load: 0 }));
  const mine = new Set<Task>();
  for (const point of points.sort((one, other) => other.cost - one.cost)) {
    shards.sort((one, other) => one.load - other.load);
    for (const [at, task] of point.tasks.entries()) {
      const shard = shards[at % shards.length];
      shard.load += point.cost;
      if (shard.number === index) mine.add(task);
    }
  }
  return tasks.filter((task) => mine.has(task));
}

const [SMALL, LARGE] = [32, 128];

/**
 * Messages at a size. A built-in's are extrapolated from two small seeded runs. A user's algorithm might not repeat
 * itself, and shards that saw different counts would split the work differently, so it goes by its bound.
 */
async function estimate({ algorithm, trial: { topology, order } }: Task): Promise<Cost> {
  if (!catalogue.includes(algorithm)) {
    return (n) => {
      const edges = topology === "complete" ? (n * (n - 1)) / 2 : n;
      return boundAt(algorithm, { n, edges, initiators: n }) || 1 + edges * Math.log2(n);
    };
  }
  const messagesAt = async (n: number): Promise<number> => {
    const network = generate({ n, topology, order, seed: 1 });
    return (await run(algorithm, { network, roles: rolesAt(algorithm, {}, n), seed: 1, engine: "sim" })).messages.total;
  };
  const [small, large] = [await messagesAt(SMALL), await messagesAt(LARGE)];
  const exponent = Math.log(large / small) / Math.log(LARGE / SMALL);
  return (n) => large * (n / LARGE) ** exponent;
}
