import type { Cut } from "../model/index.js";

/** Counts a step's sends and broadcasts, and holds back all that would come after a crash in the middle of the step. */
export class SendGate {
  cut: Cut | undefined = undefined;
  /** The ports of each of the latest step's sends and broadcasts. */
  sends: number[][] = [];
  /** What the handler decided after the crash. It runs on to its end, and has to read that back. */
  decision: unknown = undefined;

  begin(): void {
    this.decision = undefined;
    if (this.sends.length > 0) this.sends = [];
  }

  /** Those of a send's ports on which it goes out. */
  pass(ports: number[]): readonly number[] {
    const { cut } = this;
    const send = this.sends.push(ports) - 1;
    if (!cut || send < cut.send) return ports;
    return send > cut.send ? [] : ports.filter((port) => cut.ports.includes(port));
  }

  /** Whether the process is down by now. */
  get isShut(): boolean {
    return this.cut !== undefined && this.sends.length > this.cut.send;
  }
}
