import type { App } from "./app.js";
import { find } from "./dom.js";
import type { Session } from "./session.js";
import { storage } from "./storage.js";

/** Gives the buttons and the keys their actions. */
export function wireControls(app: App): void {
  const seek = (where: (session: Session) => number) => (): void =>
    app.change(() => {
      for (const session of app.sessions) session.seek(where(session));
    });
  // A shorter run waits at its end until the longer one has come back to it.
  const by =
    (steps: number): (() => void) =>
    () => {
      const furthest = Math.max(...app.sessions.map(({ position }) => position));
      seek(({ position, history }) => (position === history.length && steps < 0 ? furthest : position) + steps)();
    };
  const togglePast = (): void => {
    app.showsPast = !app.showsPast;
    app.redraw();
  };
  const toggleTheme = (): void => {
    app.setTheme(app.theme === "dark" ? "light" : "dark");
    storage.write("theme", app.theme);
  };
  const actions: [keys: string[], act: () => void, selector?: string][] = [
    [[" "], () => app.player.toggle(), "#play"],
    [["ArrowRight", "PageDown"], by(1), "#forward"],
    [["ArrowLeft", "PageUp"], by(-1), "#back"],
    [["Shift+ArrowRight"], by(10)],
    [["Shift+ArrowLeft"], by(-10)],
    [["Home"], seek(({ start }) => start), "#first"],
    [["End"], seek(({ end }) => end), "#last"],
    [["c", "C"], togglePast, "#past"],
    [["t", "T"], toggleTheme, "#theme"],
    [["+", "="], () => app.zoom("in")],
    [["-"], () => app.zoom("out")],
  ];
  for (const [, act, selector] of actions) if (selector) find(selector).addEventListener("click", act);
  const byKey = new Map(actions.flatMap(([keys, act]) => keys.map((key) => [key, act] as const)));
  addEventListener("keydown", (press) => {
    const act = (press.shiftKey && byKey.get(`Shift+${press.key}`)) || byKey.get(press.key);
    if (!act || press.ctrlKey || press.metaKey || press.altKey || belongsToControl(press)) return;
    press.preventDefault();
    act();
  });
  // So that Space plays, and does not press the button again that was last clicked.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0) (target as Element).closest<HTMLElement>("button, input, summary")?.blur();
  });
  const scrubber = find<HTMLInputElement>("#scrubber");
  scrubber.addEventListener(
    "input",
    seek(() => scrubber.valueAsNumber),
  );
  const speed = find<HTMLSelectElement>("#speed");
  let byPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    speed.addEventListener(type, () => {
      byPointer = type === "pointerdown";
    });
  }
  speed.addEventListener("change", () => {
    app.player.speed = Number(speed.value);
    if (byPointer) speed.blur();
  });
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  const element = target as Element;
  return element.matches("select") || (key === " " && element.matches("button, summary, [type=checkbox]"));
}
