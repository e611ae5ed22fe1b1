import { connect, isIP, type Socket } from "node:net";
import { connect as connectSecurely } from "node:tls";
import { AbstractConnector, type RedisOptions } from "ioredis";

/**
 * Makes the sockets of every connection, BullMQ's included. With ioredis's own, a TLS socket that is closed during
 * its handshake can fail twice, and the second error ends the program.
 */
export class Connector extends AbstractConnector {
  constructor(private readonly options: unknown) {
    super(0);
  }

  async connect(): Promise<Socket> {
    const { host = "", port = 0, tls } = this.options as RedisOptions;
    const servername = isIP(host) ? undefined : host;
    this.stream = tls ? connectSecurely({ host, port, servername }) : connect({ host, port });
    return this.stream.on("error", (error) => {
      this.firstError ??= error;
    });
  }

  override disconnect(): void {
    this.stream?.destroy();
  }
}
