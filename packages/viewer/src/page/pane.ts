import { counted, showCount, showDelay } from "ringleader/internal/core";
import { drawLegend } from "../draw/legend.js";
import { PALETTES } from "../draw/palette.js";
import { drawPicture } from "../draw/picture.js";
import type { Scene } from "../draw/scene.js";
import { tellMoment, tellParams, timeSuffix } from "../draw/words.js";
import type { Moment, Timeline } from "../story/timeline.js";
import type { App } from "./app.js";
import { branchName } from "./branches.js";
import { DiagramView } from "./diagram-view.js";
import { button, download, drawingScale, find, html, setFigure, setText } from "./dom.js";
import { NetworkView } from "./network-view.js";
import type { Session } from "./session.js";
import { verdictBadge } from "./verdict.js";

/** A longer narration is set smaller, to fit its box. */
const WORDY_FROM = 150;

/** One execution on the screen: the network, the diagram and the step in words. */
export class Pane {
  readonly element = find<HTMLTemplateElement>("#pane").content.firstElementChild?.cloneNode(true) as HTMLElement;
  readonly diagram: DiagramView;
  difference: Moment | undefined;
  private readonly network: NetworkView;
  private readonly resized = new ResizeObserver(() => this.refit());
  private headed: Timeline | undefined;
  private legendHasPast = false;

  constructor(
    private readonly app: App,
    readonly session: Session,
  ) {
    const pick = ({ index }: Moment): void =>
      app.change(() => {
        session.seek(session.start + index + 1);
        app.showsPast = true;
      });
    this.diagram = new DiagramView(this.part(".diagram"), () => app.redraw(), pick);
    this.network = new NetworkView(this.part(".network"), session.content.places, (step) => app.choose({ step }));
    // Before the click is acted on, and without redrawing what is under the pointer.
    this.element.addEventListener("click", () => app.activate(this), { capture: true });
    this.element.addEventListener("focusin", () => app.activate(this));
    for (const picture of ["diagram", "network"] as const)
      this.part(`.save-${picture}`).addEventListener("click", () => this.save(picture));
    this.part(".close").addEventListener("click", () => app.change(() => app.closeComparison()));
    for (const way of ["in", "out"] as const) this.part(`.zoom-${way}`).addEventListener("click", () => app.zoom(way));
    const { network } = session.timeline.recording.setup;
    this.element.classList.toggle("wide", session.content.places !== undefined && network.n > 16);
    for (const selector of [".network", ".diagram"]) this.resized.observe(this.part(selector));
  }

  remove(): void {
    this.resized.disconnect();
    this.element.remove();
  }

  refit(): void {
    this.headed = undefined;
    this.network.refit();
    this.diagram.refit();
    this.app.redraw();
  }

  draw(): void {
    const { timeline } = this.session;
    const isNew = this.headed !== timeline;
    if (isNew) this.drawHeading(timeline);
    const scene = this.scene(this.session.shown);
    if (isNew || this.legendHasPast !== this.app.showsPast) this.drawLegend(scene);
    // The diagram measures its frame, which is cheap only before the network is replaced.
    this.diagram.draw(scene);
    this.network.draw(scene);
    this.drawNarration();
  }

  private part(selector: string): HTMLElement {
    return find(selector, this.element);
  }

  private scene(position: number): Scene {
    const { session, app, difference } = this;
    const { timeline, node } = session;
    return {
      ...{ timeline, palette: PALETTES[app.theme], registers: app.registers, position: position - session.start },
      past: app.showsPast ? session.past() : undefined,
      fork: node.saved && session.momentAt(node.branch.fork),
      difference,
    };
  }

  /** At the session's position, which the animation may not have reached. */
  private save(picture: "diagram" | "network"): void {
    const { content, history, node, position } = this.session;
    const subject = content.label?.replace(/\.rlr$/, "") ?? history.algorithm.name;
    const branch = node.saved ? `-branch-${node.branch.number}` : "";
    const file = drawPicture(this.scene(position), { picture, layout: content.places, zoom: this.diagram.zoom });
    download(`${subject}${branch}-${picture}-step-${position}.svg`, "image/svg+xml", file);
  }

  private drawHeading(timeline: Timeline): void {
    const { content, tree, node } = this.session;
    if (this.headed?.weighted !== timeline.weighted) this.network.refit();
    this.headed = timeline;
    this.app.registers.meet(timeline);
    setText(
      this.part("h2"),
      [content.label, tree.branches.length > 1 && branchName(node.branch)].filter(Boolean).join(": "),
    );
    this.part(".facts").textContent = factsOf(timeline, node.saved !== undefined).join(" · ");
    this.part(".badge-slot").replaceChildren(verdictBadge(timeline.recording.result));
    this.part(".window").replaceChildren(...this.windowNotice());
  }

  private drawLegend(scene: Scene): void {
    const legend = this.part(".legend");
    this.legendHasPast = this.app.showsPast;
    setFigure(legend, drawLegend(scene, legend.clientWidth / drawingScale()));
  }

  private windowNotice(): (Node | string)[] {
    const { history, windowSteps, start, end } = this.session;
    if (history.length <= windowSteps) return [];
    const move = (text: string, from: number): HTMLElement =>
      button(text, () => this.app.moveWindow(Math.max(0, from)));
    return [
      `This run has ${showCount(history.length)} steps, and the page holds ${showCount(windowSteps)} at a time. ` +
        `These are ${showCount(start + 1)} to ${showCount(end)}.`,
      ...(start > 0 ? [move("First", 0), move("Earlier", start - windowSteps)] : []),
      ...(end < history.length ? [move("Later", end), move("Last", history.length - windowSteps)] : []),
    ];
  }

  private drawNarration(): void {
    const { moment, timeline, position } = this.session;
    const { network, rounds } = timeline.recording.setup;
    const when = moment ? timeSuffix(moment.time, rounds) : "";
    const opening =
      position > 0 ? "The window opens here." : "Nothing has happened yet. Press Space to play, or → for one step.";
    const narration = this.part(".narration");
    const parts = [
      html("span", "when", `Step ${showCount(position)}${when}`),
      moment?.event.overtake ? html("span", "overtake", "Overtake") : "",
      html("span", "told", moment ? tellMoment(network, moment) : opening),
    ];
    const text = html("p", "", ...parts).textContent ?? "";
    narration.classList.toggle("wordy", text.length > WORDY_FROM);
    // A screen reader speaks each change.
    if (text !== narration.textContent) narration.replaceChildren(...parts);
  }
}

function factsOf({ recording: { setup, result } }: Timeline, isBranch: boolean): string[] {
  const { network, faults, rounds, channels, delay } = setup;
  const { total, overtakes, dropped, duplicated } = result.messages;
  const any = (count: number, one: string, many?: string): string[] => (count > 0 ? [counted(count, one, many)] : []);
  return [
    network.kind === "ring"
      ? `ring of ${showCount(network.n)}`
      : `${counted(network.n, "process", "processes")}, ${counted(network.edges, "edge")}`,
    rounds ? "synchronous" : channels === "fifo" ? "FIFO" : "non-FIFO",
    ...tellParams(setup),
    ...(setup.repair ? [`repaired by ${setup.repair}`] : []),
    ...(delay ? [`delay ${showDelay(delay)} ms`] : []),
    counted(total, "message"),
    ...any(overtakes, "overtake"),
    ...any(dropped, "lost", "lost"),
    ...any(duplicated, "duplicated", "duplicated"),
    ...any(result.faults?.crashes ?? 0, "crash", "crashes"),
    ...any(faults.slow.length, "slow process", "slow processes"),
    isBranch ? "your branch" : result.engine === "sim" ? "simulated" : `ran on ${counted(result.threads, "thread")}`,
  ];
}
