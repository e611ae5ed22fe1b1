// What the names in a header row say about its columns.

/** Names for the two ends of an edge, wherever they stand. */
const ENDS = [/^(?:source|from|src|origin|u|1)$/, /^(?:target|to|dst|dest|destination|tgt|trg|v|2)$/] as const;
/** Pairs that head a table only when they come first: later, start and end are more often times. */
const LEADING_PAIRS =
  /^(?:start end|tail head|head tail|parent child|child parent|sender re\w+|follower follow\w+|(\w{3,})(?:1 \1[2]|a \1b))$/;
const NOT_AN_END = /^(?:|id|index|edge|edgeid|unnamed0|weight)$/;

function bare(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

/** The columns that the header calls source and target, or the like. */
export function namedEnds(header: readonly string[]): [number, number] | undefined {
  const exact = header.map(bare);
  // As in FromNodeId, source_name and node1.
  const stems = exact.map((name) => (/^\d/.test(name) ? "" : name.replace(/node|vertex|name|id/g, "")));
  const [from, to] = ENDS.map((end, side) => {
    const column = exact.indexOf(side === 0 ? "source" : "target");
    return column >= 0 ? column : stems.findIndex((stem) => end.test(stem));
  });
  return from >= 0 && to >= 0 ? [from, to] : undefined;
}

export function startsWithPairOfNames(row: readonly string[]): boolean {
  return LEADING_PAIRS.test(`${bare(row[0].slice(0, 40))} ${bare(row[1].slice(0, 40))}`);
}

/** The named ends, or else the first two columns that hold neither row numbers nor weights. */
export function endColumns(header: readonly string[]): [number, number] {
  const others = header.flatMap((name, column) => (NOT_AN_END.test(bare(name)) ? [] : [column]));
  return namedEnds(header) ?? (others.length >= 2 ? [others[0], others[1]] : [0, 1]);
}
