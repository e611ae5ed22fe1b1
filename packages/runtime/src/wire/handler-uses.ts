// Proves from a handler's syntax that a faster copy of it would do the same. Whatever is not listed here is no proof.
import type {
  AnyNode,
  CallExpression,
  Function as Handler,
  ObjectExpression,
  Pattern,
  Property,
  YieldExpression,
} from "acorn";
import { fullAncestor } from "acorn-walk";

/** A `self.send(port, { type: "...", ... })`. */
export interface LiteralSend {
  readonly call: CallExpression;
  readonly type: string;
  readonly properties: ReadonlyMap<string, Property>;
}

export interface MessageUses {
  /** The keys that it reads. */
  readonly reads: Set<string>;
  /** Each `self.send(port, message)`. */
  readonly relays: CallExpression[];
  readonly literals: LiteralSend[];
}

/** Nodes that only read the expressions directly in them. */
const READERS =
  /^(Binary|Logical|Conditional|Array|Member)Expression$|^(If|Switch|Return|While)Statement$|^(SwitchCase|TemplateLiteral|Property)$/;
/** They would mean something else in a copy of the handler, or could reach its parameters unseen. `$` is for the copy's own names. */
const UNMOVABLE = /^(ThisExpression|Super|MetaProperty|FunctionDeclaration|arguments|eval|\$.*)$/;

/** Undefined unless the handler only reads its message's fields and sends it on unchanged. */
export function messageUses(handler: Handler): MessageUses | undefined {
  const [self, message] = handler.params;
  if (handler.async || handler.generator || handler.id || handler.params.length > 3 || self?.type !== "Identifier")
    return;
  const uses: MessageUses = { reads: new Set(), relays: [], literals: [] };
  const name = message?.type === "Identifier" ? message.name : undefined;
  let proven = !message || name !== undefined || readsAll(keysTaken(message), uses);
  fullAncestor(handler as AnyNode, (node, _state, ancestors) => {
    const path = ancestors.toReversed();
    if (UNMOVABLE.test(node.type === "Identifier" ? node.name : node.type)) proven = false;
    // Any other pattern could throw, and the copy's parameters stand for no place in the file.
    else if (node.start < handler.body.start)
      proven &&= node === handler || node === message || node.type === "Identifier";
    else if (isSend(node, self.name)) noteLiteral(node, uses);
    else if (node.type !== "Identifier") return;
    else if (node.name === self.name) proven &&= isRead(node, path[1]);
    else if (node.name === name) proven &&= isRelayed(path, self.name, uses) || readsAll(keysRead(path), uses);
  });
  return proven ? uses : undefined;
}

/** Each `yield* self.receive(...)` of a `*process` itself. None unless `self` is always its parameter. */
export function waitsIn(handler: Handler): YieldExpression[] {
  const [self] = handler.params;
  if (handler.async || !handler.generator || handler.id || handler.params.length > 1 || self?.type !== "Identifier")
    return [];
  const waits: YieldExpression[] = [];
  let proven = true;
  fullAncestor(handler as AnyNode, (node, _state, ancestors) => {
    if (UNMOVABLE.test(node.type === "Identifier" ? node.name : node.type)) proven = false;
    else if (node !== self && isNamed(node, self.name)) proven &&= isRead(node, ancestors[ancestors.length - 2]);
    else if (node.type === "YieldExpression" && node.delegate && isCall(node.argument as AnyNode, self.name, "receive"))
      if (!ancestors.slice(1).some(({ type }) => /Function/.test(type))) waits.push(node);
  });
  return proven ? waits : [];
}

function isRead(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === "CallExpression" || parent.type === "NewExpression") return parent.callee !== node;
  if (parent.type === "AssignmentExpression") return parent.right === node;
  if (parent.type === "VariableDeclarator") return parent.init === node;
  if (parent.type === "ArrowFunctionExpression") return parent.body === node;
  return parent.type === "UnaryExpression" ? parent.operator !== "delete" : READERS.test(parent.type);
}

/** `path` leads from the message's name outwards. */
function keysRead([message, parent, grandparent]: readonly AnyNode[]): (string | undefined)[] {
  if (parent.type === "VariableDeclarator" && parent.init === message) return keysTaken(parent.id);
  const isField = parent.type === "MemberExpression" && !parent.computed && isRead(parent, grandparent);
  return [isField && parent.property.type === "Identifier" ? parent.property.name : undefined];
}

function keysTaken(pattern: Pattern): (string | undefined)[] {
  return pattern.type === "ObjectPattern" ? pattern.properties.map(plainKey) : [undefined];
}

/** Undefined for a key that is not spelt out, or that every object inherits. */
function plainKey(property: AnyNode): string | undefined {
  if (property.type !== "Property" || property.computed || property.method || property.kind !== "init")
    return undefined;
  return property.key.type === "Identifier" && !(property.key.name in {}) ? property.key.name : undefined;
}

function readsAll(keys: readonly (string | undefined)[], { reads }: MessageUses): boolean {
  return keys.every((key) => key !== undefined && !(key in {}) && reads.add(key));
}

function isCall(node: AnyNode, self: string, method: string): node is CallExpression {
  if (node.type !== "CallExpression" || node.optional || node.callee.type !== "MemberExpression") return false;
  const { object, property, computed, optional } = node.callee;
  return !computed && !optional && isNamed(object, self) && isNamed(property, method);
}

function isSend(node: AnyNode, self: string): node is CallExpression {
  return isCall(node, self, "send") && node.arguments.length === 2 && node.arguments[0].type !== "SpreadElement";
}

function isNamed(node: AnyNode, name: string): boolean {
  return node.type === "Identifier" && node.name === name;
}

/** An inner function could be kept, and called when the message is gone. */
function isRelayed([message, call, ...outer]: readonly AnyNode[], self: string, { relays }: MessageUses): boolean {
  const isNested = outer.slice(0, -1).some(({ type }) => /Function|Class/.test(type));
  return !isNested && isSend(call, self) && call.arguments[1] === message && relays.push(call) > 0;
}

function noteLiteral(call: CallExpression, { literals }: MessageUses): void {
  if (call.arguments[1].type !== "ObjectExpression") return;
  const listed = (call.arguments[1] as ObjectExpression).properties;
  const properties = new Map(listed.map((property) => [plainKey(property) ?? "", property as Property]));
  const type = properties.get("type")?.value;
  if (properties.size < listed.length || properties.has("") || type?.type !== "Literal") return;
  if (typeof type.value === "string") literals.push({ call, type: type.value, properties });
}
