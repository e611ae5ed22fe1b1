import { entryOf, type Message, type Network } from "../model/index.js";
import { Paged } from "./paged.js";

/** No identifier, so that it is none of the algorithm's own fields. */
const NUMBER = "#";

type Numbered = Message & { readonly [NUMBER]?: number };

/** As the algorithm sent it. */
export function withoutNumber({ [NUMBER]: _, ...message }: Numbered): Message {
  return message;
}

/** By port. It survives a crash. */
interface Numbering {
  readonly sent: number[];
  readonly expected: number[];
  /** The messages that came before their turn, by number. */
  readonly early: Record<number, Message>[];
}

/** The repair `sequence-numbers`: it numbers each link's messages, and hands them over in that order, once each. */
export class SequenceNumbers {
  readonly byProcess: Paged<Numbering>;

  constructor(private readonly network: Network) {
    this.byProcess = new Paged(network.n);
  }

  number(process: number, port: number, message: Message): Numbered {
    return { ...message, [NUMBER]: this.of(process).sent[port]++ };
  }

  /** The messages whose turn comes with this arrival. */
  *accept(process: number, port: number, { [NUMBER]: number = 0, ...arrived }: Numbered): Generator<Message> {
    const { expected, early } = this.of(process);
    if (number >= expected[port]) early[port][number] = arrived;
    while (expected[port] in early[port]) {
      const message = early[port][expected[port]];
      delete early[port][expected[port]++];
      yield message;
    }
  }

  /** Those that have arrived and wait for their turn, by port and number. */
  earlyAt(process: number): { port: number; message: Message }[] {
    const early = this.byProcess.get(process)?.early ?? [];
    return early.flatMap((messages, port) => Object.values(messages).map((message) => ({ port, message })));
  }

  private of(process: number): Numbering {
    const byPort = <Item>(make: () => Item): Item[] => Array.from({ length: this.network.degree(process) + 1 }, make);
    const fresh = (): Numbering => ({ sent: byPort(() => 0), expected: byPort(() => 0), early: byPort(() => ({})) });
    return entryOf<number, Numbering>(this.byProcess, process, fresh);
  }
}
