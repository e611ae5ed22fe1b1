import { type Step, withRoom } from "../../model/index.js";
import type { Incoming, Transition } from "./locals.js";
import type { Cost } from "./worlds.js";

/** One way of one step of one cell or, with no step, the passing of time. */
export interface Move {
  readonly step: Step | undefined;
  readonly incoming: Incoming | undefined;
  /** The kind of fault that it is. */
  readonly cost: Cost | undefined;
  /** A fault of a link has none. */
  readonly transition: Transition | undefined;
  /** Where its words begin in the table. */
  readonly entry: number;
}

/** The words of a move. */
export enum Entry {
  /** That of its message, or else `OWN_STEP`. A 0 here ends a cell's moves. */
  bit,
  /** Of its words, with its sends. */
  length,
  /** That of its step; -1 with none. */
  process,
  /** The number of the cell that it leads to; -1 until it is first tried. */
  next,
  /** The number of what it does to the world; 0 for nothing. */
  change,
  /** 1 where the step itself fails. */
  fails,
  /** For the judge: 1 where properties could notice it, and how much they were known to read when it was asked. */
  isVisible,
  judgedAt,
  /** Its place among the moves. */
  number,
  sends,
}

/** The words of each message that it sends. */
export enum Send {
  process,
  id,
  bit,
  length,
}

const OWN_STEP = 1 << 30;

/** All that a search reads of a move for each state, with a cell's moves side by side. As objects they would not stay in cache. */
export class MoveTable {
  /** Adding a move may replace them. No entry is 0. */
  words = new Int32Array(1024);
  private used = 1;
  private readonly moves: Move[] = [];

  /** The entry that the next move will have. */
  get end(): number {
    return this.used;
  }

  moveAt(entry: number): Move {
    return this.moves[this.words[entry + Entry.number]];
  }

  add({ step, incoming, cost, transition }: Partial<Move>, change: number): Move {
    const entry = this.used;
    const sends = transition?.sends ?? [];
    const length = Entry.sends + Send.length * sends.length;
    this.used += length;
    this.words = withRoom(this.words, this.used + 1);
    const { words } = this;
    const move = { step, incoming, cost, transition, entry };
    words[entry + Entry.bit] = incoming?.bit ?? OWN_STEP;
    words[entry + Entry.length] = length;
    words[entry + Entry.process] = step?.process ?? -1;
    words[entry + Entry.next] = words[entry + Entry.judgedAt] = -1;
    words[entry + Entry.change] = change;
    words[entry + Entry.fails] = transition?.fault ? 1 : 0;
    words[entry + Entry.number] = this.moves.push(move) - 1;
    for (let at = 0, send = entry + Entry.sends; at < sends.length; at++, send += Send.length) {
      words[send + Send.process] = sends[at].process;
      words[send + Send.id] = sends[at].id;
      words[send + Send.bit] = sends[at].bit;
    }
    return move;
  }

  /** After the last move of a cell. */
  endMoves(): void {
    this.words = withRoom(this.words, ++this.used + 1);
  }
}
