import type { Claim, Cut, Message, StepEvent, StepKind, Wait } from "../model/index.js";

/** What a step can do besides sending. */
export type Effect =
  | { readonly kind: "decide"; readonly decision: unknown }
  | { readonly kind: "claim"; readonly claim: Claim }
  | { readonly kind: "setAlarm"; readonly name: string; readonly after: Wait }
  | { readonly kind: "cancelAlarm"; readonly name: string }
  | { readonly kind: "fireAlarm"; readonly name: string }
  | { readonly kind: "phase"; readonly phase: number }
  | { readonly kind: "resume"; readonly message: Message }
  | { readonly kind: "action"; readonly name: string }
  | { readonly kind: "choose"; readonly position: number; readonly count: number; readonly value: unknown }
  | { readonly kind: "cut"; readonly cut: Cut }
  | { readonly kind: "halt" | "postpone" | "fail" };

export type Fate = NonNullable<StepEvent["fate"]>;

/** Is told of each step as it happens. It must copy any message that it keeps. */
export interface Observer {
  begin(kind: StepKind, process: number, port: number, rank: number): void;
  /** The message that the step is about. `fate` is given for a delivery. The direct loop gives -1 for a `sequence`. */
  subject(message: Message, shape: number, sequence: number, fate: Fate | undefined): void;
  sent(port: number, message: Message, shape: number): void;
  effect(effect: Effect): void;
  /** `time` is given if the step depended on it. */
  end(time: number | undefined): void;
}

export function combine(given: readonly (Observer | undefined)[]): Observer | undefined {
  const [first, ...rest] = given.filter((observer) => observer !== undefined);
  const second = rest.length > 0 ? combine(rest) : undefined;
  if (!second) return first;
  const both = (name: keyof Observer) => {
    const [one, other] = [first, second].map((each) => each[name].bind(each) as (...args: unknown[]) => void);
    return (...args: unknown[]): void => {
      one(...args);
      other(...args);
    };
  };
  return {
    begin: both("begin"),
    subject: both("subject"),
    sent: both("sent"),
    effect: both("effect"),
    end: both("end"),
  };
}
