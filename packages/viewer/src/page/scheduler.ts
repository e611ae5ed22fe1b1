// Be the scheduler: the steps that the model allows next, and the faults.
import type { Message, Step } from "ringleader/core";
import { OWN_ALARMS, showList, showMessage } from "ringleader/internal/core";
import { shortName } from "../draw/text.js";
import { showTime } from "../draw/words.js";
import { keptOrder } from "../story/branch.js";
import type { TimedStep } from "../story/history.js";
import type { Picked } from "../story/question.js";
import type { Steering } from "../story/steering.js";
import type { App } from "./app.js";
import { button, html, inParts } from "./dom.js";
import { questionLines } from "./question.js";
import type { Session } from "./session.js";

const IN_ROUNDS = "Rounds run in lock step, so their steps cannot be picked by hand.";
const HAS_FAILED = "The run has failed, so it takes no more steps.";

export function schedulerSection(app: App, session: Session): (Node | string)[] {
  if (session.history.recording.setup.rounds) return [html("h3", "", "Be the scheduler"), html("p", "hint", IN_ROUNDS)];
  const steering = session.steering();
  const heading = html("h3", "", "Be the scheduler", fifoSwitch(app, session));
  const { question } = app;
  if (question) return [heading, ...questionLines(app, steering, question, describe(steering, question.step))];
  const choices = steering.choices();
  const faults = [
    ...steering.faults(choices).map((step) => ({ step })),
    ...choices.filter((step) => steering.runsHandler(step)).map((step) => ({ step, crashes: true })),
  ];
  const { position, history, node } = session;
  const isOver = steering.hasFailed || (position === history.length && history.recording.result.ending !== "cut");
  const runOn = (): void => {
    app.change(() => session.turn({ steps: session.steering().plannedUntil(), runsOn: true }));
    if (session.position < session.end) app.player.play();
  };
  const folded = html("details", "faults", html("summary", "", "Faults"), listOf(app, steering, faults));
  folded.toggleAttribute("open", app.showsFaults);
  folded.addEventListener("toggle", () => {
    app.showsFaults = folded.hasAttribute("open");
  });
  return [
    heading,
    html(
      "p",
      "prompt",
      html("span", "hint", choices.length > 0 ? "Pick a step, or click a message." : "No step is possible here."),
      node.saved && !isOver ? button("Run on", runOn, "jump") : "",
    ),
    listOf(
      app,
      steering,
      choices.map((step) => ({ step })),
    ),
    faults.length > 0 ? folded : "",
  ];
}

function listOf(app: App, steering: Steering, picks: readonly Picked[]): HTMLElement {
  const buttons = inParts(picks.length, (at) => {
    const { step, crashes } = picks[at];
    const passes = step.kind === "deliver" && step.rank > 0;
    const text = `${crashes ? "crash during " : ""}${describe(steering, step)}`;
    return button(text, () => app.choose(picks[at]), passes ? "passes" : "");
  });
  return html("div", "choices", ...buttons);
}

function describe(steering: Steering, step: Step): string {
  const { kind, process, port, rank } = step;
  const { network } = steering.engine.setup;
  const name = shortName(network, process);
  const alarm = kind === "alarm" ? steering.engine.alarms(process)[rank].name : undefined;
  if (alarm !== undefined) return `${alarm === OWN_ALARMS.timeout ? "timeout" : `alarm ${alarm}`} at ${name}`;
  if (kind === "action") return `${steering.actionName(rank)} at ${name}`;
  if (kind !== "deliver" && kind !== "drop") return `${kind} ${name}`;
  const message = showMessage(steering.flightOf(step)?.transit.message as Message);
  const from = shortName(network, network.otherEnd(process, port));
  return `${kind === "drop" ? "drop " : ""}${from} → ${name}: ${message}`;
}

function fifoSwitch(app: App, session: Session): HTMLElement {
  const box = Object.assign(document.createElement("input"), { type: "checkbox", id: "fifo" });
  box.checked = session.history.recording.setup.channels === "fifo";
  box.addEventListener("change", () => {
    const objection = session.steering().hasFailed
      ? HAS_FAILED
      : box.checked && !keptOrder(session.history, session.position)
        ? "FIFO cannot be switched on after a message has overtaken another: go back first."
        : undefined;
    if (objection) {
      box.checked = !box.checked;
      app.say(objection);
    } else app.change(() => session.turn({ steps: [], channels: box.checked ? "fifo" : "non-fifo" }));
  });
  return html("label", "switch", box, "FIFO");
}

/** Why a step that was clicked cannot be taken; undefined if it can. */
export function objectionTo(session: Session, step: Step): string | undefined {
  const { network, rounds } = session.history.recording.setup;
  if (rounds) return IN_ROUNDS;
  const steering = session.steering();
  if (steering.allows(step)) return undefined;
  if (steering.hasFailed) return HAS_FAILED;
  const name = shortName(network, step.process);
  if (steering.allows({ ...step, kind: "start" }))
    return `${name} is an initiator, so it starts before it receives: click it first.`;
  return step.kind === "start"
    ? `${name} is no initiator: only a message wakes it.`
    : "On a FIFO link the oldest message goes first. Switch FIFO off to let this one overtake.";
}

/** What the planned faults did to a step that was picked, if anything. */
export function remarkOn(session: Session, picked: Step, taken: readonly TimedStep[]): string {
  const { network } = session.history.recording.setup;
  const last = taken[taken.length - 1];
  const isCut = picked.kind === "deliver" && last.kind === "drop";
  const happened = isCut || (last.kind === picked.kind && last.process === picked.process);
  const planned = taken.slice(0, happened ? -1 : undefined).map(({ kind, process, at }) => {
    return `${shortName(network, process)} ${kind === "crash" ? "crashes" : "restarts"} at ${showTime(at, false)}`;
  });
  return [
    planned.length > 0 ? `First, as planned, ${showList(planned.slice(0, 4), planned.length)}.` : "",
    happened ? "" : "So the step that you picked does not happen.",
    isCut ? "The planned partition cuts that link, so the message is lost." : "",
  ]
    .join(" ")
    .trim();
}
