// The position in the URL's hash: `#step=12`, with `&from=200000` for a window, and a number for each recording.
import type { Session } from "./session.js";

export interface Address {
  readonly step: number;
  readonly from: number;
}

export function readAddress(pane: number): Address {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [step, from] = ["step", "from"].map((key) => {
    const values = (fields.get(key) ?? "").split(",");
    const value = values[pane] ?? values[0];
    return value === "end" ? Infinity : Math.max(0, Math.floor(Number(value)) || 0);
  });
  return { step, from };
}

/** A branch is not in the page, so its address is that of its fork. */
export function writeAddress(sessions: readonly Session[]): void {
  const steps = sessions.map(
    ({ position, timeline: { skipped, fork = position } }) => skipped + Math.min(position, fork),
  );
  const froms = sessions.map(({ timeline }) => timeline.skipped);
  history.replaceState(null, "", `#step=${steps}${froms.some((from) => from > 0) ? `&from=${froms}` : ""}`);
}

export function goToAddress(session: Session, { step, from }: Address): void {
  const { skipped } = session.recorded;
  const beyond = step < skipped || Math.min(step, session.totalSteps) > skipped + session.recorded.moments.length;
  if (beyond) session.moveWindow(Math.max(from, Math.min(step, session.totalSteps) - session.windowSteps));
  session.leaveBranch();
  session.seek(step - session.recorded.skipped);
  session.shown = session.position;
}
