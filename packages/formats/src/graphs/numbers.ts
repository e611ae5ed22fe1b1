import { quoted, type Source } from "../input/source.js";

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[.\s'’]\d{3}){1,9})(?:,\d+)?(?:e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}(?:[,\s'’]\d{3}){1,9}(?:\.\d+)?$/;
/** `1,234` and `1.234`, whose meaning depends on the country. */
const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const MISSING = /^(?:|-|na|n\/a|#n\/a|nan|null|none|\\n)$/i;
/** A pattern for what a spreadsheet saves where a formula failed. */
export const SPREADSHEET_ERROR = "#(?:N/A|(?:DIV/0|NULL|NUM|REF|SPILL|VALUE)!|NAME\\?)";

/** Whether `text` is a number as written in any country. */
export function isNumeric(text: string): boolean {
  const signed = text.replace("−", "-");
  return PLAIN.test(signed) || DECIMAL_COMMA.test(signed) || GROUPED.test(signed);
}

export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** NaN only if both are. */
function least(one: number, other: number): number {
  return Number.isNaN(one) || other < one ? other : one;
}

interface Written {
  readonly edge: number;
  readonly text: string;
  readonly at: number;
}

/** One attribute's numbers by edge, NaN where missing. The whole column decides what `1,234` means. */
export class NumberColumn {
  private readonly source: Source;
  private readonly values: number[] = [];
  private readonly doubtfulCommas: Written[] = [];
  /** For an edge whose number was replaced, how many of `doubtfulCommas` came before that. */
  private readonly replacedAfter = new Map<number, number>();
  private doubtfulPoint: Written | undefined;
  private usesPoint = false;
  private usesComma = false;
  private hasWholeNumbers = false;

  constructor(source: Source) {
    this.source = source;
  }

  set(edge: number, text: string, at: number): void {
    const doubts = this.doubtfulCommas.length;
    if (doubts > 0 && edge < this.values.length) this.replacedAfter.set(edge, doubts);
    this.store(edge, this.finiteValueOf(edge, text, at));
  }

  /** As `set`, but an edge that has a lower number keeps it. */
  lower(edge: number, text: string, at: number): void {
    this.store(edge, least(this.values[edge] ?? NaN, this.finiteValueOf(edge, text, at)));
  }

  /** Whether such a number's meaning is settled, as that of `1.500` is not until another has a decimal point. */
  takesPlain(decimals: number): boolean {
    return decimals !== 3 || this.usesPoint;
  }

  /** As `set`, for a number that was already read from plain digits. */
  setPlain(edge: number, value: number, decimals: number): void {
    if (decimals === 0) this.hasWholeNumbers = true;
    else this.usesPoint = true;
    this.store(edge, value);
  }

  /** In a file that `isLocalised`, a `1.500` among whole numbers may be a whole number too. */
  finish(isLocalised: boolean): number[] {
    const mayGroupWithPoints = this.usesComma || (isLocalised && this.hasWholeNumbers);
    if (mayGroupWithPoints && !this.usesPoint && this.doubtfulPoint) this.refuse(this.doubtfulPoint);
    for (const [place, written] of this.doubtfulCommas.entries()) {
      const { edge, text } = written;
      if (place < (this.replacedAfter.get(edge) ?? 0)) continue;
      if (this.usesComma === this.usesPoint) this.refuse(written);
      this.values[edge] = least(this.values[edge], Number(text.replace(",", this.usesComma ? "." : "")));
    }
    return this.values;
  }

  private store(edge: number, value: number): void {
    while (this.values.length < edge) this.values.push(NaN);
    this.values[edge] = value + 0;
  }

  private finiteValueOf(edge: number, text: string, at: number): number {
    const value = this.valueOf(edge, text, at);
    return Math.abs(value) === Infinity ? this.source.fail(at, `the weight ${quoted(text)} is too large`) : value;
  }

  private valueOf(edge: number, text: string, at: number): number {
    if (PLAIN.test(text)) {
      if (!this.usesPoint) {
        if (!text.includes(".")) this.hasWholeNumbers = true;
        else if (EITHER.test(text)) this.doubtfulPoint ??= { edge, text, at };
        else this.usesPoint = true;
      }
      return Number(text);
    }
    if (isMissing(text)) return NaN;
    if (text.startsWith("−")) return this.valueOf(edge, `-${text.slice(1)}`, at);
    if (EITHER.test(text)) {
      this.doubtfulCommas.push({ edge, text, at });
      return NaN;
    }
    if (GROUPED.test(text)) {
      this.usesPoint ||= /[.,]/.test(text);
      return Number(text.replace(/[,\s'’]/g, ""));
    }
    if (!DECIMAL_COMMA.test(text)) this.source.fail(at, `the weight ${quoted(text)} is not a number`);
    this.usesComma = true;
    return Number(text.replace(/[.\s'’]/g, "").replace(",", "."));
  }

  private refuse({ text, at }: Written): never {
    const [whole, decimal] = [text.replace(/[.,]/, ""), `${text.replace(",", ".")}0`];
    return this.source.fail(at, `the weight ${quoted(text)} can be read in two ways: write ${whole} or ${decimal}`);
  }
}
