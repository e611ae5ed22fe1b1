import type { Recording } from "ringleader/core";
import { showCount, showList } from "ringleader/internal/core";
import { positionThatBroke } from "../story/replay.js";
import type { Timeline } from "../story/timeline.js";
import type { App } from "./app.js";
import { button, html } from "./dom.js";

export function verdictBadge({ verdict, limit }: Recording["result"]): HTMLElement {
  return html("span", `badge ${verdict}`, verdict === "limit" && !limit ? "unfinished" : verdict);
}

/** The properties as they stand at the end of the run, each failure with a way to its step. */
export function verdictSection(app: App, timeline: Timeline): (Node | string)[] {
  const { algorithm, recording, moments, skipped } = timeline;
  const { result, setup } = recording;
  const jump = (find: () => number | undefined): HTMLElement =>
    button(
      "Go to the step",
      () => {
        const position = find();
        if (position === undefined) app.say("That step is outside this window.");
        else app.change(() => app.active.session.seek(position));
      },
      "jump",
    );
  const sentenceOf = (name: string): string | undefined =>
    result.problems.find((each) => each.startsWith(`"${name}" `));
  const properties = [...algorithm.problem.properties, ...(algorithm.properties ?? [])];
  const failures = result.failed.map((name) => {
    const why =
      sentenceOf(name)
        ?.slice(name.length + 3)
        .replace(/^fails[:.] ?/, "") ?? "";
    return html(
      "li",
      "fails",
      html("b", "", name),
      html("div", "", why),
      jump(() => positionThatBroke(timeline, name)),
    );
  });
  const unfinished = properties.some(({ kind, name }) => kind === "eventually" && result.failed.includes(name));
  const others = properties
    .filter(({ name }) => !result.failed.includes(name))
    .map(({ name, kind }) => {
      const judged = kind === "always" || (result.ending !== "cut" && !(kind === "atEnd" && unfinished));
      if (kind === "always" && result.moments?.complete === false)
        return html("li", "open", `${name} (holds at the moments that were judged, which are not all)`);
      return judged ? html("li", "holds", name) : html("li", "open", `${name} (not judged)`);
    });
  const failedAt = moments.findIndex(({ event }) => event.failed);
  const remarks = result.problems
    .filter((problem) => !result.failed.some((name) => sentenceOf(name) === problem))
    .map((problem, at) => {
      const link = result.error && at === 0 ? jump(() => (failedAt < 0 ? undefined : failedAt + 1)) : "";
      return html("li", "fails", html("div", "", problem), link);
    });
  const leaders = setup.network.namesOf(result.leaders.slice(0, 4));
  const outputs = [
    ...(leaders.length > 0
      ? [`${leaders.length > 1 ? "Leaders" : "Leader"}: ${showList(leaders, result.leaders.length)}.`]
      : []),
    ...(result.tree && result.verdict === "ok" ? [`Tree weight: ${showCount(result.tree.weight)}.`] : []),
  ];
  const heading = timeline.fork === undefined ? "At the end" : `After step ${showCount(skipped + moments.length)}`;
  return [
    html("h3", "", heading, verdictBadge(result)),
    outputs.length > 0 ? html("p", "", outputs.join(" ")) : "",
    html("ul", "properties", ...remarks, ...failures, ...others),
  ];
}
