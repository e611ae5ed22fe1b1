// Each process at the current step: what it was given, what it has decided, and the line at which it waits.
import { showValue } from "ringleader/internal/core";
import { waitIn } from "../content.js";
import { shortNameWithId } from "../draw/text.js";
import { tellTerms } from "../draw/words.js";
import { expandable, html, inParts } from "./dom.js";
import type { Session } from "./session.js";

/** Keeps the list where it was scrolled to, unless that hides the process of the step. */
export function drawProcessList(section: HTMLElement, session: Session): void {
  const scrolled = section.querySelector(".process-list")?.scrollTop ?? 0;
  section.replaceChildren(...processesSection(session));
  const list = section.querySelector(".process-list");
  const row = section.querySelector<HTMLElement>(".changed");
  if (!list) return;
  const [least, most] = row ? [row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop] : [0, Infinity];
  list.scrollTop = Math.min(most, Math.max(least, scrolled));
}

/** Only for algorithms with inputs, roles or a `*process`. */
function processesSection(session: Session): Node[] {
  const { algorithm, recording } = session.history;
  const { setup } = recording;
  const { network, inputs, roles } = setup;
  if (!algorithm.process && !inputs && !roles) return [];
  const rowOf = (process: number): HTMLElement => {
    const { status, decision, blocked } = session.engineAt(session.position).inspectWithoutClaims(process);
    const facts = [
      ...tellTerms(setup, process),
      status !== "running" && status,
      decision !== undefined && `decided ${showValue(decision)}`,
      blocked && `waits for ${blocked.waitsFor}`,
    ].filter(Boolean);
    const wait = blocked && waitIn(session.content.algorithm, blocked.stack);
    const place = wait && html("span", "hint", `${wait.file}:${wait.line}`);
    return html(
      "div",
      process === session.moment?.lane ? "changed" : "",
      html("b", "", shortNameWithId(network, process)),
      " ",
      expandable(facts.join(", ") || status),
      wait && place ? html("div", "source-line", place, " ", html("code", "", expandable(wait.text))) : "",
    );
  };
  return [html("h3", "", "Processes"), html("div", "process-list", ...inParts(network.n, rowOf))];
}
