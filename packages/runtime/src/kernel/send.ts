import type { Message, Self } from "../model/index.js";
import { Word } from "../wire/queue.js";
import { notingSends } from "./message-notes.js";
import type { Processes } from "./processes.js";

type Send = Self<Message>["send"];

export function createSenders(host: Processes): Pick<Self<Message>, "send" | "broadcast"> {
  const { gate, network } = host;
  const { notes } = host.algorithm.problem;
  const send = notes ? notingSends(host, createSend(host)) : createSend(host);
  if (!gate && !notes) return { send, broadcast: createBroadcast(host, send) };
  return {
    send(port, message) {
      if (!gate || gate.pass([port]).length > 0) send(port, message);
    },
    broadcast(message, exceptPort) {
      const ports: number[] = [];
      for (let port = 0; port < network.degree(host.process); port++) if (port !== exceptPort) ports.push(port);
      for (const port of gate?.pass(ports) ?? ports) send(port, message);
    },
  };
}

/** A closure over constants, because V8 inlines only some 900 bytes of code into the delivery loop. */
function createSend(host: Processes): Send {
  const { address, router, repair } = host;
  const { sentByShape } = router;
  const { chain } = router.codec;
  const send = (port: number, message: Message): void => {
    let keys = 0;
    for (const _key in message) keys++;
    const queue = address(port);
    const shape = chain.next?.write(queue, message, message?.type, keys) ?? router.sendNew(queue, message);
    sentByShape[shape]++;
    host.observer?.sent(port, message, shape);
  };
  return repair ? (port, message) => send(port, repair.number(host.process, port, message)) : send;
}

/** A message that is all words is packed once, and its record copied for the other ports. */
function createBroadcast(host: Processes, send: Send): Self<Message>["broadcast"] {
  const { address, network, router, repair } = host;
  const { sentByShape, codec } = router;
  const { chain, sizes, boxCounts } = codec;
  return (message, exceptPort) => {
    const degree = network.degree(host.process);
    let port = exceptPort === 0 ? 1 : 0;
    if (!repair && port < degree) {
      let keys = 0;
      for (const _key in message) keys++;
      const first = address(port);
      const start = first.tail;
      const shape = chain.next?.write(first, message, message?.type, keys) ?? router.sendNew(first, message);
      const size = sizes[shape];
      sentByShape[shape]++;
      host.observer?.sent(port, message, shape);
      if (boxCounts[shape] === 0) {
        for (let at = Word.fields; at < size; at++) FIELDS[at] = first.words[start + at];
        while (++port < degree) {
          if (port === exceptPort) continue;
          const queue = address(port);
          const { words, tail } = queue;
          words[tail + Word.shape] = shape;
          for (let at = Word.fields; at < size; at++) words[tail + at] = FIELDS[at];
          queue.tail = tail + size;
          sentByShape[shape]++;
          host.observer?.sent(port, message, shape);
        }
      }
      port++;
    }
    for (; port < degree; port++) if (port !== exceptPort) send(port, message);
  };
}

const FIELDS = new Int32Array(Word.most);
