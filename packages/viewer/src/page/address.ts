// The places in the URL's hash: `#step=12`, with `&from=200000` for a window and `&branch=` for a branch, and a value
// for each pane. `&compare=0` says that a last pane shows another branch of pane 0.
import type { Tree } from "../story/tree.js";
import type { Place, Session } from "./session.js";

function field(key: string, pane = 0): string {
  const values = (new URLSearchParams(location.hash.slice(1)).get(key) ?? "").split(",");
  return values[pane] ?? values[0];
}

/** A branch that this browser does not have gives the recording's beginning. */
export function readPlace(tree: Tree, pane: number): Place {
  const node = tree.find(field("branch", pane) || undefined);
  const [position, from] = ["step", "from"].map((key) =>
    field(key, pane) === "end" ? Infinity : Math.max(0, Math.floor(Number(field(key, pane))) || 0),
  );
  return node ? { node, position, from } : { node: tree.root, position: 0, from: 0 };
}

/** Whether the address names a branch that was made in another browser, or deleted. */
export function namesUnknownBranch(tree: Tree, pane: number): boolean {
  return tree.find(field("branch", pane) || undefined) === undefined;
}

export function readCompared(): number {
  return Number.parseInt(field("compare"), 10);
}

export function writeAddress(sessions: readonly Session[], compared: number | undefined): void {
  const optional = (key: string, values: readonly unknown[]): string =>
    values.some(Boolean) ? `&${key}=${values}` : "";
  const fields = [
    `#step=${sessions.map(({ position }) => position)}`,
    optional(
      "from",
      sessions.map(({ start }) => start),
    ),
    optional(
      "branch",
      sessions.map(({ node }) => node.saved?.id),
    ),
    compared === undefined ? "" : `&compare=${compared}`,
  ];
  history.replaceState(null, "", fields.join(""));
}
