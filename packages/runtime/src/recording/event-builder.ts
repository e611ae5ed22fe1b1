import { type Effect, type Fate, type Kernel, type Observer, Slot } from "../kernel/index.js";
import type { Claim, Message, Network, StepEvent, StepKind, Transit } from "../model/index.js";
import { copyValue, showValue, transit } from "../model/index.js";

type Draft = { -readonly [Key in keyof StepEvent]: StepEvent[Key] } & {
  sent: Transit[];
  resumed: Message[];
  claims: Claim[];
};

/** Turns each step into a `StepEvent`. */
export class EventBuilder implements Observer {
  private event!: Draft;
  private readonly sends: Int32Array;
  private readonly network: Network;

  constructor(
    private readonly kernel: Kernel,
    private readonly emit: (event: StepEvent) => void,
  ) {
    this.network = kernel.setup.network;
    this.sends = new Int32Array(this.network.links);
  }

  begin(kind: StepKind, process: number, port: number, rank: number): void {
    this.event = {
      kind,
      process: this.network.ids[process],
      time: 0,
      step: { kind, process, port, rank },
      overtake: false,
      sent: [],
      resumed: [],
      claims: [],
      halted: false,
      failed: false,
    };
  }

  subject(message: Message, _shape: number, sequence: number, fate: Fate | undefined): void {
    const { event } = this;
    const { process, port, rank } = event.step;
    event.subject = transit(this.network, process, port, sequence, message);
    event.fate = fate;
    event.overtake = fate === "handled" && rank > 0;
    if (!event.overtake) return;
    const { links } = this.kernel;
    event.passed = links.on(this.network.link(process, port), rank).map((slot) => links.words[slot + Slot.sequence]);
  }

  sent(ownPort: number, message: Message): void {
    const { network } = this;
    const from = this.event.step.process;
    const [to, port] = [network.otherEnd(from, ownPort), network.otherPort(from, ownPort)];
    this.event.sent.push(transit(network, to, port, this.sends[network.link(to, port)]++, message));
  }

  effect(effect: Effect): void {
    const { event } = this;
    if (effect.kind === "decide") event.decision = copyValue(effect.decision);
    else if (effect.kind === "claim") event.claims.push(copyValue(effect.claim));
    else if (effect.kind === "resume") event.resumed.push(copyValue(effect.message));
    else if (effect.kind === "fireAlarm") event.alarm = effect.name;
    else if (effect.kind === "action") event.action = effect.name;
    else if (effect.kind === "cut") event.step = { ...event.step, cut: effect.cut };
    else if (effect.kind === "choose") this.noteChoice(effect.position, effect.count, effect.value);
    else if (effect.kind === "postpone") event.fate = "postponed";
    else if (effect.kind === "halt") event.halted = true;
    else if (effect.kind === "fail") event.failed = true;
  }

  end(time: number | undefined): void {
    this.event.time = time ?? this.kernel.clock.time();
    if (time !== undefined) (this.event.step as { time?: number }).time = time;
    this.emit(this.event);
  }

  private noteChoice(position: number, count: number, value: unknown): void {
    const { event } = this;
    event.choices = [...(event.choices ?? []), { position, count, shown: showValue(value) }];
    event.step = { ...event.step, choices: event.choices.map((choice) => choice.position) };
  }
}
