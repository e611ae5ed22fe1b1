// Closures over constants, because V8 inlines only some 900 bytes of code into the delivery loop, and a call costs a
// fifth of a message.
import type { Message } from "../model/algorithm.js";
import { type Queue, Word } from "../wire/queue.js";
import type { Host } from "./host.js";

/** Begins a record for that port, at the tail of the queue that it returns. The shape and the fields are still to come. */
export type Address = (port: number) => Queue;

export function createAddress(host: Host): Address {
  const { network, depths } = host;
  const { inbox, queueByRun, shift } = host.post;
  return (port) => {
    const from = host.process;
    const to = network.neighbour(from, port);
    if (to < 0 || --host.sendsLeft < 0) host.refuseSend(port);
    const routed = queueByRun[to >>> shift];
    // A branch is predicted, so the writes below need not wait for the look-up.
    const queue = routed === inbox ? inbox : routed;
    const words = queue.roomFor(Word.most);
    const at = queue.tail;
    words[at] = to;
    words[at + Word.port] = network.farPort(from, port);
    words[at + Word.depth] = depths[from] + 1;
    return queue;
  };
}

/** `self.send`. */
export function createSend({ address, post, observer }: Host): (port: number, message: Message) => void {
  const { sentByShape } = post;
  const { chain } = post.codec;
  return (port, message) => {
    let keys = 0;
    for (const _key in message) keys++;
    const queue = address(port);
    const shape = chain.next?.write(queue, message, message?.type, keys) ?? post.sendNew(queue, message);
    sentByShape[shape]++;
    observer?.sent(port, message, shape);
  };
}
