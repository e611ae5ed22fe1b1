// Be the scheduler: the steps that the model allows next, and what can be done with a branch.
import { encodeRecording, type Step } from "ringleader/core";
import { showCount, showMessage } from "ringleader/internal/core";
import { keptOrder } from "../story/branch.js";
import { flightsAt } from "../story/timeline.js";
import type { App } from "./app.js";
import { button, download, html } from "./dom.js";
import { clipped } from "./draw/svg.js";
import type { Session } from "./session.js";

const MOST_LISTED = 40;
const IN_ROUNDS = "Rounds run in lock step, which leaves the scheduler no choice.";

export function schedulerSection(app: App, session: Session): (Node | string)[] {
  const { timeline, position } = session;
  const { setup } = timeline.recording;
  if (setup.rounds) return [html("h3", "", "Be the scheduler"), html("p", "hint", IN_ROUNDS)];
  const engine = session.engineAt(position);
  const choices = engine.choices().filter((step) => engine.allows(step));
  const flights = flightsAt(timeline, position);
  const describe = ({ kind, process, port, rank }: Step): string => {
    const name = setup.network.name(process);
    if (kind === "start") return `start ${name}`;
    if (kind === "alarm") return `alarm ${engine.inspect(process).alarms[rank].name} at ${name}`;
    const message = flights.get(setup.network.link(process, port))?.[rank]?.transit.message;
    const from = setup.network.name(setup.network.neighbour(process, port));
    return `${from} → ${name}: ${message ? clipped(showMessage(message), 60) : "a message"}`;
  };
  const buttons = choices
    .slice(0, MOST_LISTED)
    .map((step) =>
      button(describe(step), () => app.choose(step), step.kind === "deliver" && step.rank > 0 ? "passes" : ""),
    );
  const more = choices.length - buttons.length;
  return [
    html("h3", "", "Be the scheduler", fifoSwitch(app, session)),
    html("p", "hint", choices.length > 0 ? "Pick a step, or click a message." : "No step is possible here."),
    html("div", "choices", ...buttons, more > 0 ? html("span", "hint", `and ${showCount(more)} more`) : ""),
    timeline.fork === undefined ? "" : html("div", "branch", ...branchButtons(app, session, choices.length > 0)),
  ];
}

function fifoSwitch(app: App, session: Session): HTMLElement {
  const box = Object.assign(document.createElement("input"), { type: "checkbox", id: "fifo" });
  box.checked = session.timeline.recording.setup.channels === "fifo";
  box.addEventListener("change", () => {
    if (box.checked && !keptOrder(session.timeline, session.position)) {
      box.checked = false;
      app.say("FIFO cannot be switched on after a message may have overtaken another: go back first.");
    } else app.change(() => session.turn({ channels: box.checked ? "fifo" : "non-fifo" }));
  });
  return html("label", "switch", box, "FIFO");
}

function branchButtons(app: App, session: Session, canGoOn: boolean): (HTMLElement | string)[] {
  const { algorithm, recording } = session.timeline;
  const runOn = (): void => {
    app.change(() => session.turn({ runOn: session.windowSteps }));
    app.player.play();
  };
  const save = (): void =>
    download(`${algorithm.name}-branch.rlr`, "application/octet-stream", new Uint8Array(encodeRecording(recording)));
  return [
    canGoOn ? button("Run on", runOn) : "",
    button("Save branch", save),
    button("Leave branch", () => app.change(() => session.leaveBranch())),
  ];
}

/** Why a step that was clicked cannot be taken; undefined if it can. */
export function objectionTo(session: Session, step: Step): string | undefined {
  const { network, rounds } = session.timeline.recording.setup;
  if (rounds) return IN_ROUNDS;
  const engine = session.engineAt(session.position);
  if (engine.allows(step)) return undefined;
  const name = network.name(step.process);
  if (engine.allows({ ...step, kind: "start" }))
    return `${name} is an initiator, so it starts before it receives: click it first.`;
  if (engine.allows({ ...step, rank: 0 }))
    return "On a FIFO link the oldest message goes first. Switch FIFO off to let this one overtake.";
  return step.kind === "start"
    ? `${name} is no initiator: only a message wakes it.`
    : "The run has failed, so it takes no more steps.";
}
