import { type Kernel, Status } from "../kernel/index.js";
import { withRoom } from "../model/index.js";
import { Queue, Word } from "../wire/queue.js";
import type { RoundMessages } from "./lockstep.js";
import { SortedSet } from "./sorted-set.js";

/** What is noted of each record. */
enum Note {
  word,
  box,
  /** The note of the record before it on its link; 0 if there is none. */
  older,
  size,
}

/** A round's messages where they were packed, for runs in which no rule could hold one up. Only their places are sorted. */
export class RoundInQueue implements RoundMessages {
  private readonly due = new Queue();
  /** How many of the inbox's words, and boxes, are known to be for the next round. */
  private keptWords = 0;
  private keptBoxes = 0;
  private notes = new Int32Array(64);
  /** This round's notes, in order: `count` of them, of which so many are `done`. */
  private order = new Int32Array(16);
  private count = 0;
  private done = 0;
  /** By link, the note of its newest record. */
  private readonly newest: Int32Array;
  private readonly used: SortedSet;
  private round = 0;

  constructor(private readonly kernel: Kernel) {
    const links = kernel.setup.network.links;
    this.newest = new Int32Array(links);
    this.used = new SortedSet(links);
  }

  open(): void {
    this.kernel.host.router.inbox.moveFront(this.due, this.keptWords, this.keptBoxes);
    this.keptWords = this.keptBoxes = this.done = 0;
    if (!this.noteRecords()) this.sort();
  }

  collect(): void {
    const { inbox } = this.kernel.host.router;
    this.keptWords = inbox.tail;
    this.keptBoxes = inbox.boxTail;
  }

  deliver(untilSteps: number, round: number): void {
    const { host } = this.kernel;
    this.round = round;
    while (host.steps < untilSteps && this.remain()) {
      host.drain(this.due, untilSteps - host.steps, this.turnToNext);
      host.latest = round;
    }
  }

  remain(): boolean {
    return this.done < this.count;
  }

  areKept(): boolean {
    return this.keptWords > 0;
  }

  delayedUntil(): number {
    return Infinity;
  }

  inFlight(): number {
    return this.count - this.done;
  }

  giveUp(): void {
    while (this.remain()) {
      this.turnTo(this.order[this.done++]);
      this.kernel.links.add(this.due);
    }
  }

  private turnTo(note: number): void {
    this.due.turnTo(this.notes[note + Note.word], this.notes[note + Note.box]);
  }

  private readonly turnToNext = (): boolean => {
    const { due } = this;
    const { host, links } = this.kernel;
    while (this.done < this.count) {
      this.turnTo(this.order[this.done++]);
      // What is for a process that has failed stays in flight.
      if (host.failures > 0 && host.status[due.words[due.head]] & Status.failed) links.add(due);
      else {
        if (host.observer) host.time = this.round;
        return true;
      }
    }
    return false;
  };

  /** Lists the records as they lie. True if that is their order. */
  private noteRecords(): boolean {
    const { network, router } = this.kernel.host;
    const { sizes, boxCounts } = router.codec;
    const { words, tail } = this.due;
    const most = tail / Word.fields + 1;
    this.notes = withRoom(this.notes, Note.size * most);
    this.order = withRoom(this.order, most);
    const { notes, order } = this;
    let count = 0;
    let isSorted = true;
    for (let word = 0, box = 0, last = 0; word < tail; count++) {
      const note = Note.size * (count + 1);
      const shape = words[word + Word.shape];
      const link = network.link(words[word], words[word + Word.port]);
      order[count] = note;
      notes[note + Note.word] = word;
      notes[note + Note.box] = box;
      // Until `sort` has tied the records of each link together.
      notes[note + Note.older] = link;
      if (link < last) isSorted = false;
      last = link;
      word += sizes[shape];
      box += boxCounts[shape];
    }
    this.count = count;
    return isSorted;
  }

  private sort(): void {
    const { notes, order, newest, used, count } = this;
    for (let note = Note.size; note <= Note.size * count; note += Note.size) {
      const link = notes[note + Note.older];
      notes[note + Note.older] = newest[link];
      newest[link] = note;
      used.add(link);
    }
    // From the back, so that no link is overwritten before it is read.
    for (let at = used.moveTo(order) - 1, place = count; at >= 0; at--) {
      const link = order[at];
      for (let note = newest[link]; note !== 0; note = notes[note + Note.older]) order[--place] = note;
      newest[link] = 0;
    }
  }
}
