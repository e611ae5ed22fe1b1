import type { Message } from "../model/algorithm.js";
import type { Claim } from "../model/self.js";
import type { StepEvent, StepKind } from "../model/step.js";

/** What a step can do besides sending. */
export type Effect =
  | { readonly kind: "decide"; readonly decision: unknown }
  | { readonly kind: "claim"; readonly claim: Claim }
  | { readonly kind: "setAlarm"; readonly name: string; readonly after: number }
  | { readonly kind: "cancelAlarm" | "hear"; readonly name: string }
  | { readonly kind: "phase"; readonly phase: number }
  | { readonly kind: "resume"; readonly message: Message }
  | { readonly kind: "halt" | "postpone" | "fail" };

export type Fate = NonNullable<StepEvent["fate"]>;

/** Is told of each step as it happens. It must copy any message that it keeps. */
export interface Observer {
  begin(kind: StepKind, process: number, port: number, rank: number): void;
  /** The message that the step is about. `fate` is given for a delivery. */
  subject(message: Message, shape: number, sequence: number, fate: Fate | undefined): void;
  sent(port: number, message: Message, shape: number): void;
  effect(effect: Effect): void;
  /** `time` is given if the step depended on it. */
  end(time: number | undefined): void;
}

export function combine(observers: readonly Observer[]): Observer | undefined {
  if (observers.length < 2) return observers[0];
  const all =
    <Args extends unknown[]>(method: (observer: Observer) => (...args: Args) => void) =>
    (...args: Args): void => {
      for (const observer of observers) method(observer).apply(observer, args);
    };
  return {
    begin: all(({ begin }) => begin),
    subject: all(({ subject }) => subject),
    sent: all(({ sent }) => sent),
    effect: all(({ effect }) => effect),
    end: all(({ end }) => end),
  };
}
