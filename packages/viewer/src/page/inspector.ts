import type { ProcessView } from "ringleader/core";
import { counted, showCount, showMessage, showValue } from "ringleader/internal/core";
import type { Moment } from "../story/timeline.js";
import { html } from "./dom.js";
import { clipped } from "./draw/svg.js";
import type { Session } from "./session.js";

const LONGEST_VALUE = 600;

/** The step last taken: its message, and its process before and after. */
export function stepSection(session: Session): (Node | string)[] {
  const { moment, position, timeline } = session;
  if (!moment) return [html("h3", "", "This step"), html("p", "hint", "Select an event in the diagram.")];
  const { network } = timeline.recording.setup;
  const [before, after] = [position - 1, position].map((at) => fieldsOf(session.engineAt(at).inspect(moment.lane)));
  const rows = [...new Set([...after.keys(), ...before.keys()])].map((key) => {
    const [old, now] = [before, after].map((fields) => clipped(fields.get(key) ?? "", LONGEST_VALUE));
    const name = html("th", "", key.replace(/^\./, ""));
    return html(
      "tr",
      before.get(key) === after.get(key) ? "" : "changed",
      name,
      html("td", "", old),
      html("td", "", now),
    );
  });
  const head = html("tr", "", ...["", "before", "after"].map((text) => html("th", "", text)));
  return [
    html("h3", "", `This step, at ${network.name(moment.lane)}`),
    ...messageLines(session, moment),
    html("table", "state", head, ...rows),
    html(
      "p",
      "hint past-size",
      `Causal past: ${counted(session.past().length - 1, "earlier step")}${timeline.skipped > 0 ? " in this window" : ""}.`,
    ),
  ];
}

function messageLines({ timeline }: Session, { flight, event }: Moment): HTMLElement[] {
  if (!flight) return [];
  const from = timeline.recording.setup.network.name(flight.transit.sender);
  const step = ({ index }: Moment): string => showCount(timeline.skipped + index + 1);
  const notes = [
    `from ${from}${flight.sent ? `, sent in step ${step(flight.sent)}` : ""}`,
    ...(event.overtake ? [`passed ${counted(event.step.rank, "earlier message")}`] : []),
    ...(flight.overtaken ? [`overtaken in step ${step(flight.overtaken)}`] : []),
  ];
  const message = html("code", "", clipped(showMessage(flight.transit.message), LONGEST_VALUE));
  return [html("p", "subject", message, " ", html("span", "hint", notes.join("; ")))];
}

/** The state's own keys begin with a dot, which keeps them apart from the others. */
function fieldsOf({ status, state, decision, claims, postponed, alarms }: ProcessView): Map<string, string> {
  const fields = new Map<string, string>([["process", status]]);
  if (state?.constructor === Object) {
    for (const [key, value] of Object.entries(state)) fields.set(`.${key}`, showValue(value));
  } else if (state !== undefined) fields.set("state", showValue(state));
  if (decision !== undefined) fields.set("decision", showValue(decision));
  if (claims.length > 0) fields.set("last claim", showValue(claims.at(-1)));
  if (postponed.length > 0) fields.set("postponed", postponed.map(({ message }) => showMessage(message)).join(", "));
  if (alarms.length > 0) fields.set("alarms", alarms.map(({ name, due }) => `${name} at ${showCount(due)}`).join(", "));
  return fields;
}
