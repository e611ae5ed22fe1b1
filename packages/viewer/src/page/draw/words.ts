import type { Message } from "ringleader/core";
import { showCount, showValue } from "ringleader/internal/core";
import { clipped } from "./svg.js";

function valuesOf({ type: _, ...fields }: Message): string[] {
  return Object.values(fields).map((value) => (value === Infinity ? "∞" : showValue(value)));
}

/** For example `probe 5,1,2`. */
export function shortMessage(message: Message): string {
  return clipped(`${message.type} ${valuesOf(message).join(",")}`.trim(), 18);
}

/** Its first field: the colour tells the type. */
export function tinyMessage(message: Message): string {
  return clipped(valuesOf(message)[0] ?? [...message.type][0] ?? "", 4);
}

export function showTime(time: number, rounds: boolean): string {
  return rounds ? `round ${showCount(time)}` : `${Number(time.toFixed(time < 10 ? 2 : 0))} ms`;
}
