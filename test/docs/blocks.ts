// What the words after a code fence mean to the test of the manual. Each page has a scratch folder of its own.
//
//   sh            each line is run, and must exit 0, or with the status of a closing `# exits N`
//   js, ts        is run as a program
//   ts FILE       is saved under that name, as a block in any other language is
//   diff FILE     is applied to that file
//   text output   each line is among those that the block before printed
//   sh skip       is not run, in any language: for installs, full benchmarks and fragments
//
// Other blocks are only read by people. The files that pages take for granted are in fixtures/files.

export function blocksOf(markdown) {
  const blocks = Array.from(markdown.matchAll(/^```(\w*) ?(.*)\n([\s\S]*?)^```$/gm), ([, language, word, text]) => ({
    language,
    word,
    text,
  }));
  // Else a page with CRLF, or with a fence that is not closed, would pass with nothing run.
  const fences = markdown.match(/^```/gm)?.length ?? 0;
  if (fences !== 2 * blocks.length) throw new Error(`${fences} fences make ${blocks.length} blocks.`);
  return blocks;
}

export function commandsOf(text) {
  return text
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => /^\s*[^#\s]/.test(line))
    .map((line) => ({ line, status: Number(/# exits (\d+)/.exec(line)?.[1] ?? 0) }));
}

/** The lines of a diff as they were, and as they become. */
export function sidesOf(diff) {
  const without = (sign) =>
    diff
      .split("\n")
      .filter((line) => !line.startsWith(sign))
      .map((line) => line.slice(1))
      .join("\n");
  return { before: without("+"), after: without("-") };
}
