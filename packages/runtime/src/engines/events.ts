import type { LogEvent, StepEvent } from "../model/step.js";

export interface ControllerEvents {
  step: StepEvent;
  log: LogEvent;
  /** Nothing can move but held messages. */
  rest: undefined;
}

type Listeners = { [Name in keyof ControllerEvents]: Set<(event: ControllerEvents[Name]) => void> };

export class Subscriptions {
  private readonly listeners: Listeners = { step: new Set(), log: new Set(), rest: new Set() };

  on<Name extends keyof ControllerEvents>(name: Name, listener: (event: ControllerEvents[Name]) => void): () => void {
    this.listeners[name].add(listener);
    return () => this.listeners[name].delete(listener);
  }

  has(name: keyof ControllerEvents): boolean {
    return this.listeners[name].size > 0;
  }

  emit<Name extends keyof ControllerEvents>(name: Name, event: ControllerEvents[Name]): void {
    for (const listener of this.listeners[name]) listener(event);
  }
}
