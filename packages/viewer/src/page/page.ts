import { decodeRecording } from "ringleader/core";
import { messageOf } from "ringleader/internal/core";
import { evaluateAlgorithm, type PageContent } from "../content.js";
import { RecordedHistory } from "../story/recorded.js";
import { Tree } from "../story/tree.js";
import { namesUnknownBranch, readCompared, readPlace } from "./address.js";
import { App } from "./app.js";
import { wireControls } from "./controls.js";
import { find, setText } from "./dom.js";
import { Session } from "./session.js";
import { storage, turnStore } from "./storage.js";

async function open({ title, caption, windowSteps, panes }: PageContent): Promise<void> {
  document.title = `${title} · Ringleader`;
  setText(find("h1"), title);
  const trees = new Map<string, Tree>();
  for (const { key, algorithm, recording: encoded } of panes) {
    if (trees.has(key)) continue;
    const recording = decodeRecording(Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)));
    trees.set(key, new Tree(new RecordedHistory(await evaluateAlgorithm(algorithm), recording), turnStore(key)));
  }
  const sessions = panes.map((pane, at) => {
    const tree = trees.get(pane.key) as Tree;
    return new Session(pane, tree, windowSteps, readPlace(tree, at));
  });
  const summaries = new Set(sessions.map(({ timeline }) => timeline.algorithm.about?.summary));
  setText(find("#caption"), caption ?? (summaries.size === 1 ? [...summaries][0] : "") ?? "");
  const app = new App(sessions);
  const compared = app.panes[readCompared()];
  if (compared) app.compare(compared, readPlace(compared.session.tree, panes.length));
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = (): void => {
    const isDark = (storage.read("theme") ?? (dark.matches ? "dark" : "light")) === "dark";
    app.setTheme(isDark ? "dark" : "light");
  };
  const followAddress = (): void =>
    app.change(() => {
      for (const [at, session] of app.sessions.entries()) session.go(readPlace(session.tree, at));
    });
  dark.addEventListener("change", followSystem);
  addEventListener("hashchange", followAddress);
  wireControls(app);
  followSystem();
  if (app.sessions.some(({ tree }, at) => namesUnknownBranch(tree, at)))
    app.say(
      "This browser does not have the branch in the address, so this is the recording. Share a branch as a file.",
    );
}

open(JSON.parse(find("#content").textContent ?? "")).catch((error) => {
  find("#notice").textContent = `This page could not be opened: ${messageOf(error)}`;
});
