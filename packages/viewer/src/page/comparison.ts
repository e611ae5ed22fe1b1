import { tellStep } from "ringleader/internal/core";
import { comparable, firstDifference } from "../story/compare.js";
import type { App } from "./app.js";
import { button, html } from "./dom.js";

/** Marks the first difference where there are two panes, and tells it. */
export function comparisonSection(app: App): Node[] {
  const [one, other] = app.sessions.map(({ timeline }) => timeline);
  if (app.sessions.length !== 2) return [];
  const compared = comparable(one, other);
  const difference = compared ? firstDifference(one, other) : undefined;
  for (const [side, pane] of app.panes.entries()) pane.difference = difference?.moments[side];
  const heading = html("h3", "", "First difference");
  if (!difference) {
    const alike = `None: each process takes the same steps in both${one.continues ? ", as far as this window goes" : ""}.`;
    return [
      heading,
      html("p", "hint", compared ? alike : "Only runs of the same processes are compared, from their beginnings."),
    ];
  }
  const sides = difference.moments.map((moment, side) => {
    const { network } = app.sessions[side].timeline.recording.setup;
    const told = moment ? tellStep(network, moment.event) : `${network.name(difference.process)} takes no further step`;
    return html("p", "side", html("b", "", side === 0 ? "Left: " : "Right: "), told);
  });
  const jump = (): void => {
    for (const [side, session] of app.sessions.entries())
      session.seek((difference.moments[side]?.index ?? Infinity) + 1);
  };
  return [heading, ...sides, button("Go to the difference", () => app.change(jump), "jump")];
}
