// The compile step, for built-ins and users' files alike. It adds to a bundle the copies that `fieldwise.ts` describes.
import type { AnyNode, CallExpression, Function as Handler, Property, VariableDeclarator } from "acorn";
import { getLineInfo, parse } from "acorn";
import { FIELDWISE, type Fieldwise } from "./fieldwise.js";
import { type MessageUses, messageUses } from "./message-uses.js";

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

/** Senders are `$0` to `$z`, and `$$` relays: with `($,` that is as long as `send(`. */
const MOST_LITERALS = 36;
const senderName = (index: number): string => `$${index.toString(MOST_LITERALS)}`;

export function addFieldwise(bundle: string): Extended {
  let code = bundle;
  const copies: { copy: Position; body: Position }[] = [];
  for (const [variable, property] of receiveHandlers(bundle)) {
    const handler = property.value as Handler;
    const uses = messageUses(handler);
    if (!uses || uses.literals.length > MOST_LITERALS) continue;
    const { start, end } = property.method ? property : handler;
    code += `\nglobalThis.Reflect.set(globalThis.Object(${variable}?.receive), globalThis.Symbol.for("${FIELDWISE.description}"), { ...${describe(bundle.slice(start, end), uses)},`;
    code += `\n${opening(bundle, handler, uses)}`;
    copies.push({ copy: getLineInfo(code, code.length), body: getLineInfo(bundle, handler.body.start) });
    code += `${rewriteBody(bundle, handler, uses)} } });\n`;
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
function* receiveHandlers(bundle: string): Generator<[string, Property]> {
  for (const { id, init } of topLevelVariables(bundle)) {
    if (
      id.type !== "Identifier" ||
      init?.type !== "CallExpression" ||
      !isNamedLike(init.callee, /^defineAlgorithm\d*$/)
    )
      continue;
    const [algorithm] = init.arguments;
    for (const property of algorithm?.type === "ObjectExpression" ? algorithm.properties : []) {
      const isReceive = property.type === "Property" && isNamedLike(property.key, /^receive$/);
      if (isReceive && property.value.type.endsWith("FunctionExpression")) yield [id.name, property];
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

function isNamedLike(node: AnyNode, name: RegExp): boolean {
  return node.type === "Identifier" && name.test(node.name);
}

function describe(source: string, { reads, literals }: MessageUses): string {
  return JSON.stringify({
    source,
    reads: [...reads],
    literals: literals.map(({ type, properties }) => ({ type, keys: [...properties.keys()] })),
  } satisfies Omit<Fieldwise, "create">);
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

/** Each character that stays keeps its line and column, so that an error names the place in the handler. */
function rewriteBody(bundle: string, { body }: Handler, { relays, literals }: MessageUses): string {
  let text = bundle.slice(body.start, body.end);
  const overwrite = (start: number, end: number, written = ""): void => {
    const [from, to] = [start - body.start, end - body.start];
    text = text.slice(0, from) + written + text.slice(from + written.length, to).replace(/./g, " ") + text.slice(to);
  };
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
  return text;
}
