import type { Message } from "../model/algorithm.js";
import type { Host } from "./host.js";
import { Word } from "./queue.js";
import { Packing } from "./shape.js";

/**
 * `self.send`: writes a record's header into the right queue, and has the codec complete it. It is one flat closure over
 * constants because V8 inlines only some 900 bytes of code into the delivery loop, and a call costs a fifth of a message.
 */
export function createSend(host: Host): (port: number, message: Message) => void {
  const { network, post, observer, depths } = host;
  const { inbox, queueByRun, shift, sentByShape } = post;
  const { chain } = post.codec;
  return (port, message) => {
    let keys = 0;
    for (const _key in message) keys++;
    const from = host.process;
    const to = network.neighbour(from, port);
    if (to < 0 || --host.sendsLeft < 0) host.refuseSend(port);
    const routed = queueByRun[to >>> shift];
    // A branch is predicted, so the writes below need not wait for the look-up.
    const queue = routed === inbox ? inbox : routed;
    const words = queue.roomFor(Packing.longestRecord);
    const at = queue.tail;
    words[at] = to;
    words[at + Word.port] = network.farPort(from, port);
    words[at + Word.depth] = depths[from] + 1;
    const shape = chain.next?.write(queue, words, at, message, message?.type, keys) ?? post.sendNew(queue, message);
    sentByShape[shape]++;
    observer?.sent(port, message, shape);
  };
}
