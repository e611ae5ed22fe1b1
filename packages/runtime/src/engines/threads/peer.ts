import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Codec } from "../../wire/codec.js";
import { type Queue, Word } from "../../wire/queue.js";
import { Packing } from "../../wire/shape.js";
import type { Packet } from "./protocol.js";

/** One end of the `MessageChannel` to a neighbouring worker. */
export class Peer {
  private codec: Codec | undefined;
  private shapesTold = 0;
  /** Our number for each of the other end's shapes. */
  private readonly numbers: number[] = [Packing.whole];

  constructor(
    readonly block: number,
    readonly port: MessagePort,
  ) {}

  /** Sends all of `outbox`, and empties it. */
  send(outbox: Queue, codec: Codec): void {
    if (this.codec !== codec) this.shapesTold = 0;
    this.codec = codec;
    const words = outbox.words.slice(0, outbox.tail).buffer;
    let batch: Packet = words;
    const boxes = outbox.clear();
    if (boxes.length > 0 || this.shapesTold < codec.shapes.length) {
      const told = this.shapesTold;
      batch = { words, boxes, firstShape: told + 1, shapes: codec.shapes.slice(told) };
      this.shapesTold = codec.shapes.length;
    }
    // Copied, never transferred: once a thread has detached one buffer, V8 checks every typed array on every access.
    this.port.postMessage(batch);
  }

  /** Moves the oldest waiting batch to the end of `inbox`. False if there is none. */
  receive(inbox: Queue, codec: Codec): boolean {
    const batch: Packet | undefined = receiveMessageOnPort(this.port)?.message;
    if (!batch) return false;
    const { numbers } = this;
    if (!(batch instanceof ArrayBuffer)) {
      for (const [offset, shape] of batch.shapes.entries()) numbers[batch.firstShape + offset] = codec.learn(shape);
      for (const box of batch.boxes) inbox.putBox(box);
    }
    const received = new Int32Array(batch instanceof ArrayBuffer ? batch : batch.words);
    const words = inbox.roomFor(received.length + Word.most);
    const start = inbox.tail;
    const tail = start + received.length;
    inbox.tail = tail;
    words.set(received, start);
    for (let at = start; at < tail; at += codec.sizes[words[at + Word.shape]])
      words[at + Word.shape] = numbers[words[at + Word.shape]];
    return true;
  }
}
