import type { History, HistoryStep } from "ringleader/core";
import { showMessage, tellStep } from "ringleader/internal/core";

const CHUNK = 2 ** 16;

/** Joins lines into pieces that are worth a write each. */
export function* inChunks(lines: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** The step in words, with what it overtook. */
export function storyOf({ network, messages }: History, { event, passed }: HistoryStep): string {
  const story = tellStep(network, event);
  if (passed === undefined) return story;
  const others = event.step.rank > 1 ? ` and ${event.step.rank - 1} more` : "";
  return `${story} [overtakes ${showMessage(messages[passed].message)}${others}]`;
}
