import type { Arriving } from "../kernel/index.js";
import { entryOf, type Network } from "../model/index.js";
import type { TracedStep } from "./causal-order.js";
import type { ProcessTrace } from "./tracer.js";

/** One copy of a message, from the step that put it on its link to the receiver's step that took it off. */
interface Passage extends Arriving {
  readonly origin: number;
  readonly from: number;
  until: number;
}

/** Which messages of a traced run are on their links at each cut. */
export class Traffic {
  size = 0;
  /** By receiver, then by port and place on the link. */
  private readonly passages = new Map<number, Passage[][][]>();

  constructor(network: Network, traces: readonly ProcessTrace[], steps: readonly TracedStep[]) {
    for (const { process, sends, messages } of traces) {
      for (const [own, sent] of messages.entries()) {
        const port = network.otherPort(process, own);
        const ports = entryOf(this.passages, network.otherEnd(process, own), () => []);
        ports[port] = sent.map((message, at) => [
          { port, message, origin: process, from: sends[own][at] + 1, until: Infinity },
        ]);
        this.size += sent.length;
      }
    }
    for (const { process, ordinal, port, sequence, duplicates } of steps) {
      const copies = port < 0 ? undefined : this.passages.get(process)?.[port]?.[sequence];
      const open = copies?.find(({ until }) => until === Infinity);
      if (open && duplicates) copies?.push({ ...open, origin: process, from: ordinal });
      else if (open) open.until = ordinal;
    }
  }

  /** `cut` is how many steps each process has taken. */
  towards(process: number, cut: readonly number[]): Arriving[] {
    const onLinks: Arriving[] = [];
    for (const link of this.passages.get(process) ?? [])
      for (const copies of link ?? [])
        for (const copy of copies) if (copy.from <= cut[copy.origin] && cut[process] < copy.until) onLinks.push(copy);
    return onLinks;
  }
}
