import { decodeRecording } from "ringleader/core";
import { messageOf } from "ringleader/internal/core";
import { evaluateAlgorithm, type PageContent } from "../content.js";
import { goToAddress, readAddress } from "./address.js";
import { App } from "./app.js";
import { wireControls } from "./controls.js";
import { find } from "./dom.js";
import { Session } from "./session.js";

async function open({ title, caption, windowSteps, panes }: PageContent): Promise<void> {
  document.title = `${title} · Ringleader`;
  find("h1").textContent = title;
  const sessions = await Promise.all(
    panes.map(async (pane, at) => {
      const recording = decodeRecording(Uint8Array.from(atob(pane.recording), (byte) => byte.charCodeAt(0)));
      return new Session(pane, await evaluateAlgorithm(pane.algorithm), recording, windowSteps, readAddress(at).from);
    }),
  );
  const summaries = new Set(sessions.map(({ timeline }) => timeline.algorithm.about?.summary));
  find("#caption").textContent = caption ?? (summaries.size === 1 ? [...summaries][0] : "") ?? "";
  const app = new App(sessions);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = (): void => app.setTheme(dark.matches ? "dark" : "light");
  const followAddress = (): void =>
    app.change(() => {
      for (const [at, session] of sessions.entries()) goToAddress(session, readAddress(at));
    });
  dark.addEventListener("change", followSystem);
  addEventListener("hashchange", followAddress);
  wireControls(app);
  followSystem();
  followAddress();
}

open(JSON.parse(find("#content").textContent ?? "")).catch((error) => {
  find("#notice").textContent = `This page could not be opened: ${messageOf(error)}`;
});
