import { setTimeout } from "node:timers/promises";
import { Redis, type RedisOptions } from "ioredis";
import { InputError } from "ringleader";
import { demand, messageOf, QueueError } from "ringleader/internal";
import { Connector } from "./connector.js";

const PASSWORD_VARIABLE = "RINGLEADER_QUEUE_PASSWORD";
const CONNECT_MS = 10_000;
const RECONNECT_MS = 250;
const FAREWELL_MS = 2000;

interface Address {
  /** Without the user or the password. */
  readonly shown: string;
  readonly options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

/** No message quotes the text: where it does not parse, any part of it may be the password. */
function parseAddress(text: string): Address {
  const url = /^\s*rediss?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  const form = "A queue is named as redis://HOST:PORT, or as rediss://HOST:PORT for TLS";
  const escaping = `put a password that has signs such as / # ? % in ${PASSWORD_VARIABLE}`;
  demand(url?.hostname && /^\/?\d*$/.test(url.pathname) && !url.search && !url.hash, `${form}; ${escaping}.`);
  const [first, second] = [url.username, url.password].map((part) => {
    try {
      return decodeURIComponent(part);
    } catch {
      throw new InputError(`The queue's URL has a % that begins no escape; ${escaping}.`);
    }
  });
  const given = second || process.env[PASSWORD_VARIABLE];
  // As for redis-cli, a single word before the @ is a password, unless there is another.
  const [username, password] = given ? [first, given] : ["", first];
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const [port, db] = [Number(url.port || 6379), Number(url.pathname.slice(1))];
  const tls = url.protocol === "rediss:" ? {} : undefined;
  return {
    shown: `${url.protocol}//${url.hostname}:${port}${db === 0 ? "" : `/${db}`}`,
    options: { host, port, db, username, password, tls },
  };
}

/** A connection that has been made once, and is made again for as long as it takes. Requests wait meanwhile. */
export class Connection {
  readonly redis: Redis;
  /** A connection that has subscribed can do nothing else. */
  private readonly subscriber: Redis;

  private constructor(private readonly address: Address) {
    this.redis = new Redis({
      ...address.options,
      Connector,
      protocol: 2,
      lazyConnect: true,
      keepAlive: 5000,
      maxRetriesPerRequest: null,
      retryStrategy: () => RECONNECT_MS,
    });
    this.subscriber = this.redis.duplicate();
    // Each BullMQ queue listens too, and a worker has one for each command.
    this.redis.setMaxListeners(0);
  }

  static async open(url: string): Promise<Connection> {
    const connection = new Connection(parseAddress(url));
    const clients = [connection.redis, connection.subscriber];
    // The listeners stay: later errors are those of a server that is being waited for.
    const failed = new Promise((_, reject) => clients.map((client) => client.on("error", reject)));
    try {
      const connecting = Promise.race([failed, Promise.all(clients.map((client) => client.connect()))]);
      if (!(await within(CONNECT_MS, connecting))) throw new Error("ETIMEDOUT");
      return connection;
    } catch (error) {
      connection.close();
      throw connection.explain(error);
    }
  }

  get shown(): string {
    return this.address.shown;
  }

  get isUp(): boolean {
    return this.redis.status === "ready" && this.subscriber.status === "ready";
  }

  /** A message that cannot go now is dropped, since its like will follow. */
  async publish(channel: string, message: object): Promise<void> {
    if (this.isUp) await this.redis.publish(this.channel(channel), JSON.stringify(message));
  }

  /** Resolves to a function that stops listening. */
  async subscribe(channel: string, listener: (message: string) => void): Promise<() => void> {
    const name = this.channel(channel);
    const hear = (from: string, message: string): void => void (from === name && listener(message));
    this.subscriber.on("message", hear);
    await this.subscriber.subscribe(name).catch((error) => Promise.reject(this.explain(error)));
    return () => void this.subscriber.off("message", hear);
  }

  /** The error is not kept as a cause, since it may hold the request that gave the password. */
  explain(error: unknown): QueueError {
    if (error instanceof QueueError) return error;
    const { password, tls } = this.address.options;
    const message = messageOf(error).trim().replace(/\.$/, "");
    const causes: [RegExp, string][] = [
      [/ECONNREFUSED/, "nothing listens there"],
      [/ENOTFOUND|EAI_AGAIN/, "there is no such host"],
      [/NOAUTH/, `it needs a password, in the URL or in ${PASSWORD_VARIABLE}`],
      [/WRONGPASS|invalid password/, "it refuses the user or the password"],
      [/ERR_ACCESS_DENIED/, "Node's permission model forbids the network, so add --allow-net"],
      [/\bDENIED/, "it is in protected mode, so give it a password"],
      [/\bOOM\b/, "its memory is full"],
      [/CERT|SIGNATURE/, "its certificate is not valid for that host, or its authority is not in NODE_EXTRA_CA_CERTS"],
      [/ETIMEDOUT|EHOSTUNREACH|ENETUNREACH/, `it does not answer${tls ? ", or not with TLS" : ""}`],
      [/ECONNRESET|EPIPE|Connection is closed/, `it hung up${tls ? "" : ", so it may need rediss://"}`],
    ];
    const known = causes.find(([sign]) => sign.test(`${Object(error).code} ${message}`));
    const cause = known?.[1] ?? (password ? message.replaceAll(password, "***") : message);
    return new QueueError(`Cannot use the server at ${this.shown}: ${cause}.`);
  }

  close(): void {
    this.redis.disconnect();
    this.subscriber.disconnect();
  }

  /** Channels, unlike keys, are common to all of a server's databases. */
  private channel(name: string): string {
    return `${name}:${this.address.options.db}`;
  }
}

/** Whether `work` ended in time. */
async function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  const timer = new AbortController();
  return Promise.race([work.then(() => true), setTimeout(ms, false, timer)]).finally(() => timer.abort());
}

/** For tidying up, which a server that has gone must neither hold up nor turn into a failure. */
export async function tidy(work: () => Promise<unknown>): Promise<void> {
  await within(FAREWELL_MS, work()).catch(() => undefined);
}
