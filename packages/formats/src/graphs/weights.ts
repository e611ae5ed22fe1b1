import { demand, showList } from "ringleader/internal/core";
import { FILE_LIMITS } from "../input/limits.js";
import { quoted, type Source } from "../input/source.js";
import { isMissing, isNumeric, NumberColumn } from "./numbers.js";

/** Numbers that tell edges apart and measure nothing. */
const IDENTIFIER = /^(?:|id|key|index|networkx_key|edge[ _]?id|suid)$/i;

/** Finds the weights among the attributes of the edges. */
export class Weights {
  readonly isOff: boolean;
  private readonly source: Source;
  private readonly wanted: string | undefined;
  /** A column for each spelling of the wanted name. For other names, whether any value is a number. */
  private readonly attributes = new Map<string, NumberColumn | boolean>();

  constructor(source: Source, wanted: string | undefined) {
    this.source = source;
    this.wanted = wanted;
    this.isOff = wanted?.toLowerCase() === "none";
  }

  offer(edge: number, name: string, value: string, at: number): void {
    if (this.isOff) return;
    const known = this.attributes.get(name) ?? this.admit(name, at);
    if (known instanceof NumberColumn) known.set(edge, value.trim(), at);
    else if (!known && !isMissing(value) && isNumeric(value.trim())) this.attributes.set(name, true);
  }

  /** Where `offer` puts the values of this attribute, if it may be the weight. */
  columnOf(name: string, at: number): NumberColumn | undefined {
    const known = this.isOff ? undefined : (this.attributes.get(name) ?? this.admit(name, at));
    return known instanceof NumberColumn ? known : undefined;
  }

  /** The chosen attribute and its values by edge, or undefined where every weight is 1. */
  finish(isLocalised: boolean): { name: string; values: number[] } | undefined {
    if (this.isOff) return undefined;
    const columns = [...this.attributes]
      .flatMap(([name, known]) => (known instanceof NumberColumn ? [{ name, values: known.finish(isLocalised) }] : []))
      .filter(({ values }) => this.wanted !== undefined || values.some((value) => !Number.isNaN(value)));
    const chosen = columns.find(({ name }) => name === (this.wanted ?? "weight")) ?? columns[0];
    if (chosen) return chosen;
    const numeric = [...this.attributes].filter(([name, known]) => known === true && !IDENTIFIER.test(name));
    const choices = showList(
      numeric.slice(0, 12).map(([name]) => quoted(name)),
      numeric.length,
    );
    const lack = `The edges of ${this.source.name} have no attribute ${quoted(this.wanted ?? "weight")}`;
    demand(numeric.length === 0, `${lack} but have ${choices}: choose with --weight NAME, or use --weight none.`);
    demand(this.wanted === undefined, `${lack}, nor any other with numbers: use --weight none.`);
    return undefined;
  }

  private admit(name: string, at: number): NumberColumn | boolean {
    if (this.attributes.size >= FILE_LIMITS.columns) {
      this.source.fail(at, `there are more edge attributes than the limit of ${FILE_LIMITS.columns}`);
    }
    const isWanted = name.toLowerCase() === (this.wanted ?? "weight").toLowerCase();
    const known = isWanted && new NumberColumn(this.source);
    this.attributes.set(name, known);
    return known;
  }
}
