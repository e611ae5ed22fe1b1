import type { Message } from "../model/algorithm.js";
import type { Network } from "../model/network.js";
import { Paged } from "./paged.js";

/** A message that has reached its receiver's block, and waits for its turn. */
export class Envelope {
  readonly kind = "message";
  /** Delivered or dropped. Schedulers skip it when they come to it. */
  gone = false;
  /** Why it is out of the scheduler's line: it waits for an earlier message, or for a later one to pass it. */
  waitsFor: "earlier" | "later" | undefined = undefined;
  /** It is a duplicate, or has one. */
  duplicated = false;
  /** The link's messages form a circle. */
  older: Envelope = this;
  newer: Envelope = this;

  constructor(
    readonly process: number,
    readonly port: number,
    readonly link: number,
    readonly sequence: number,
    readonly message: Message,
    readonly shape: number,
    readonly depth: number,
  ) {}
}

/** The messages in flight on each link that ends in a block, oldest first. */
export class Links {
  count = 0;
  private readonly oldest: Paged<Envelope>;
  private readonly arrivals: Int32Array;

  constructor(private readonly network: Network) {
    this.oldest = new Paged(2 * network.edges);
    this.arrivals = new Int32Array(2 * network.edges);
  }

  /** Messages must be added in the order sent, which queues and ports both keep. */
  add(process: number, port: number, message: Message, shape: number, depth: number): Envelope {
    const link = this.network.link(process, port);
    const envelope = new Envelope(process, port, link, this.arrivals[link]++, message, shape, depth);
    const oldest = this.oldest.get(link);
    if (oldest) this.insertAfter(oldest.older, envelope);
    else {
      this.oldest.set(link, envelope);
      this.count++;
    }
    return envelope;
  }

  insertAfter(older: Envelope, envelope: Envelope): void {
    envelope.older = older;
    envelope.newer = older.newer;
    older.newer.older = envelope;
    older.newer = envelope;
    this.count++;
  }

  remove(envelope: Envelope): void {
    const { link, older, newer } = envelope;
    if (this.isOldest(envelope)) this.oldest.set(link, newer === envelope ? undefined : newer);
    older.newer = newer;
    newer.older = older;
    // Left linked, a dead envelope in the old generation would keep all its successors from being collected young.
    envelope.older = envelope.newer = envelope;
    envelope.gone = true;
    this.count--;
  }

  isOldest(envelope: Envelope): boolean {
    return this.oldest.get(envelope.link) === envelope;
  }

  rankOf(envelope: Envelope): number {
    const oldest = this.oldest.get(envelope.link);
    let rank = 0;
    for (let each = envelope; each !== oldest; each = each.older) rank++;
    return rank;
  }

  at(process: number, port: number, rank: number): Envelope | undefined {
    if (!(port >= 0 && port < this.network.degree(process))) return undefined;
    const oldest = this.oldest.get(this.network.link(process, port));
    let envelope = oldest;
    for (let passed = 0; envelope && passed < rank; passed++) {
      envelope = envelope.newer === oldest ? undefined : envelope.newer;
    }
    return envelope;
  }

  /** Each message with its rank, by receiver, then port. */
  *all(): Generator<[Envelope, number]> {
    if (this.count === 0) return;
    for (const [, oldest] of this.oldest.entries()) {
      let [envelope, rank] = [oldest, 0];
      do {
        yield [envelope, rank++];
        envelope = envelope.newer;
      } while (envelope !== oldest);
    }
  }
}
