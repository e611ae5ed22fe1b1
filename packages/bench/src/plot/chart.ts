// Log-log charts, as SVG.

export interface Point {
  readonly x: number;
  readonly y: number;
  /** The ends of a whisker. */
  readonly low?: number;
  readonly high?: number;
}

/** The outlines of markers, round the origin. */
export const MARKERS = [
  "M-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0 -7,0",
  "M0,-4.5L4.5,3.5H-4.5Z",
  "M0,4.5L4.5,-3.5H-4.5Z",
  "M-3.2,-3.2H3.2V3.2H-3.2Z",
] as const;

export interface Curve {
  readonly label: string;
  readonly colour: string;
  /** A measured curve has markers, and a curve for reference has dashes. A bound has neither. */
  readonly marker?: string;
  readonly dashes?: string;
  readonly points: readonly Point[];
}

export const CHART = { width: 420, height: 380 } as const;
const AREA = { left: 58, right: CHART.width - 22, top: 34, bottom: CHART.height - 46 } as const;

export function text(x: number, y: number, content: string, attributes = ""): string {
  // XML cannot hold control characters, even as references.
  const escaped = content
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

/** A line through places on the page, in a curve's style, with markers at those of `marked`. */
export function stroke({ colour, marker, dashes }: Curve, places: readonly string[], marked = places): string {
  // A bound is a pale band, so that it still shows under a curve that meets it.
  const solid = marker ? 'stroke-width="1.5"' : 'stroke-width="7" stroke-opacity="0.25" stroke-linejoin="round"';
  const style = dashes ? `stroke-dasharray="${dashes}" stroke-width="1.4"` : solid;
  const marks = marker ? marked.map((at) => `<path transform="translate(${at})" d="${marker}" fill="${colour}"/>`) : [];
  return `<polyline points="${places.join(" ")}" fill="none" stroke="${colour}" ${style}/>${marks.join("")}`;
}

interface Axis {
  readonly ticks: readonly number[];
  place(value: number): number;
}

/** From the power of `base` below the values to the one above, with at most eight ticks. */
function axis(values: readonly number[], base: number, from: number, to: number): Axis {
  const log = (value: number): number => Math.log(value) / Math.log(base);
  const logs = values.length > 0 ? values.map(log) : [0];
  const least = Math.floor(logs.reduce((one, other) => Math.min(one, other)) + 1e-9);
  const most = Math.ceil(logs.reduce((one, other) => Math.max(one, other), least + 1) - 1e-9);
  const step = Math.ceil((most - least) / 7);
  return {
    ticks: Array.from({ length: Math.floor((most - least) / step) + 1 }, (_, at) => base ** (least + at * step)),
    place: (value) => Math.round(10 * (from + ((to - from) * (log(value) - least)) / (most - least))) / 10,
  };
}

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function showPower(value: number, base: number, plainUpTo: number): string {
  if (value <= plainUpTo) return String(Number(value.toPrecision(6)));
  const exponent = String(Math.round(Math.log(value) / Math.log(base)));
  return `${base}${exponent.replace(/\d/g, (digit) => RAISED[Number(digit)])}`;
}

/** A chart of `CHART`'s size, with n along the bottom. A log scale has no place for zeros, so they are left out. */
export function chart(title: string, all: readonly Curve[]): string {
  const { left, right, top, bottom } = AREA;
  const curves = all.map((curve) => ({ ...curve, points: curve.points.filter(({ y }) => y > 0 && y < Infinity) }));
  const points = curves.flatMap((curve) => curve.points);
  const sizes = points.map(({ x }) => x);
  const heights = points.flatMap(({ y, low, high }) => [low || y, high ?? y]);
  const [across, up] = [axis(sizes, 2, left, right), axis(heights, 10, bottom, top)];
  const whisker = (colour: string, { x, low, high }: Point): string =>
    low && high && low < high
      ? `<path d="M${across.place(x)},${up.place(low)}V${up.place(high)}" stroke="${colour}"/>`
      : "";
  return [
    text(left, top - 12, title, 'font-size="14" font-weight="bold"'),
    ...across.ticks.flatMap((tick) => [
      `<path d="M${across.place(tick)},${top}V${bottom}" stroke="#e4e4e4"/>`,
      text(across.place(tick), bottom + 17, showPower(tick, 2, 99_999), 'text-anchor="middle"'),
    ]),
    ...up.ticks.flatMap((tick) => [
      `<path d="M${left},${up.place(tick)}H${right}" stroke="#e4e4e4"/>`,
      text(left - 7, up.place(tick) + 4, showPower(tick, 10, 1000), 'text-anchor="end"'),
    ]),
    `<path d="M${left},${top}H${right}V${bottom}H${left}Z" fill="none" stroke="#999"/>`,
    text((left + right) / 2, bottom + 36, "processes, n", 'text-anchor="middle"'),
    ...curves.flatMap((curve) => [
      ...curve.points.map((point) => whisker(curve.colour, point)),
      stroke(
        curve,
        curve.points.map(({ x, y }) => `${across.place(x)},${up.place(y)}`),
      ),
    ]),
  ]
    .filter((element) => element !== "")
    .join("\n");
}
