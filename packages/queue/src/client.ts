// A command's side of a queue.
import { homedir } from "node:os";
import { freshSeed, type QueueClient, type QueueOptions } from "ringleader/internal";
import { Announcer } from "./announcer.js";
import { Connection, tidy } from "./connection.js";
import { digestOf, nameOf, pack, VERSION } from "./protocol.js";
import { QueueExecutor } from "./queue-executor.js";
import { KEEP_SECONDS, removeAbandoned, resultsKey, seedKey } from "./store.js";

/** The same when one user gives a command again, on any machine that has the same home folder. */
function commandId(description: unknown): string {
  return digestOf([homedir(), VERSION, description]);
}

/** Does `work` with a connection. What the server keeps for a second attempt is cleared once `work` has succeeded. */
export async function withQueue<Result>(
  options: QueueOptions,
  work: (queue: QueueClient) => Promise<Result>,
): Promise<Result> {
  const connection = await Connection.open(String(options.queue));
  const { redis } = connection;
  const kept: string[] = [];
  const refuse = (error: unknown): Promise<never> => Promise.reject(connection.explain(error));
  const client: QueueClient = {
    async seed(description) {
      const key = seedKey(commandId(description));
      const fresh = freshSeed();
      kept.push(key);
      await redis.set(key, fresh, "EX", KEEP_SECONDS, "NX").catch(refuse);
      return Number((await redis.get(key).catch(refuse)) ?? fresh);
    },

    async open({ name: kind }, algorithms, settings, description) {
      const names = await Promise.all(algorithms.map(nameOf));
      const id = commandId([kind, names, settings, description]);
      kept.push(resultsKey(id));
      const announcement = { id, version: VERSION, kind, algorithms: names, settings: pack(settings) };
      const announcer = new Announcer(connection, announcement, options);
      await announcer.start().catch(async (error) => {
        await tidy(() => announcer.stop());
        throw error;
      });
      return new QueueExecutor(connection, id, algorithms, announcer, options.signal);
    },
  };
  try {
    await tidy(() => removeAbandoned(connection));
    const result = await work(client);
    await tidy(() => redis.del(kept));
    return result;
  } finally {
    connection.close();
  }
}
