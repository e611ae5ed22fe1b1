import { SaxesParser } from "saxes";
import { quoted, type Source } from "../input/source.js";

export interface Element {
  /** Without its namespace prefix. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly parent: Element | undefined;
  readonly at: number;
  /** Complete once the element is closed. */
  text: string;
}

export interface XmlVisitor {
  open(element: Element): void;
  close(element: Element): void;
}

/** Streams the elements past `visitor`, so that a large file never becomes a tree in memory. */
export function walkXml(source: Source, visitor: XmlVisitor): void {
  const start = source.text.search(/\S/);
  const parser = new SaxesParser({ position: false, xmlns: false });
  let current: Element | undefined;
  let depth = 0;
  const addText = (text: string): void => {
    if (current && text.trim() !== "") current.text += text;
  };
  parser.on("opentag", ({ name, attributes }) => {
    const at = start + parser.position - 1;
    source.checkNesting(++depth, at);
    current = { name: name.slice(name.indexOf(":") + 1), attributes, parent: current, at, text: "" };
    visitor.open(current);
  });
  parser.on("closetag", () => {
    if (current) visitor.close(current);
    current = current?.parent;
    depth--;
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("error", ({ message }) => {
    source.fail(start + parser.position - 1, `the XML is broken (${message.slice(0, 80).replace(/\.$/, "")})`);
  });
  parser.write(source.text.slice(start)).close();
}

export function required(source: Source, { name, attributes, at }: Element, attribute: string): string {
  return attributes[attribute] ?? source.fail(at, `the ${name} has no ${quoted(attribute)}`);
}
