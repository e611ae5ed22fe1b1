// Asks what is still open about the step that was picked.
import { showList, showMessage } from "ringleader/internal/core";
import { shortName } from "../draw/text.js";
import { answerTo, type Question, type Send } from "../story/question.js";
import type { Steering } from "../story/steering.js";
import type { App } from "./app.js";
import { button, expandable, html, inParts } from "./dom.js";

/** `subject` is the step in words. */
export function questionLines(app: App, steering: Steering, question: Question, subject: string): HTMLElement[] {
  const name = shortName(steering.engine.setup.network, question.step.process);
  const chosen = question.made.length > 0 ? `, having chosen ${showList(question.made)}` : "";
  const prompt = (text: string): HTMLElement =>
    html(
      "p",
      "prompt",
      html("span", "", html("b", "", expandable(subject + chosen)), `. ${text}`),
      button("Cancel", () => app.change(() => undefined), "jump"),
    );
  if (question.asks === "choice") {
    const answers = inParts(question.count, (position) => {
      const answer = answerTo(steering, question, position);
      return button(`choose ${answer.shown}`, () => app.choose(answer));
    });
    return [prompt(`What does ${name} choose?`), html("div", "choices question", ...answers)];
  }
  const { sends } = question;
  if (sends.length === 0) return [prompt(`${name} sends nothing in this step, so it has no middle in which to crash.`)];
  return [
    prompt(`In which send does ${name} crash? Those before it go out, and those after it do not.`),
    html("div", "question sends", ...inParts(sends.length, (at) => sendRow(app, steering, question, sends[at]))),
  ];
}

function sendRow(app: App, steering: Steering, { step }: Question, { send, ports, message }: Send): HTMLElement {
  const { network } = steering.engine.setup;
  const reached = new Set<number>();
  const receivers = inParts(ports.length, (at) => {
    const box = Object.assign(document.createElement("input"), { type: "checkbox" });
    box.addEventListener("change", () => (box.checked ? reached.add(ports[at]) : reached.delete(ports[at])));
    return html("label", "switch", box, shortName(network, network.otherEnd(step.process, ports[at])));
  });
  const crash = (): void =>
    app.choose({ step: { ...step, cut: { send, ports: ports.filter((port) => reached.has(port)) } } });
  const what = html("span", "", html("code", "", expandable(showMessage(message), 60)), " still goes to");
  return html("div", "send", what, ...receivers, button("Crash here", crash));
}
