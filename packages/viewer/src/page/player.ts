import type { Session } from "./session.js";

const STEP_SECONDS = 0.55;
/** A long run plays faster, so as to take about so long. */
const WHOLE_SECONDS = 90;

/** Moves what is shown toward each session's position, and the position on while playing. */
export class Player {
  playing = false;
  speed = 1;
  private readonly still = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(
    private readonly sessions: () => readonly Session[],
    private readonly wake: () => void,
  ) {}

  /** From the beginning, if there is nothing left to play. */
  play(): void {
    if (this.sessions().every(({ position, end }) => position === end)) {
      for (const session of this.sessions()) session.position = session.shown = session.start;
    }
    this.playing = true;
    this.wake();
  }

  toggle(): void {
    if (!this.playing) this.play();
    else this.playing = false;
    this.wake();
  }

  /** Whether anything is still moving afterwards. */
  advance(seconds: number): boolean {
    const longest = Math.max(...this.sessions().map(({ start, end }) => end - start));
    const pace = this.playing ? this.speed * Math.max(1, longest / WHOLE_SECONDS) : 1 / STEP_SECONDS;
    const steps = this.still.matches && !this.playing ? Infinity : pace * seconds;
    for (const session of this.sessions()) {
      const goal = this.playing ? session.end : session.position;
      const gap = goal - session.shown;
      session.shown = Math.abs(gap) <= steps ? goal : session.shown + Math.sign(gap) * steps;
      if (this.playing) session.position = Math.ceil(session.shown);
    }
    if (this.sessions().every(({ shown, end }) => shown === end)) this.playing = false;
    return this.playing || this.sessions().some(({ shown, position }) => shown !== position);
  }
}
