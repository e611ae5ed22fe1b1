import { type History, type Network, vectorClocks } from "ringleader/core";
import { demand } from "ringleader/internal/core";
import { inChunks, storyOf } from "./text.js";

/** Every step carries a clock, which may name every process. */
const MOST_ENTRIES = 20_000_000;
const PARSER = String.raw`(?<host>\S+) (?<clock>\{\S*\}) (?<event>.*)`;

/** A log for ShiViz, in pieces: its parser, a blank line, and each step with its vector clock. */
export function toShiViz(history: History): Iterable<string> {
  const { steps, network } = history;
  demand(
    steps.length * network.n <= MOST_ENTRIES,
    `For ShiViz, steps times processes may be at most ${MOST_ENTRIES}, and here they are ${steps.length} times ${network.n}: try Perfetto.`,
  );
  return inChunks(linesOf(history));
}

function* linesOf(history: History): Generator<string> {
  const hosts = hostsOf(history.network);
  yield `${PARSER}\n`;
  let at = 0;
  for (const clock of vectorClocks(history)) {
    const step = history.steps[at++];
    const counts = Array.from(clock, ([process, count]) => `"${hosts[process]}":${count}`);
    yield `${hosts[step.event.step.process]} {${counts.join(",")}} ${plain(storyOf(history, step))}`;
  }
}

/** ShiViz reads a host as one word, and uses it as a key. A name that had to change, or is taken, gets its id too. */
function hostsOf(network: Network): string[] {
  const taken = new Set(["", ...Object.getOwnPropertyNames(Object.prototype)]);
  return Array.from(network.ids, (id, process) => {
    const name = network.name(process);
    const word = name.replace(/[^\p{L}\p{N}_.-]/gu, "_");
    const host = word === name && !taken.has(word) ? word : `${word}#${id}`;
    taken.add(host);
    return host;
  });
}

/** Escapes what would end the line, or begin a tag on ShiViz's page. */
function plain(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029<]/gu, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
