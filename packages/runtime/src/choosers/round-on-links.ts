import { Flag, type Kernel, Slot, Status } from "../kernel/index.js";
import { toMicrosecond, withRoom } from "../model/index.js";
import type { RoundPolicy } from "./interventions.js";
import type { RoundMessages } from "./lockstep.js";
import { SortedSet } from "./sorted-set.js";

/** A round's messages on the kernel's links, where delays, faults and a controller can reach them. */
export class RoundOnLinks implements RoundMessages {
  /** How many rounds this block has opened. A message's mark is that count at its arrival. */
  private opened = 0;
  /** The links that have messages for this round, ascending: `count` of them, of which so many are `done`. */
  private current = new Int32Array(0);
  private count = 0;
  private done = 0;
  private readonly coming: SortedSet;
  private kept = 0;
  private lastDue = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly policy: RoundPolicy | undefined,
  ) {
    this.coming = new SortedSet(kernel.setup.network.links);
  }

  open(): void {
    if (this.kept === 0) return;
    this.current = withRoom(this.current, this.kept);
    this.count = this.coming.moveTo(this.current);
    this.kept = this.done = 0;
    this.opened = (this.opened + 1) | 0;
  }

  collect(): void {
    this.kernel.collect();
    if (this.lastDue > 0 && this.lastDue <= this.kernel.clock.now()) this.lastDue = 0;
  }

  arrived(slot: number): void {
    const { kernel } = this;
    const { words } = kernel.links;
    // A duplicate travels with its original.
    if (kernel.links.has(slot, Flag.duplicated)) {
      words[slot + Slot.mark] = words[words[slot + Slot.older] + Slot.mark];
      return;
    }
    words[slot + Slot.mark] = this.opened;
    this.coming.add(words[slot + Slot.link]);
    this.kept++;
    const delay = kernel.delayOf(slot);
    if (delay) this.lastDue = Math.max(this.lastDue, toMicrosecond(kernel.clock.now() + delay));
  }

  deliver(untilSteps: number, round: number): void {
    const { kernel } = this;
    const { host } = kernel;
    while (host.steps < untilSteps) {
      const slot = this.nextSlot();
      if (slot === 0 || kernel.rules.isHeld(this.current[this.done])) return;
      host.time = round;
      const interference = this.policy?.(kernel.links.words[slot + Slot.process], round, true);
      if (interference) host.prepare(interference);
      kernel.settle(slot, kernel.actionOn(slot, interference?.action));
      kernel.collect();
    }
  }

  remain(): boolean {
    return this.nextSlot() !== 0;
  }

  areKept(): boolean {
    return this.kept > 0;
  }

  delayedUntil(): number {
    return this.lastDue || Infinity;
  }

  /** This round's next message; 0 after the last. */
  private nextSlot(): number {
    const { links, host } = this.kernel;
    for (; this.done < this.count; this.done++) {
      const slot = links.oldest(this.current[this.done]);
      const isDue = slot !== 0 && links.words[slot + Slot.mark] !== this.opened;
      if (isDue && (host.status[links.words[slot + Slot.process]] & Status.failed) === 0) return slot;
    }
    return 0;
  }
}
