// The compile step, for built-ins and users' files alike. It adds to a bundle the copies that
// `fieldwise.ts` and `plain-waits.ts` describe.

import type { AnyNode, CallExpression, Function as Handler, Identifier, Property, VariableDeclarator } from "acorn";
import { getLineInfo, parse } from "acorn";
import { FIELDWISE, type Fieldwise } from "./fieldwise.js";
import { type MessageUses, messageUses, waitsIn } from "./handler-uses.js";
import { PLAIN_WAITS } from "./plain-waits.js";

/** Lines count from 1, and columns from 0. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Extended {
  /** The bundle, unchanged, and then the copies. */
  readonly code: string;
  /** The place in a handler that a place in its copy stands for. Any other place stands for itself. */
  original(position: Position): Position;
}

/** Senders and waits are `$0` to `$z`, and `$$` relays: with `($,` that is as long as `send(`. */
const MOST_LITERALS = 36;
const senderName = (index: number): string => `$${index.toString(MOST_LITERALS)}`;

/** The object that holds a handler's copy. Its `body` is the copy's, after which the object only has to be closed. */
interface Copy {
  readonly key: symbol;
  readonly opening: string;
  readonly body: string;
}

export function addCopies(bundle: string): Extended {
  let code = bundle;
  const copies: { copy: Position; body: Position }[] = [];
  for (const [path, property] of handlersIn(bundle)) {
    const handler = property.value as Handler;
    const { start, end } = property.method ? property : handler;
    const copy = path.endsWith("receive") ? fieldwiseCopy(bundle, handler) : plainWaitsCopy(bundle, handler);
    if (!copy) continue;
    code += `\nglobalThis.Reflect.set(globalThis.Object(${path}), globalThis.Symbol.for("${copy.key.description}"), { source: ${JSON.stringify(bundle.slice(start, end))},`;
    code += `\n${copy.opening}`;
    copies.push({ copy: getLineInfo(code, code.length), body: getLineInfo(bundle, handler.body.start) });
    code += `${copy.body} });\n`;
  }
  return {
    code,
    original({ line, column }) {
      const { copy, body } = copies.findLast((each) => each.copy.line <= line) ?? {};
      if (!copy || !body) return { line, column };
      const shift = line === copy.line ? body.column - copy.column : 0;
      return { line: line - copy.line + body.line, column: column + shift };
    },
  };
}

/** Those of each `var name = defineAlgorithm({ ... })` at the top level: at the bundle's end, their names mean the same. */
function* handlersIn(bundle: string): Generator<[string, Property]> {
  for (const { id, init } of topLevelVariables(bundle)) {
    if (
      id.type !== "Identifier" ||
      init?.type !== "CallExpression" ||
      !isNamedLike(init.callee, /^defineAlgorithm\d*$/)
    )
      continue;
    const [algorithm] = init.arguments;
    for (const property of algorithm?.type === "ObjectExpression" ? algorithm.properties : []) {
      if (property.type !== "Property" || !property.value.type.endsWith("FunctionExpression")) continue;
      if (isNamedLike(property.key, /^(receive|process)$/)) yield [`${id.name}?.${property.key.name}`, property];
    }
  }
}

function topLevelVariables(bundle: string): VariableDeclarator[] {
  try {
    const { body } = parse(bundle, { ecmaVersion: "latest", sourceType: "module", preserveParens: true });
    return body.flatMap((node) => (node.type === "VariableDeclaration" ? node.declarations : []));
  } catch {
    // Loading the bundle will name the error.
    return [];
  }
}

function isNamedLike(node: AnyNode, name: RegExp): node is Identifier {
  return node.type === "Identifier" && name.test(node.name);
}

function plainWaitsCopy(bundle: string, handler: Handler): Copy | undefined {
  const waits = waitsIn(handler);
  if (waits.length === 0 || waits.length > MOST_LITERALS) return undefined;
  const text = new Overwritten(bundle, handler.body);
  for (const [index, { start, argument }] of waits.entries()) {
    const { end } = (argument as CallExpression).callee;
    // The function takes the place of `receive`, which is where a stack trace points.
    text.overwrite(start, end, "yield".padEnd(end - "receive".length - start) + senderName(index));
  }
  const [receives, self] = [waits.map((_, index) => senderName(index)), (handler.params[0] as Identifier).name];
  return {
    key: PLAIN_WAITS,
    opening: `count: ${waits.length}, create: (${receives}) => function* (${self}) `,
    body: text.text,
  };
}

function fieldwiseCopy(bundle: string, handler: Handler): Copy | undefined {
  const uses = messageUses(handler);
  if (!uses || uses.literals.length > MOST_LITERALS) return undefined;
  const facts: Omit<Fieldwise, "source" | "create"> = {
    reads: [...uses.reads],
    literals: uses.literals.map(({ type, properties }) => ({ type, keys: [...properties.keys()] })),
  };
  return {
    key: FIELDWISE,
    opening: `...${JSON.stringify(facts)}, ${opening(bundle, handler, uses)}`,
    body: `${rewriteBody(bundle, handler, uses)} }`,
  };
}

/** The copy up to its body. Its `message` is a local object that goes nowhere, which V8 never makes. */
function opening(bundle: string, { params, body }: Handler, { reads, literals }: MessageUses): string {
  const senders = literals.map((_, index) => senderName(index));
  const fields = [...reads].map((key) => `$_${key}`);
  const given = ["$self", `{ ${[...reads].map((key) => `${key}: $_${key}`).join(", ")} }`, "$port"];
  const bound = params.map(({ start, end }, index) => `${bundle.slice(start, end)} = ${given[index]}`);
  const returning = body.type === "BlockStatement" ? "" : "return ";
  return `create: (${senders}) => function ($self, $port, $, $$, ${fields}) { var ${bound.join(", ")}; ${returning}`;
}

/** A node's text. Each character that stays keeps its line and column, so that an error names the place in the handler. */
class Overwritten {
  text: string;

  constructor(
    bundle: string,
    private readonly node: AnyNode,
  ) {
    this.text = bundle.slice(node.start, node.end);
  }

  readonly overwrite = (start: number, end: number, written = ""): void => {
    const { text, node } = this;
    const [from, to] = [start - node.start, end - node.start];
    this.text =
      text.slice(0, from) + written + text.slice(from + written.length, to).replace(/./g, " ") + text.slice(to);
  };
}

function rewriteBody(bundle: string, { body }: Handler, { relays, literals }: MessageUses): string {
  const rewritten = new Overwritten(bundle, body);
  const { overwrite } = rewritten;
  if (body.type === "BlockStatement") for (const brace of [body.start, body.end - 1]) overwrite(brace, brace + 1);
  // The sender takes the place of `send`, which is where a stack trace points.
  const redirect = ({ start, callee, arguments: [port] }: CallExpression, sender: string): void => {
    overwrite(start, port.start, `${" ".repeat(callee.end - "send".length - start)}${sender}($,`);
  };
  for (const call of relays) {
    redirect(call, "$$");
    overwrite(call.arguments[0].end, call.end - 1);
  }
  for (const [index, { call, properties }] of literals.entries()) {
    redirect(call, senderName(index));
    let kept = call.arguments[0].end;
    for (const [key, { value }] of properties) {
      if (key === "type") continue;
      overwrite(kept, value.start, ",");
      kept = value.end;
    }
    overwrite(kept, call.end - 1);
  }
  return rewritten.text;
}
