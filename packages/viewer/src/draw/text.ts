// Users' text, made fit to be read: on the page and in pictures.
import type { Network } from "ringleader/core";
import { entryOf } from "ringleader/internal/core";

const RIGHT_TO_LEFT = "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
const RIGHT_TO_LEFT_WORDS = new RegExp(`[${RIGHT_TO_LEFT}](?:[ '\\u200c\\u200d-]?[${RIGHT_TO_LEFT}])*`, "gu");
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** Words that are read from the right keep that to themselves. Otherwise `a → b` would be turned round. */
export function inReadingOrder(text: string): string {
  return text.replace(DIRECTION_CONTROLS, "\uFFFD").replace(RIGHT_TO_LEFT_WORDS, "\u2067$&\u2069");
}

export function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  const letters = [...text];
  return letters.length <= most ? text : `${letters.slice(0, most - 1).join("")}…`;
}

/** Each cut to about `most` letters, but so that those that differ still do. */
export function shortened(names: readonly string[], most: number): string[] {
  const spelt = names.map((name) => (name.length > most ? [...name] : undefined));
  const cutTo = (head: number, tail: number): string[] =>
    spelt.map((letters, at) =>
      letters && letters.length > head + 1 + tail
        ? `${letters.slice(0, head).join("")}…${letters.slice(letters.length - tail).join("")}`
        : names[at],
    );
  const distinct = new Set(names).size;
  for (const length of [most, 2 * most]) {
    for (const head of [length - 1, length >> 1, 2]) {
      const cut = cutTo(head, length - 1 - head);
      if (new Set(cut).size === distinct) return cut;
    }
  }
  return cutTo(most - 1, 0).map((cut, at) => (cut === names[at] ? cut : `${cut} #${at + 1}`));
}

const LONGEST_NAME = 22;
const shortNamesByNetwork = new WeakMap<Network, string[]>();

export function shortName(network: Network, process: number): string {
  const { names } = network;
  if (!names) return network.name(process);
  return entryOf(shortNamesByNetwork, network, () => shortened(names, LONGEST_NAME))[process];
}

/** For example `Koeln (29)`: messages and states speak of ids. */
export function withId(network: Network, process: number, name = network.name(process)): string {
  const id = String(network.ids[process]);
  return network.name(process) === id ? name : `${name} (${id})`;
}

export function shortNameWithId(network: Network, process: number): string {
  return withId(network, process, shortName(network, process));
}

/** A guess that needs no layout, and errs on the wide side. */
export function textWidth(text: string, size: number): number {
  let ems = 0;
  for (const letter of text) {
    if (letter > "\u2000" || "mwMW@%".includes(letter)) ems += 1;
    else ems += " ijlft.,:;'()|".includes(letter) ? 0.37 : letter >= "A" && letter < "a" ? 0.74 : 0.63;
  }
  return ems * size;
}

/** In lines of at most that width, but for single words that are longer. */
export function wrapped(text: string, size: number, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const fits = lines.length > 0 && textWidth(`${lines.at(-1)} ${word}`, size) <= width;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}
