// Turns a bundled ES module into the `ModuleScript` that `script.ts` runs. Each line but the first keeps its columns.
import { type AnyNode, type Identifier, type ImportDeclaration, type Literal, parse } from "acorn";
import { simple } from "acorn-walk";

export function asScript(bundle: string): string {
  const program = parse(bundle, { ecmaVersion: "latest", sourceType: "module" });
  const imports: string[] = [];
  const exports: string[] = [];
  const edits: { readonly start: number; readonly end: number; readonly text: string }[] = [];
  const overwrite = ({ start, end }: AnyNode, text = ""): unknown => edits.push({ start, end, text });
  for (const node of program.body) {
    if (node.type === "ExportDefaultDeclaration") {
      overwrite({ ...node, end: node.start + "export default".length }, "var __default=");
      exports.push("default: __default");
      continue;
    }
    if (node.type === "ImportDeclaration") imports.push(...bindingsOf(node));
    else if (node.type === "ExportAllDeclaration") exports.unshift(`...await __link(${node.source.raw})`);
    else if (node.type !== "ExportNamedDeclaration") continue;
    else exports.push(...node.specifiers.map(({ exported, local }) => `${quoted(exported)}: ${nameOf(local)}`));
    overwrite(node, ";");
  }
  if (/import\s*[.(]/.test(bundle)) {
    simple(program, {
      ImportExpression: (node) => overwrite({ ...node, end: node.start + "import".length }, "__load"),
      MetaProperty: (node) => node.meta.name === "import" && overwrite(node, "__meta"),
    });
  }
  let code = bundle.replace(/^#!/, "//");
  for (const { start, end, text } of edits)
    code = code.slice(0, start) + text + code.slice(start + text.length, end).replace(/./g, " ") + code.slice(end);
  return `(async function (__link, __load, __meta) { "use strict"; ${imports.join(" ")} ${code}\nreturn { ${exports} }; })`;
}

function bindingsOf({ source, specifiers }: ImportDeclaration): string[] {
  const whole = specifiers.flatMap((each) => (each.type === "ImportNamespaceSpecifier" ? each.local.name : []));
  const named = specifiers.flatMap((each) => {
    if (each.type === "ImportNamespaceSpecifier") return [];
    return { key: each.type === "ImportSpecifier" ? quoted(each.imported) : '"default"', local: each.local.name };
  });
  const pattern = named.map(({ key, local }) => `${key}: ${local}`);
  return [
    `const { ${pattern} } = await __link(${source.raw}, [${named.map(({ key }) => key)}]);`,
    ...whole.map((local) => `const ${local} = await __link(${source.raw});`),
  ];
}

const nameOf = (node: Identifier | Literal): string => (node.type === "Identifier" ? node.name : String(node.value));
const quoted = (node: Identifier | Literal): string => JSON.stringify(nameOf(node));
