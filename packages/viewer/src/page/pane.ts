import { counted, showCount, showDelay, tellStep } from "ringleader/internal/core";
import type { Moment, Timeline } from "../story/timeline.js";
import type { App } from "./app.js";
import { DiagramView } from "./diagram-view.js";
import { button, download, drawingScale, find, html } from "./dom.js";
import { drawLegend } from "./draw/legend.js";
import type { Scene } from "./draw/scene.js";
import { showTime } from "./draw/words.js";
import { NetworkView } from "./network-view.js";
import type { Session } from "./session.js";
import { verdictBadge } from "./verdict.js";

/** One execution on the screen: the network, the diagram and the step in words. */
export class Pane {
  readonly element = find<HTMLTemplateElement>("#pane").content.firstElementChild?.cloneNode(true) as HTMLElement;
  readonly diagram: DiagramView;
  difference: Moment | undefined;
  private readonly network: NetworkView;
  private headed: Timeline | undefined;

  constructor(
    private readonly app: App,
    readonly session: Session,
  ) {
    const pick = ({ index }: Moment): void =>
      app.change(() => {
        session.seek(index + 1);
        app.showsPast = true;
      });
    this.diagram = new DiagramView(this.part(".diagram"), () => app.redraw(), pick);
    this.network = new NetworkView(this.part(".network"), session.content.places, (step) => app.choose(step));
    // Before the click is acted on, and without redrawing what is under the pointer.
    this.element.addEventListener("click", () => app.activate(this), { capture: true });
    this.part(".save-svg").addEventListener("click", () => {
      download(`${session.timeline.algorithm.name}.svg`, "image/svg+xml", this.diagram.save(this.scene()));
    });
    for (const [selector, factor] of [
      [".zoom-in", 1.5],
      [".zoom-out", 1 / 1.5],
    ] as const) {
      this.part(selector).addEventListener("click", () => app.zoom(factor));
    }
    const { network } = session.timeline.recording.setup;
    this.element.classList.toggle("wide", session.content.places !== undefined && network.n > 16);
    const resized = new ResizeObserver(() => this.refit());
    for (const selector of [".network", ".diagram"]) resized.observe(this.part(selector));
  }

  refit(): void {
    this.headed = undefined;
    this.network.refit();
    this.diagram.refit();
    this.app.redraw();
  }

  draw(): void {
    const { timeline } = this.session;
    if (this.headed !== timeline) this.drawHeading(timeline);
    const scene = this.scene();
    // The diagram measures its frame, which is cheap only before the network is replaced.
    this.diagram.draw(scene);
    this.network.draw(scene);
    this.drawNarration();
  }

  private part(selector: string): HTMLElement {
    return find(selector, this.element);
  }

  private scene(): Scene {
    const { session, app, difference } = this;
    const past = app.showsPast ? session.past() : undefined;
    return { timeline: session.timeline, palette: app.palette, position: session.shown, past, difference };
  }

  private drawHeading(timeline: Timeline): void {
    this.headed = timeline;
    this.part("h2").textContent = this.session.content.label ?? "";
    this.part(".facts").textContent = factsOf(timeline).join(" · ");
    this.part(".badge-slot").replaceChildren(verdictBadge(timeline.recording.result));
    const legend = this.part(".legend");
    legend.replaceChildren(drawLegend(timeline, this.app.palette, legend.clientWidth / drawingScale()).drawing);
    this.part(".window").replaceChildren(...this.windowNotice());
  }

  private windowNotice(): (Node | string)[] {
    const { session, app } = this;
    const { totalSteps, windowSteps, recorded } = session;
    if (totalSteps <= windowSteps) return [];
    const { skipped, moments, continues } = recorded;
    const move = (text: string, from: number): HTMLElement =>
      button(text, () => app.change(() => session.moveWindow(from)));
    return [
      `This run has ${showCount(totalSteps)} steps, and the page holds ${showCount(windowSteps)} at a time. ` +
        `These are ${showCount(skipped + 1)} to ${showCount(skipped + moments.length)}.`,
      ...(skipped > 0 ? [move("First", 0), move("Earlier", skipped - windowSteps)] : []),
      ...(continues ? [move("Later", skipped + windowSteps), move("Last", totalSteps - windowSteps)] : []),
    ];
  }

  private drawNarration(): void {
    const { moment, timeline, position } = this.session;
    const { network, rounds } = timeline.recording.setup;
    const when = moment && (rounds || moment.time > 0) ? `, ${showTime(moment.time, rounds)}` : "";
    const opening =
      timeline.skipped > 0
        ? "The window opens here."
        : "Nothing has happened yet. Press Space to play, or → for one step.";
    const narration = this.part(".narration");
    const parts = [
      html("span", "when", `Step ${showCount(timeline.skipped + position)}${when}`),
      moment?.event.overtake ? html("span", "overtake", "Overtake") : "",
      html("span", "told", moment ? tellStep(network, moment.event) : opening),
    ];
    // A screen reader speaks each change.
    if (html("p", "", ...parts).textContent !== narration.textContent) narration.replaceChildren(...parts);
  }
}

function factsOf({ recording: { setup, result }, fork }: Timeline): string[] {
  const { network, faults, rounds, channels, delay } = setup;
  const { total, overtakes, dropped, duplicated } = result.messages;
  const any = (count: number, one: string, many?: string): string[] => (count > 0 ? [counted(count, one, many)] : []);
  return [
    network.kind === "ring"
      ? `ring of ${showCount(network.n)}`
      : `${counted(network.n, "process", "processes")}, ${counted(network.edges, "edge")}`,
    rounds ? "synchronous" : channels === "fifo" ? "FIFO" : "non-FIFO",
    ...(setup.repair ? [`repaired by ${setup.repair}`] : []),
    ...(delay ? [`delay ${showDelay(delay)} ms`] : []),
    counted(total, "message"),
    ...any(overtakes, "overtake"),
    ...any(dropped, "lost", "lost"),
    ...any(duplicated, "duplicated", "duplicated"),
    ...any(result.faults?.crashes ?? 0, "crash", "crashes"),
    ...any(faults.slow.length, "slow process", "slow processes"),
    fork !== undefined
      ? "your branch"
      : result.engine === "sim"
        ? "simulated"
        : `ran on ${counted(result.threads, "thread")}`,
  ];
}
