// A worker's side of a queue: it answers announcements, and serves the commands whose code it has.
import { randomUUID } from "node:crypto";
import { availableParallelism, hostname } from "node:os";
import { type Algorithm, InputError, LIMITS } from "ringleader";
import { counted, demand, messageOf, type QueueWorker, type ServeOptions, showList } from "ringleader/internal";
import { Connection, tidy } from "./connection.js";
import { Consumer, type Match } from "./consumer.js";
import {
  type AlgorithmName,
  ANNOUNCE_MS,
  ANNOUNCEMENTS,
  type Announcement,
  nameOf,
  parseAnnouncement,
  type Reply,
  repliesTo,
  unpack,
  VERSION,
} from "./protocol.js";
import { Semaphore } from "./semaphore.js";

/** A killed worker's job is free after this, and is noticed within two thirds of it more. */
const LOCK_MS = 15_000;
/** A command that misses so many announcements, while the server is there, has been killed. */
const MOST_MISSED = 60;

interface Held extends AlgorithmName {
  readonly algorithm: Algorithm;
}

/** A command that has been heard of. It has a consumer or a mismatch. */
interface Command {
  readonly consumer?: Consumer;
  readonly mismatch?: string;
  missed: number;
}

/** Does commands' jobs until it is closed. */
export async function serveQueue(options: ServeOptions): Promise<QueueWorker> {
  const { threads = availableParallelism(), algorithms = [] } = options;
  demand(
    Number.isInteger(threads) && threads >= 1 && threads <= LIMITS.threads,
    `A worker's threads are a whole number from 1 to ${LIMITS.threads}, not ${threads}.`,
  );
  const held = await Promise.all(algorithms.map(async (algorithm) => ({ ...(await nameOf(algorithm)), algorithm })));
  const worker = new Worker(await Connection.open(String(options.queue)), held, threads, options);
  await worker.listen().catch(async (error) => {
    await worker.close();
    throw error;
  });
  return { close: () => worker.close() };
}

class Worker {
  private readonly id = randomUUID();
  private readonly commands = new Map<string, Command>();
  private readonly leaving = new Set<Promise<void>>();
  /** Commands take turns at the threads. */
  private readonly turns: Semaphore;
  private readonly timer = setInterval(() => this.tick(), ANNOUNCE_MS);
  private unsubscribe: (() => void) | undefined;
  private wasUp = true;
  private lastNote = "";

  constructor(
    private readonly connection: Connection,
    private readonly held: readonly Held[],
    private readonly threads: number,
    private readonly options: ServeOptions,
  ) {
    this.turns = new Semaphore(threads);
  }

  async listen(): Promise<void> {
    const { connection, held, threads } = this;
    this.unsubscribe = await connection.subscribe(ANNOUNCEMENTS, (message) => this.hear(message));
    const code = showList(["the built-ins", ...new Set(held.flatMap(({ file }) => file ?? []))]);
    this.note(`Waiting for jobs from ${connection.shown}, with ${counted(threads, "thread")}, for ${code}.`);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.unsubscribe?.();
    const replies = [...this.commands.keys()].map((id) => {
      this.leave(id);
      return this.reply(id, { threads: 0 });
    });
    await Promise.all([...this.leaving, tidy(() => Promise.all(replies))]);
    this.connection.close();
  }

  private hear(message: string): void {
    const announcement = parseAnnouncement(message);
    if (!announcement) this.note("A command's announcement is malformed, so it is ignored.");
    else if (announcement.ended) this.leave(announcement.id);
    else {
      const command = this.commands.get(announcement.id) ?? this.join(announcement);
      this.commands.set(announcement.id, { ...command, missed: 0 });
      void this.reply(announcement.id, { threads: command.consumer ? this.threads : 0, mismatch: command.mismatch });
    }
  }

  private join(announcement: Announcement): Command {
    const { connection, threads, turns, options } = this;
    try {
      const { id, version } = announcement;
      demand(version === VERSION, `it has Ringleader ${VERSION}, and the command has ${version}.`);
      const kind = options.kinds.find(({ name }) => name === announcement.kind);
      demand(kind, `it knows no jobs of the kind ${announcement.kind}.`);
      const matches = announcement.algorithms.map((name) => this.match(name));
      const executor = kind.open(unpack<never>(announcement.settings, "the command"), threads);
      const note = (text: string): void => this.note(text);
      const lockMs = options.lockMs ?? LOCK_MS;
      const consumer = new Consumer(connection, id, { executor, matches, threads, turns, lockMs, note });
      this.note(`Working on a ${kind.name} of ${showList(matches.map(({ algorithm }) => algorithm.name))}.`);
      return { consumer, missed: 0 };
    } catch (error) {
      const cause = error instanceof InputError ? error.message : `the command is malformed: ${messageOf(error)}.`;
      this.note(`This worker leaves a command to others: ${cause}`);
      return { mismatch: `The worker on ${hostname()} cannot help: ${cause}`, missed: 0 };
    }
  }

  private match({ name, digest, file }: AlgorithmName): Match {
    const namesakes = this.held.filter((each) => each.name === name);
    const same = namesakes.find((each) => each.digest === digest);
    if (same) return { algorithm: same.algorithm, ownFile: same.file, commandsFile: file };
    const other = namesakes.find((each) => each.file);
    demand(digest, `it has no built-in ${name}.`);
    demand(other, `it was not given the file of ${name}, so start it with a copy of ${file}.`);
    throw new InputError(
      `its ${other.file} (digest ${other.digest}) differs from the command's ${file} (digest ${digest}), so start it again with the same code, under the same file name.`,
    );
  }

  private leave(id: string): void {
    const { consumer } = this.commands.get(id) ?? {};
    this.commands.delete(id);
    if (!consumer) return;
    this.note(`Left a command, after ${counted(consumer.done, "job")}.`);
    const closing = consumer.close().finally(() => this.leaving.delete(closing));
    this.leaving.add(closing);
  }

  private tick(): void {
    const { isUp, shown } = this.connection;
    if (isUp !== this.wasUp) this.note(`The server at ${shown} ${isUp ? "is back" : "has gone: waiting for it"}.`);
    this.wasUp = isUp;
    for (const [id, command] of this.commands) if (isUp && ++command.missed > MOST_MISSED) this.leave(id);
  }

  private reply(command: string, reply: Omit<Reply, "worker">): Promise<void> {
    const { connection } = this;
    return connection
      .publish(repliesTo(command), { ...reply, worker: this.id })
      .catch((error) => this.note(connection.explain(error).message));
  }

  private note(text: string): void {
    if (text !== this.lastNote) this.options.onNote?.(text);
    this.lastNote = text;
  }
}
