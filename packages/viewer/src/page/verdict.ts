import type { Recording } from "ringleader/core";
import { propertiesOf, showCount, showList } from "ringleader/internal/core";
import { clipped, shortName } from "../draw/text.js";
import { lookBefore } from "../story/timeline.js";
import { failsInOtherOrder, isSafety, positionThatBroke, wasJudged } from "../story/violation.js";
import type { App } from "./app.js";
import { button, expandable, html } from "./dom.js";
import type { Session } from "./session.js";

const MOST_TERMS = 200;
const OTHER_ORDER =
  "It fails in another order of these steps, which no process can tell from this one. Save the branch and view it to see that order.";

export function verdictBadge({ verdict, limit }: Pick<Recording["result"], "verdict" | "limit">): HTMLElement {
  return html("span", `badge ${verdict}`, verdict === "limit" && !limit ? "unfinished" : verdict);
}

/** The properties as they stand at the end of the run, each failure with a way to its step. */
export function verdictSection(app: App, session: Session): (Node | string)[] {
  const { history, timeline } = session;
  const { algorithm, recording } = history;
  const { result, setup } = recording;
  const jump = (find: () => number): HTMLElement =>
    button("Go to the step", () => app.change(() => session.seek(find())), "jump");
  const sentenceOf = (name: string): string | undefined =>
    result.problems.find((each) => each.startsWith(`"${name}" `));
  // Only a search judges `sometimes` and `within`.
  const properties = propertiesOf(algorithm).filter(({ kind }) => kind !== "sometimes" && kind !== "within");
  const failures = result.failed.map((name) => {
    const why =
      sentenceOf(name)
        ?.slice(name.length + 3)
        .replace(/^fails[:.] ?/, "") ?? "";
    return html(
      "li",
      "fails",
      html("b", "", expandable(name)),
      html("div", "", expandable(why)),
      jump(() => positionThatBroke(history, name)),
    );
  });
  const others = properties
    .filter(({ name }) => !result.failed.includes(name))
    .map((property) => {
      const { name } = property;
      if (!wasJudged(history, property)) return html("li", "open", `${name} (not judged)`);
      if (isSafety(property) && result.moments?.complete === false)
        return html("li", "open", `${name} (holds in the global states that were checked, which are not all of them)`);
      return html("li", "holds", expandable(name));
    });
  const failing = timeline.moments.find(({ event }) => event.failed);
  // Failures come last.
  const failedAt = failing ? session.start + failing.index + 1 : history.length;
  const remarks = result.problems
    .filter((problem) => !result.failed.some((name) => sentenceOf(name) === problem))
    .map((problem, at) => {
      const link = result.error && at === 0 ? jump(() => failedAt) : "";
      return html("li", "fails", html("div", "", expandable(problem)), link);
    });
  const leaders = setup.network.namesOf(result.leaders.slice(0, 4)).map((name) => clipped(name, 60));
  const outputs = [
    ...(leaders.length > 0
      ? [`${leaders.length > 1 ? "Leaders" : "Leader"}: ${showList(leaders, result.leaders.length)}.`]
      : []),
    ...(result.tree && result.verdict === "ok" ? [`Tree weight: ${showCount(result.tree.weight)}.`] : []),
    ...Object.entries(result.facts ?? {}).map(
      ([name, fact]) => `${name}: ${typeof fact === "number" ? showCount(fact) : fact}.`,
    ),
  ];
  const heading = session.node.saved ? `After step ${showCount(history.length)}` : "At the end";
  return [
    html("h3", "", heading, verdictBadge(result)),
    outputs.length > 0 ? html("p", "outputs", expandable(outputs.join(" "), 300)) : "",
    html("ul", "properties", ...remarks, ...failures, ...others),
    session.node.saved && failsInOtherOrder(timeline) ? html("p", "hint", OTHER_ORDER) : "",
    leadersByTerm(app, session),
  ];
}

/** Who led each term, with a way to the step at which it began to. */
function leadersByTerm(app: App, session: Session): HTMLElement | string {
  const { timeline, history } = session;
  const wins = timeline.moments
    .filter((moment) => moment.look.term !== undefined && moment.look.term !== lookBefore(timeline, moment).term)
    .sort((one, other) => Number(one.look.term) - Number(other.look.term));
  if (wins.length === 0) return "";
  const buttons = wins.slice(0, MOST_TERMS).map(({ look, lane, index }) => {
    const text = `term ${look.term}: ${shortName(history.recording.setup.network, lane)}`;
    return button(text, () => app.change(() => session.seek(timeline.skipped + index + 1)), "jump");
  });
  const title = `Leaders by term${timeline.moments.length < history.length ? ", in this window" : ""}:`;
  const more = wins.length > MOST_TERMS ? `and ${showCount(wins.length - MOST_TERMS)} more` : "";
  return html("div", "terms", html("span", "hint", title), ...buttons, more);
}
