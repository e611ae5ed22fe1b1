import { showCount, tellStep } from "ringleader/internal/core";
import { PAGE_LIMITS } from "../content.js";
import { comparable, firstDifference } from "../story/compare.js";
import type { App } from "./app.js";
import { button, expandable, html } from "./dom.js";

/** Marks the first difference between the two panes that are compared, and tells it. */
export function comparisonSection(app: App): Node[] {
  for (const pane of app.panes) pane.difference = undefined;
  const { pair } = app;
  if (!pair) return [];
  const sessions = pair.map(({ session }) => session);
  const [one, other] = sessions.map(({ history }) => history);
  const heading = html("h3", "", "First difference");
  if (!comparable(one, other)) return [heading, html("p", "hint", "Only runs of the same processes are compared.")];
  const most = Math.max(PAGE_LIMITS.steps, ...sessions.map(({ end }) => end));
  const difference = firstDifference([one, other], most);
  if (!difference) {
    const extent = Math.max(one.length, other.length) > most ? ` in the first ${showCount(most)} steps` : "";
    const alike = `None${extent}: each process takes the same steps in both. Times are not compared.`;
    return [heading, html("p", "hint", alike)];
  }
  const sides = difference.sides.map((step, side) => {
    const { history } = sessions[side];
    pair[side].difference = step && sessions[side].momentAt(step.index);
    const told = step
      ? tellStep(history.recording.setup.network, step.event)
      : `${difference.name} takes no further step`;
    return html("div", "side", html("b", "", side === 0 ? "Left: " : "Right: "), expandable(told));
  });
  const jump = (): void => {
    for (const [side, session] of sessions.entries()) session.seek((difference.sides[side]?.index ?? Infinity) + 1);
  };
  return [heading, ...sides, button("Go to the difference", () => app.change(jump), "jump")];
}
