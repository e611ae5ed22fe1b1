import { messageOf, showCount } from "ringleader/internal/core";
import { PALETTES, Registers, type Theme } from "../draw/palette.js";
import { type Picked, type Question, questionOn } from "../story/question.js";
import type { Timeline } from "../story/timeline.js";
import { writeAddress } from "./address.js";
import { branchesSection } from "./branches.js";
import { comparisonSection } from "./comparison.js";
import { find, setText } from "./dom.js";
import { stepSection } from "./inspector.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { drawProcessList } from "./processes.js";
import { objectionTo, remarkOn, schedulerSection } from "./scheduler.js";
import { type Place, Session } from "./session.js";
import { verdictSection } from "./verdict.js";

const REST_MS = 150;
const NOTICE_MS = 6000;
const ZOOM = 1.5;

/** The whole page. Whatever changes something asks for a redraw, which comes once a frame. */
export class App {
  readonly panes: Pane[];
  readonly player: Player;
  /** The pane that the side panel speaks of. */
  active: Pane;
  readonly registers = new Registers();
  theme: Theme = "light";
  showsPast = false;
  showsFaults = false;
  /** A pane, and a last one that shows another branch of its tree. */
  private compared: readonly [Pane, Pane] | undefined;
  /** With the place at which it was asked. */
  private asked: { readonly question: Question; readonly timeline: Timeline; readonly position: number } | undefined;
  private lastFrame: number | undefined;
  private rest = 0;
  private notice = 0;
  private summarised: readonly unknown[] = [];
  private detailed: readonly unknown[] | undefined;

  constructor(sessions: readonly Session[]) {
    this.panes = sessions.map((session) => new Pane(this, session));
    this.player = new Player(
      () => this.sessions,
      () => this.redraw(),
    );
    this.active = this.panes.find(({ session }) => session.timeline.recording.result.verdict !== "ok") ?? this.panes[0];
    find("#panes").append(...this.panes.map(({ element }) => element));
  }

  get sessions(): Session[] {
    return this.panes.map(({ session }) => session);
  }

  /** What is still open about the step that was picked. Moving to another place drops it. */
  get question(): Question | undefined {
    const { timeline, position } = this.active.session;
    if (this.asked?.timeline !== timeline || this.asked.position !== position) this.asked = undefined;
    return this.asked?.question;
  }

  /** The panes whose first difference is shown. */
  get pair(): readonly Pane[] | undefined {
    return this.compared ?? (this.panes.length === 2 ? this.panes : undefined);
  }

  /** Shows another place in the pane's tree beside it. */
  compare(pane: Pane, place: Place): void {
    if (pane === this.compared?.[1]) {
      this.compared[0].session.go(place);
      return;
    }
    this.closeComparison();
    const { content, tree, windowSteps } = pane.session;
    const beside = new Pane(this, new Session(content, tree, windowSteps, place));
    beside.element.classList.add("compared");
    this.panes.push(beside);
    this.compared = [pane, beside];
    find("#panes").append(beside.element);
  }

  closeComparison(): void {
    if (!this.compared) return;
    [this.active] = this.compared;
    this.panes.pop()?.remove();
    this.compared = undefined;
  }

  /** Moves every pane's window. */
  moveWindow(from: number): void {
    this.change(() => {
      for (const session of this.sessions) session.go({ from, position: from });
    });
  }

  setTheme(theme: Theme): void {
    const { dataset, style } = document.documentElement;
    this.theme = theme;
    dataset.theme = style.colorScheme = theme;
    for (const [name, colour] of Object.entries(PALETTES[theme])) style.setProperty(`--${name}`, String(colour));
    for (const pane of this.panes) pane.refit();
  }

  activate(pane: Pane): void {
    this.active = pane;
    this.redraw();
  }

  zoom(way: "in" | "out"): void {
    for (const { diagram } of this.panes) diagram.zoomBy(way === "in" ? ZOOM : 1 / ZOOM);
    this.redraw();
  }

  /** Pauses, and does something to the sessions. */
  change(act: () => void): void {
    const nodes = this.sessions.map(({ node }) => node);
    this.player.playing = false;
    this.asked = undefined;
    this.say("");
    try {
      act();
    } catch (error) {
      this.say(messageOf(error));
    }
    // At once, so that a reload cannot come first.
    if (this.sessions.some(({ node }, at) => node !== nodes[at])) this.writeAddress();
    this.redraw();
  }

  choose(picked: Picked): void {
    this.change(() => {
      const { session } = this.active;
      const objection = objectionTo(session, picked.step);
      if (objection) return this.say(objection);
      const next = questionOn(session.steering(), picked);
      if ("asks" in next) this.asked = { question: next, timeline: session.timeline, position: session.position };
      else this.say(remarkOn(session, next, session.pick(next)));
    });
  }

  say(text: string): void {
    setText(find("#notice"), text);
    clearTimeout(this.notice);
    if (text) this.notice = window.setTimeout(() => this.say(""), NOTICE_MS);
  }

  redraw(): void {
    if (this.lastFrame !== undefined) return;
    this.lastFrame = performance.now();
    document.body.ariaBusy = "true";
    requestAnimationFrame(() => this.frame());
  }

  private frame(): void {
    const now = performance.now();
    const moving = this.player.advance((now - (this.lastFrame ?? now)) / 1000);
    this.lastFrame = moving ? now : undefined;
    if (moving) requestAnimationFrame(() => this.frame());
    this.drawSummary();
    for (const pane of this.panes) {
      pane.element.classList.toggle("active", pane === this.active);
      pane.draw();
    }
    this.drawControls();
    this.drawDetails();
    clearTimeout(this.rest);
    if (!moving) this.rest = window.setTimeout(() => this.settle(), REST_MS);
  }

  /** What is too slow for every frame, or what browsers allow only now and then. */
  private settle(): void {
    if (this.lastFrame !== undefined) return;
    if (!this.drawDetails()) {
      this.active.session.bringEngineNearer();
      this.rest = window.setTimeout(() => this.settle());
      return;
    }
    this.writeAddress();
    document.body.ariaBusy = "false";
  }

  private writeAddress(): void {
    writeAddress(this.sessions, this.compared && this.panes.indexOf(this.compared[0]));
  }

  /** What stays the same from step to step. */
  private drawSummary(): void {
    const { session } = this.active;
    const subjects = [session, session.tree.branches.length, ...this.sessions.map(({ timeline }) => timeline)];
    const changed = (from: number): boolean =>
      subjects.length !== this.summarised.length ||
      subjects.some((each, at) => at >= from && each !== this.summarised[at]);
    if (changed(2)) find("#comparison").replaceChildren(...comparisonSection(this));
    if (!changed(0)) return;
    this.summarised = subjects;
    find("#verdict").replaceChildren(...verdictSection(this, session));
    find("#branches").replaceChildren(...branchesSection(this, session));
  }

  /** False if they must wait for the engine. */
  private drawDetails(): boolean {
    const { session } = this.active;
    const subjects = [session.timeline, session.position, this.question];
    const current = subjects.every((each, at) => each === this.detailed?.[at]);
    const stale = !current && !session.engineIsNear;
    find("aside").classList.toggle("stale", stale);
    if (current || stale) return current;
    this.detailed = subjects;
    const hadFocus = find("#scheduler").contains(document.activeElement);
    find("#step").replaceChildren(...stepSection(session));
    find("#scheduler").replaceChildren(...schedulerSection(this, session));
    drawProcessList(find("#processes"), session);
    if (this.question) find("#scheduler").scrollIntoView({ block: "nearest" });
    if (hadFocus) find("#scheduler").focus({ preventScroll: true });
    return true;
  }

  private drawControls(): void {
    const greatest = (read: (session: Session) => number): number => Math.max(...this.sessions.map(read));
    const position = greatest((session) => session.position);
    const scrubber = find<HTMLInputElement>("#scrubber");
    scrubber.min = String(greatest(({ start }) => start));
    scrubber.max = String(greatest(({ end }) => end));
    scrubber.value = String(position);
    find("#count").textContent = `${showCount(position)} / ${showCount(greatest(({ history }) => history.length))}`;
    find("#play").ariaLabel = this.player.playing ? "Pause" : "Play";
    find<HTMLInputElement>("#past").checked = this.showsPast;
  }
}
