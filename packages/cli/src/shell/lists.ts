// Lists as shells hand them over. PowerShell turns `8,16,32` into `8 16 32`, and any shell splits `3, 1, 2` into words.
const LIST_OPTIONS = ["--ids", "--initiators", "--edges", "--inputs", "--roles"];

/** Puts together again a list that the shell split at its spaces, as in `--ids 3, 1, 2`. */
export function joinLists(words: readonly string[]): string[] {
  const joined: string[] = [];
  for (const word of words) {
    const last = joined.at(-1) ?? "";
    const inList = LIST_OPTIONS.some((option) => joined.at(-2) === option || last.startsWith(`${option}=`));
    const goesOn = /^(-?\d|,)/.test(word) || (last.endsWith(",") && !word.startsWith("-"));
    if (inList && goesOn && !/\.[cm]?[jt]s$/.test(word)) joined[joined.length - 1] += ` ${word}`;
    else joined.push(word);
  }
  return joined;
}

/** The items of a list, which commas or spaces part. Spaces around the `..` of a range part nothing. */
export function splitList(text: string): string[] {
  return text
    .trim()
    .replace(/\s*\.\.\s*/g, "..")
    .split(/\s*,\s*|\s+/);
}
