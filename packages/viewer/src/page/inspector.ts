import type { ProcessView } from "ringleader/core";
import { counted, showCount, showMessage, showMessageWithin, WHOLE } from "ringleader/internal/core";
import { type AlgorithmCode, waitIn } from "../content.js";
import { shortName, shortNameWithId } from "../draw/text.js";
import { LOSSES, showTime } from "../draw/words.js";
import { ABSENT, type Change, changesIn, showWhole } from "../story/changes.js";
import type { Look } from "../story/looks.js";
import { lookBefore, type Moment } from "../story/timeline.js";
import { expandable, html } from "./dom.js";
import type { Session } from "./session.js";

type View = Omit<ProcessView, "claims">;

const LONGEST_CELL = 48;
const MOST_CHANGES = 12;

/** The step last taken: its message, and its process before and after. */
export function stepSection(session: Session): (Node | string)[] {
  const { moment, position, timeline } = session;
  if (!moment) return [html("h3", "", "This step"), html("p", "hint", "Select an event in the diagram.")];
  const { network, rounds } = timeline.recording.setup;
  const [before, after] = [position - 1, position].map((at) => session.engineAt(at).inspectWithoutClaims(moment.lane));
  const head = html("tr", "", ...["", "before", "after"].map((text) => html("th", "", text)));
  const [oldFacts, newFacts] = [before, after].map((view) => factsOf(view, rounds, session.content.algorithm));
  const factRows = (names: readonly string[]): HTMLElement[] =>
    names.flatMap((path) => {
      const [old, now] = [oldFacts[path], newFacts[path]];
      return old || now ? rowOf({ path, before: old, after: now }) : [];
    });
  const [old, now] = [valuesOf(before, lookBefore(timeline, moment)), valuesOf(after, moment.look)];
  const valueRows = [...new Set([...now.keys(), ...old.keys()])].flatMap((key) =>
    rowsOf(key.replace(/^\./, ""), old.has(key) ? old.get(key) : ABSENT, now.has(key) ? now.get(key) : ABSENT),
  );
  const past = counted(session.past().length - 1, "earlier step");
  return [
    html("h3", "", `This step, at ${shortNameWithId(network, moment.lane)}`),
    ...messageLines(session, moment),
    html(
      "table",
      "state",
      head,
      ...factRows(["process", "waits for"]),
      ...valueRows,
      ...factRows(["postponed", "alarms"]),
    ),
    html("p", "hint past-size", `Causal past: ${past}${timeline.skipped > 0 ? " in this window" : ""}.`),
  ];
}

/** The whole value and, where that is long, each part that changed. */
function rowsOf(path: string, before: unknown, after: unknown): HTMLElement[] {
  const whole = { path, before: showWhole(before), after: showWhole(after) };
  const parts = changesIn(path, before, after).filter(
    (part) => part.before !== whole.before || part.after !== whole.after,
  );
  const more = { path: "…", before: "", after: `${showCount(parts.length - MOST_CHANGES)} more changes` };
  const listed = [...parts.slice(0, MOST_CHANGES), ...(parts.length > MOST_CHANGES ? [more] : [])];
  return [rowOf(whole), ...listed.map((part) => rowOf(part, "part"))];
}

function rowOf({ path, before, after }: Change, kind = "changed"): HTMLElement {
  const cells = [before, after].map((text) => html("td", "", expandable(text, LONGEST_CELL)));
  return html("tr", before === after ? "" : kind, html("th", "", expandable(path, LONGEST_CELL)), ...cells);
}

function messageLines({ timeline }: Session, { flight, event, loss }: Moment): HTMLElement[] {
  if (!flight) return [];
  const from = shortName(timeline.recording.setup.network, flight.transit.sender);
  const step = ({ index }: Moment): string => showCount(timeline.skipped + index + 1);
  const notes = [
    `from ${from}${flight.sent ? `, sent in step ${step(flight.sent)}` : ""}`,
    ...(event.overtake ? [`passed ${counted(event.step.rank, "earlier message")}`] : []),
    ...(flight.overtaken ? [`overtaken in step ${step(flight.overtaken)}`] : []),
    ...(loss ? [`lost ${LOSSES[loss]}`] : []),
  ];
  const message = html("code", "", expandable(showMessageWithin(flight.transit.message, WHOLE)));
  return [html("div", "subject", message, " ", html("span", "hint", notes.join("; ")))];
}

/** The state's own keys begin with a dot, which keeps them apart from the others. */
function valuesOf({ state, decision }: View, { lastClaim }: Look): Map<string, unknown> {
  const values = new Map<string, unknown>();
  if (state?.constructor === Object) for (const [key, value] of Object.entries(state)) values.set(`.${key}`, value);
  else if (state !== undefined) values.set("state", state);
  if (decision !== undefined) values.set("decision", decision);
  if (lastClaim !== undefined) values.set("last claim", lastClaim);
  return values;
}

function factsOf(
  { status, postponed, alarms, blocked }: View,
  rounds: boolean,
  code: AlgorithmCode,
): Record<string, string> {
  const wait = blocked && waitIn(code, blocked.stack);
  return {
    process: status,
    "waits for": (blocked?.waitsFor ?? "") + (wait ? ` at ${wait.file}:${wait.line}` : ""),
    postponed: postponed.map(({ message }) => showMessage(message)).join(", "),
    alarms: alarms.map(({ name, due }) => `${name} at ${showTime(due, rounds)}`).join(", "),
  };
}
