// What is still open about a step that the user has picked: its calls of `self.choose`, and where a crash cuts it.
import type { Message, Step } from "ringleader/core";
import type { Preview, Steering } from "./steering.js";

/** A step, with the choices that have been made so far. */
export interface Picked {
  readonly step: Step;
  /** Whether its process is to crash in the middle of it. */
  readonly crashes?: boolean;
}

/** A send or a broadcast in which a crash can come. */
export interface Send {
  /** As a `Cut` counts. */
  readonly send: number;
  readonly ports: readonly number[];
  readonly message: Message;
}

export type Question = Picked &
  (
    | { readonly asks: "choice"; readonly count: number; readonly made: readonly string[] }
    | { readonly asks: "cut"; readonly sends: readonly Send[]; readonly made: readonly string[] }
  );

/** The next thing to ask or, if nothing is left, the whole step. A choice of one value is no question. */
export function questionOn(steering: Steering, { step: picked, crashes }: Picked): Question | Step {
  const preview = steering.preview(picked);
  if (!preview) return picked;
  const { choices = [] } = preview.event;
  const open = choices.findIndex(({ count }, at) => count > 1 && at >= (picked.choices?.length ?? 0));
  const settled = open < 0 ? choices : choices.slice(0, open);
  const step = { ...picked, choices: settled.length > 0 ? settled.map(({ position }) => position) : undefined };
  const made = settled.map(({ shown }) => shown);
  if (open >= 0) return { asks: "choice", step, crashes, made, count: choices[open].count };
  return crashes ? { asks: "cut", step, crashes, made, sends: sendsIn(preview) } : step;
}

/** The step with one more choice made, and the value that this gives. */
export function answerTo(steering: Steering, { step, crashes }: Picked, position: number): Picked & { shown: string } {
  const choices = [...(step.choices ?? []), position];
  const shown = steering.preview({ ...step, choices })?.event.choices?.[choices.length - 1].shown ?? "";
  return { step: { ...step, choices }, crashes, shown };
}

function sendsIn({ event, sends }: Preview): Send[] {
  let before = 0;
  return sends.flatMap((ports, send) => {
    const first = ports.length > 0 && event.sent[before];
    before += ports.length;
    return first ? { send, ports, message: first.message } : [];
  });
}
