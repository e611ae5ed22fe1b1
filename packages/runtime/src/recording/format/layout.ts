// The constants of the recording format, which docs/recordings.md describes. A released value never changes.
import type { StepKind } from "../../model/index.js";

/** As in PNG, the bytes around the name do not survive an editor or a transfer as text. */
export const MAGIC: readonly number[] = [0x89, 0x52, 0x4c, 0x52, 0x0d, 0x0a, 0x1a, 0x0a];
export const FORMAT_VERSION = 2;

export const VERSION_AT = 8;
export const LENGTH_AT = 12;
export const BODY_AT = 16;
export const CRC_BYTES = 4;
export const LARGEST_FILE = 2 ** 31 - 1;

export const NetworkKind = { ring: 0, graph: 1 } as const;

/** How a column of numbers is stored. */
export const Column = { differences: 0, floats: 1, constant: 2 } as const;

/** What a step's entry, a varint of code + 8 × argument, stands for. */
export const Code = {
  /** The link's oldest message; the argument is the port. */
  deliver: 0,
  /** As `deliver`, `drop` and `duplicate` have the port, and are followed by the message's rank. */
  overtake: 1,
  drop: 2,
  duplicate: 3,
  /** The argument is the alarm's rank. */
  alarm: 4,
  /** The argument is a position in `LIFECYCLE`. */
  lifecycle: 5,
  /** The argument is the ticks since the process's last time; 0 if the time itself follows. */
  clock: 6,
  /** From format 2. The argument is a `Detail` + 4 × its number. */
  detail: 7,
} as const;

/** An action is a step's entry. The others come before the entry. */
export const Detail = {
  /** The number is the action's position among the algorithm's. */
  action: 0,
  /** The number is the position of the value. */
  choice: 1,
  /** The number is that of the send. The count of its ports follows, and then each. */
  cut: 2,
} as const;

export const LIFECYCLE: readonly StepKind[] = ["start", "crash", "restart"];

/** A tick is a round, or a microsecond. */
export function ticksPerUnit(rounds: boolean): number {
  return rounds ? 1 : 1000;
}
