import { quoted, type Source } from "../input/source.js";

const BLANK = /\s+|(?:#|\/\/).*/y;
const WORD = /(?:-(?=[\d.]))?[\w.\u00a1-\uffff]+(?:(?<=\de)[+-]\d+)?/iy;
const KEYWORD = /^(?:strict|graph|digraph|subgraph|node|edge)$/i;

/** A cursor over the tokens of a DOT file. */
export class DotTokens {
  /** `id`, `end`, a keyword in lower case, or the punctuation itself. */
  kind = "";
  /** An id without its quotes. */
  value = "";
  at = 0;
  private readonly source: Source;
  private readonly text: string;
  private end = 0;

  constructor(source: Source) {
    this.source = source;
    this.text = source.text;
    this.advance();
  }

  /** Steps past a token of this kind, if that is what comes. */
  take(kind: string): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: string): string {
    const { value } = this;
    if (this.take(kind)) return value;
    const found = this.kind === "end" ? "the end of the file" : quoted(value);
    return this.source.fail(this.at, `${kind === "id" ? "a name" : quoted(kind)} should stand at ${found}`);
  }

  private advance(): void {
    const { text } = this;
    this.at = this.skipBlanks();
    const first = text.charAt(this.at);
    WORD.lastIndex = this.at;
    if (first === '"' || first === "<") {
      this.kind = "id";
      this.value = first === "<" ? this.html() : this.joinedStrings();
    } else if (WORD.test(text)) {
      this.end = WORD.lastIndex;
      this.value = text.slice(this.at, this.end);
      this.kind = KEYWORD.test(this.value) ? this.value.toLowerCase() : "id";
      if (text[this.end] === "-" && !/[->]/.test(text.charAt(this.end + 1))) {
        this.source.fail(this.at, `the name that starts with ${quoted(`${this.value}-`)} needs quotation marks`);
      }
    } else {
      this.end += first === "-" ? 2 : 1;
      this.value = text.slice(this.at, this.end);
      this.kind = first === "" ? "end" : this.value;
    }
  }

  private skipBlanks(): number {
    for (;;) {
      BLANK.lastIndex = this.end;
      if (BLANK.test(this.text)) this.end = BLANK.lastIndex;
      else if (this.text.startsWith("/*", this.end)) {
        const close = this.text.indexOf("*/", this.end + 2);
        if (close < 0) this.source.fail(this.end, "a comment is never closed");
        this.end = close + 2;
      } else return this.end;
    }
  }

  /** `"a" + "b"` is one id. */
  private joinedStrings(): string {
    let value = this.string();
    while (this.text[this.skipBlanks()] === "+") {
      this.end++;
      if (this.text[this.skipBlanks()] !== '"') this.source.fail(this.end, 'a quoted string should follow "+"');
      value += this.string();
    }
    return value;
  }

  private string(): string {
    const { text, end: open } = this;
    let close = open + 1;
    while (close < text.length && text[close] !== '"') close += text[close] === "\\" ? 2 : 1;
    if (close >= text.length) this.source.fail(open, "a quotation mark is never closed");
    this.end = close + 1;
    const value = text.slice(open + 1, close);
    return value.includes("\\") ? value.replace(/\\(?:\n|(["\\]))/g, "$1") : value;
  }

  private html(): string {
    let depth = 0;
    do {
      if (this.end >= this.text.length) this.source.fail(this.at, 'a "<" is never closed');
      const next = this.text[this.end++];
      if (next === "<") depth++;
      else if (next === ">") depth--;
    } while (depth > 0);
    return this.text.slice(this.at + 1, this.end - 1);
  }
}
