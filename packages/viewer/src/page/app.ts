import type { Step } from "ringleader/core";
import { messageOf, showCount } from "ringleader/internal/core";
import type { Timeline } from "../story/timeline.js";
import { writeAddress } from "./address.js";
import { comparisonSection } from "./comparison.js";
import { find } from "./dom.js";
import { PALETTES, type Palette } from "./draw/palette.js";
import { stepSection } from "./inspector.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { objectionTo, schedulerSection } from "./scheduler.js";
import type { Session } from "./session.js";
import { verdictSection } from "./verdict.js";

const REST_MS = 150;
const NOTICE_MS = 6000;

/** The whole page. Whatever changes something asks for a redraw, which comes once a frame. */
export class App {
  readonly panes: readonly Pane[];
  readonly player: Player;
  /** The pane that the side panel speaks of. */
  active: Pane;
  palette: Palette = PALETTES.light;
  showsPast = false;
  private lastFrame: number | undefined;
  private rest = 0;
  private notice = 0;
  private judged: readonly Timeline[] = [];
  private detailed: readonly [Timeline, number] | undefined;

  constructor(readonly sessions: readonly Session[]) {
    this.panes = sessions.map((session) => new Pane(this, session));
    this.player = new Player(sessions, () => this.redraw());
    this.active = this.panes.find(({ session }) => session.timeline.recording.result.verdict !== "ok") ?? this.panes[0];
    find("#panes").append(...this.panes.map(({ element }) => element));
  }

  setTheme(theme: keyof typeof PALETTES): void {
    const { dataset, style } = document.documentElement;
    this.palette = PALETTES[theme];
    dataset.theme = style.colorScheme = theme;
    for (const [name, colour] of Object.entries(this.palette)) style.setProperty(`--${name}`, String(colour));
    for (const pane of this.panes) pane.refit();
  }

  activate(pane: Pane): void {
    this.active = pane;
    this.redraw();
  }

  zoom(factor: number): void {
    for (const { diagram } of this.panes) diagram.zoomBy(factor);
    this.redraw();
  }

  /** Pauses, and does something to the sessions. */
  change(act: () => void): void {
    this.player.playing = false;
    this.say("");
    try {
      act();
    } catch (error) {
      this.say(messageOf(error));
    }
    this.redraw();
  }

  choose(step: Step): void {
    this.change(() => {
      const objection = objectionTo(this.active.session, step);
      if (objection) this.say(objection);
      else this.active.session.take(step);
    });
  }

  say(text: string): void {
    find("#notice").textContent = text;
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
    this.drawVerdict();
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
    writeAddress(this.sessions);
    document.body.ariaBusy = "false";
  }

  private drawVerdict(): void {
    const timelines = [this.active, ...this.panes].map(({ session }) => session.timeline);
    if (timelines.every((timeline, at) => timeline === this.judged[at])) return;
    this.judged = timelines;
    find("#verdict").replaceChildren(...verdictSection(this, timelines[0]));
    find("#comparison").replaceChildren(...comparisonSection(this));
  }

  /** False if they must wait for the engine. */
  private drawDetails(): boolean {
    const { session } = this.active;
    const current = this.detailed?.[0] === session.timeline && this.detailed[1] === session.position;
    const stale = !current && !session.engineIsNear;
    find("aside").classList.toggle("stale", stale);
    if (current || stale) return current;
    this.detailed = [session.timeline, session.position];
    const hadFocus = find("#scheduler").contains(document.activeElement);
    find("#step").replaceChildren(...stepSection(session));
    find("#scheduler").replaceChildren(...schedulerSection(this, session));
    if (hadFocus) find("#scheduler").focus({ preventScroll: true });
    return true;
  }

  private drawControls(): void {
    const [position, end] = (["position", "end"] as const).map((key) =>
      Math.max(...this.sessions.map((each) => each[key])),
    );
    const scrubber = find<HTMLInputElement>("#scrubber");
    scrubber.max = String(end);
    scrubber.value = String(position);
    find("#count").textContent = `${showCount(position)} / ${showCount(end)}`;
    find("#play").ariaLabel = this.player.playing ? "Pause" : "Play";
    find<HTMLInputElement>("#past").checked = this.showsPast;
  }
}
