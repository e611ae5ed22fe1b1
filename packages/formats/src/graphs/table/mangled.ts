import type { Lines } from "../../input/lines.js";
import { quoted, type Source } from "../../input/source.js";
import { canonicalInteger, type Nodes } from "../nodes.js";
import { isMissing, SPREADSHEET_ERROR } from "../numbers.js";

const GROUPED_DIGITS = /^[1-9]\d{0,2}(?:[,.\s'’]\d{3})+$/;
const ERROR_CELL = new RegExp(`^${SPREADSHEET_ERROR}$`);

interface Named {
  readonly name: string;
  readonly at: number;
}

/** Watches the nodes of a table for what a spreadsheet or a data frame has put in the place of a node's id. */
export class MangledIds {
  private readonly source: Source;
  /** By the number that they spell in another way than plain digits. */
  private readonly respelled = new Map<number, Named>();
  private missing: Named | undefined;
  private hasNumbers = false;
  private hasNames = false;

  constructor(source: Source) {
    this.source = source;
  }

  /** Takes each node where it first appears. R and saved trees quote a name, but never a missing value. */
  see(name: string, { at, text }: Lines): void {
    if (canonicalInteger(name) !== undefined) this.hasNumbers = true;
    else if (ERROR_CELL.test(name)) this.source.fail(at, `${quoted(name)} is a spreadsheet's error, not a node`);
    else if (isMissing(name) && !text.includes(`"${name}"`)) this.missing ??= { name, at };
    else {
      const digits = name.normalize("NFKC");
      const id = canonicalInteger(GROUPED_DIGITS.test(digits) ? digits.replace(/\D/g, "") : digits);
      if (id === undefined) this.hasNames = true;
      else this.respelled.set(id, { name, at });
    }
  }

  check(nodes: Nodes): void {
    const { source, missing } = this;
    // Among names, NA may be Namibia.
    if (missing && this.hasNumbers && !this.hasNames) {
      source.fail(missing.at, `${quoted(missing.name)} stands for a missing node: fill it in or remove the row`);
    }
    for (const [id, { name, at }] of this.respelled) {
      if (nodes.hasNumber(id)) source.fail(at, `${quoted(name)} may be the node ${id}: write both in plain digits`);
    }
  }
}
