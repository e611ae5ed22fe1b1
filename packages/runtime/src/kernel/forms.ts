// Whichever form an algorithm is written in, the host calls handlers.
import { type Declared, type Message, OWN_ALARMS, type Self } from "../model/index.js";
import { notingReceipts } from "./message-notes.js";
import type { Processes } from "./processes.js";

export type AnySelf = Self<Message, unknown, unknown, Declared>;

export interface Handlers {
  start?(self: AnySelf): unknown;
  receive(self: AnySelf, message: Message, port: number): unknown;
  alarm?(self: AnySelf, name: string): unknown;
  restart?(self: AnySelf): unknown;
}

type Inbox = { readonly message: Message; readonly port: number }[];

/** For `round`: a process keeps what arrives, and an alarm in each round hands it over. */
export function roundHandlers(host: Processes): Handlers {
  const { algorithm, progress } = host;
  const compute = (self: AnySelf): unknown => {
    const inbox = (progress.get(host.process) as Inbox | undefined) ?? [];
    progress.set(host.process, undefined);
    host.computedIn.set(host.process, host.stampTime());
    const returned = notingReceipts(host, inbox, () => algorithm.round?.(self, inbox));
    host.setAlarm(OWN_ALARMS.round, 1);
    return returned;
  };
  return {
    start: compute,
    alarm: compute,
    receive(_self, message, port) {
      const inbox = progress.get(host.process) as Inbox | undefined;
      if (inbox) inbox.push({ message, port });
      else progress.set(host.process, [{ message, port }]);
    },
    restart(self) {
      host.setAlarm(OWN_ALARMS.round, host.computedIn.get(host.process) === host.stampTime() ? 1 : 0);
      return algorithm.restart?.(self);
    },
  };
}

/** With each receipt noted, where the problem asks for that. */
export function notingHandlers(host: Processes, handlers: Handlers): Handlers {
  if (!host.algorithm.problem.notes) return handlers;
  return {
    start: handlers.start?.bind(handlers),
    alarm: handlers.alarm?.bind(handlers),
    restart: handlers.restart?.bind(handlers),
    receive: (self, message, port) =>
      notingReceipts(host, [{ message, port }], () => handlers.receive(self, message, port)),
  };
}
