// What changes under `node --inspect`, and under an editor's debugger, which opens the same inspector.
import { url as inspectorUrl } from "node:inspector";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

interface NamedScript {
  readonly url: string;
  readonly script: string;
}

export function isDebugged(): boolean {
  return process.permission?.has("inspector") !== false && inspectorUrl() !== undefined;
}

/** With its source map, and named as a file in the user's `folder`: editors read only the maps of their project's files. */
export function forDebugger({ url: label, script }: NamedScript, mapText: string, folder: string): NamedScript {
  const url = pathToFileURL(join(folder, label)).href;
  const map: { sources: string[] } = JSON.parse(mapText);
  const placed = JSON.stringify({ ...map, sources: map.sources.map((source) => new URL(source, url).href) });
  const comment = `//# sourceMappingURL=data:application/json;base64,${Buffer.from(placed).toString("base64")}`;
  return { url, script: `${script}\n${comment}\n` };
}
