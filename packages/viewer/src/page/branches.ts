// The tree of branches, and what can be done with one.
import { encodeRecording } from "ringleader/core";
import { counted, showCount } from "ringleader/internal/core";
import { type Branch, tipOf } from "../story/tree.js";
import type { App } from "./app.js";
import { button, download, html } from "./dom.js";
import type { Session } from "./session.js";
import { storage } from "./storage.js";
import { verdictBadge } from "./verdict.js";

const NOT_KEPT = "This browser does not let the page keep branches, so save yours before you reload.";

export function branchName({ number }: Branch): string {
  return number === 0 ? "Recording" : `Branch ${number}`;
}

export function branchesSection(app: App, session: Session): (Node | string)[] {
  const { tree, node } = session;
  if (tree.branches.length === 1) return [];
  const listOf = (parent: Branch | undefined): HTMLElement => {
    const branches = tree.branches.filter((branch) => branch.parent === parent);
    return html(
      "ul",
      "branches",
      ...branches.map((branch) => html("li", "", rowOf(app, session, branch), listOf(branch))),
    );
  };
  return [
    html("h3", "", "Branches"),
    listOf(undefined),
    node.saved ? html("div", "branch", ...branchButtons(app, session)) : "",
    storage.refused ? html("p", "hint", NOT_KEPT) : "",
  ];
}

function rowOf(app: App, session: Session, branch: Branch): HTMLElement {
  const node = tipOf(branch);
  const isCurrent = branch === session.node.branch;
  const { length, verdict } = node.saved ?? { length: node.history.length, ...node.history.recording.result };
  const open = (): void => app.change(() => (node.saved ? session.go({ node, position: length }) : leave(session)));
  const compare = (): void =>
    app.change(() => app.compare(app.active, { node, position: session.position, from: session.start }));
  const extent = node.saved ? `steps ${showCount(branch.fork)} to ${showCount(length)}` : counted(length, "step");
  const row = html(
    "div",
    "row",
    button(branchName(branch), open, "open-branch"),
    html("span", "hint", extent),
    verdictBadge(node.saved ? { verdict } : node.history.recording.result),
    isCurrent ? "" : button("Compare", compare, "compare"),
  );
  row.ariaCurrent = String(isCurrent);
  return row;
}

/** To the recording, at the last step that it shares. */
function leave(session: Session): void {
  let { position } = session;
  for (let { branch } = session.node; branch.parent; branch = branch.parent) position = Math.min(position, branch.fork);
  session.go({ node: session.tree.root, position });
}

function branchButtons(app: App, session: Session): (HTMLElement | string)[] {
  const { history, tree, node } = session;
  const { branch } = node;
  const save = (): void => {
    const name = `${history.algorithm.name}-branch-${branch.number}.rlr`;
    download(name, "application/octet-stream", new Uint8Array(encodeRecording(history.recording)));
  };
  const remove = (): void =>
    app.change(() => {
      for (const each of app.sessions) if (each.node.branch === branch) leave(each);
      tree.remove(branch);
    });
  const ask: HTMLElement = button("Delete", () => ask.replaceWith(button("Delete for good", remove)));
  return [
    button("Save branch", save),
    button("Leave branch", () => app.change(() => leave(session))),
    tree.isLeaf(branch) ? ask : "",
  ];
}
