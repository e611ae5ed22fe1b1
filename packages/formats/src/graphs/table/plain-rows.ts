import { SPACES } from "../../input/lines.js";
import type { GraphBuilder } from "../builder.js";
import type { NumberColumn } from "../numbers.js";

const [TAB, LF, SPACE, POINT, ZERO] = [9, 10, 32, 46, 48];
/** Up to here, digits and their power of ten are exact, so one division rounds as `Number` does. */
const MOST_DIGITS = 15;

/**
 * The quick way, for rows such as `1 2` and `1,2,0.5`. Reads from offset `start` up to the first row of any other kind,
 * and gives that row's offset.
 */
export function readPlainRows(
  builder: GraphBuilder,
  start: number,
  separator: string,
  directed: boolean,
  weights: NumberColumn | undefined,
): number {
  const { nodes, source } = builder;
  const { text } = source;
  const [mark, otherMark] = [separator.charCodeAt(0), separator === SPACES ? TAB : -1];
  const values = new Float64Array(3);
  for (let row = start, at = start; ; row = at) {
    let [cells, decimals, code] = [0, 0, mark];
    while (cells < 3 && (code === mark || code === otherMark)) {
      while (text.charCodeAt(at) === SPACE) at++;
      const first = at;
      let [value, point] = [0, -1];
      for (code = text.charCodeAt(at); ; code = text.charCodeAt(++at)) {
        if (code >= ZERO && code < ZERO + 10) value = value * 10 + (code - ZERO);
        else if (code === POINT && cells === 2 && point < 0) point = at;
        else break;
      }
      const isPadded = cells < 2 && at - first > 1 && text.charCodeAt(first) === ZERO;
      if (at === first || at - first > MOST_DIGITS || isPadded || point === at - 1) return row;
      decimals = point < 0 ? 0 : at - point - 1;
      values[cells++] = decimals === 0 ? value : value / 10 ** decimals;
      at++;
    }
    if (code !== LF || cells < 2 || (cells === 3 && !weights?.takesPlain(decimals))) return row;
    if (cells === 3) weights?.setPlain(builder.edgeCount, values[2], decimals);
    builder.edge(nodes.add(values[0], row), nodes.add(values[1], row), directed, row);
  }
}
