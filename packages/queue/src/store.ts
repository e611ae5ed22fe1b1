// What a command keeps on the server: its BullMQ queue, and the results and the seed that a second attempt takes up.
import { Queue } from "bullmq";
import type { Connection } from "./connection.js";
import { type JobData, PREFIX } from "./protocol.js";

/** How long that stays, when the command is not given again. */
export const KEEP_SECONDS: number = 7 * 86_400;
/** The commands that have a queue, by when they were last alive. BullMQ's keys cannot be made to expire. */
const COMMANDS = `${PREFIX}:commands`;

export type JobQueue = Queue<JobData, string>;

export function resultsKey(command: string): string {
  return `${PREFIX}:results:${command}`;
}

export function seedKey(command: string): string {
  return `${PREFIX}:seed:${command}`;
}

export function openQueue({ redis }: Connection, command: string): JobQueue {
  // The events are not read, and would hold a copy of each result.
  const options = { connection: redis, prefix: PREFIX, streams: { events: { maxLen: 1 } } };
  return new Queue<JobData, string>(command, options).on("error", () => {});
}

export async function keepAlive({ redis }: Connection, command: string): Promise<void> {
  await Promise.all([redis.zadd(COMMANDS, Date.now(), command), redis.expire(resultsKey(command), KEEP_SECONDS)]);
}

export async function removeQueue({ redis }: Connection, queue: JobQueue): Promise<void> {
  await queue.obliterate({ force: true }).finally(() => queue.close());
  await redis.zrem(COMMANDS, queue.name);
}

export async function removeAbandoned(connection: Connection): Promise<void> {
  for (const command of await connection.redis.zrangebyscore(COMMANDS, 0, Date.now() - 1000 * KEEP_SECONDS))
    await removeQueue(connection, openQueue(connection, command));
}
