import type { Finding, Outcome, Problem } from "../model/index.js";
import { always, eventually, processesWhere, showMessage, sometimes } from "../model/index.js";
import { basicMessages, checkBasic, decided, firstProcess } from "./parts.js";

export interface TerminationDetectionOptions<State> {
  /** The types of the messages of the computation that is watched. */
  readonly basic: readonly string[];
  /** Whether a process is at work. Without it, only its basic messages show that it was. */
  active?(state: State): boolean;
  /** The message types that only tell the result. */
  readonly announcement?: readonly string[];
}

/** Some process in each component decides `{ terminated: true }`, and none does before the computation there has ended. */
export function terminationDetection<State>(options: TerminationDetectionOptions<State>): Problem {
  const { basic, active, announcement = [] } = options;
  checkBasic(basic, "Termination detection");
  return {
    name: "termination detection",
    announcement,
    workload: basicMessages(basic),
    properties: [
      // `active` is named here, so that what it reads is checked as a property's code is.
      always("termination is never announced early", (outcome) => isNotEarly(outcome, { basic, active })),
      eventually("termination is announced", (outcome) => {
        const { of } = outcome.network.components();
        const told = new Set(announcersIn(outcome).map(of));
        const untold = firstProcess(outcome, (process) => outcome.alive(process) && !told.has(of(process)));
        const where = told.size > 0 && untold >= 0 ? ` in the component of ${outcome.network.name(untold)}` : "";
        return untold < 0 || `no process${where} decided { terminated: true }`;
      }),
      sometimes("a process other than the first initiator sends a basic message", (outcome) => {
        const first = outcome.network.ids[firstProcess(outcome, outcome.initiator)];
        return outcome.inFlight.some(({ from, message }) => from !== first && basic.includes(message.type));
      }),
    ],
  };
}

function announcersIn(outcome: Outcome): number[] {
  return processesWhere(outcome, (process) => decided(outcome, process, "terminated") === true);
}

function isNotEarly<State>(outcome: Outcome, { basic, active }: TerminationDetectionOptions<State>): Finding {
  const { network } = outcome;
  const { of } = network.components();
  const announcers = new Map(announcersIn(outcome).map((process) => [of(process), process]));
  if (announcers.size === 0) return true;
  const whenAt = (process: number): string =>
    `${network.name(announcers.get(of(process)) as number)} has announced termination`;
  const isWorking = (process: number): boolean =>
    announcers.has(of(process)) && outcome.alive(process) && Boolean(active?.(outcome.state(process) as State));
  const working = firstProcess(outcome, isWorking);
  if (working >= 0) return `${whenAt(working)}, but ${network.name(working)} is still active`;
  const flying = outcome.inFlight.filter(({ message }) => basic.includes(message.type));
  const receivers = flying.length === 0 ? [] : network.indicesOf(flying.map(({ to }) => to));
  const at = receivers.findIndex((process) => announcers.has(of(process)));
  if (at < 0) return true;
  return `${whenAt(receivers[at])}, but ${showMessage(flying[at].message)} is on its way to ${network.name(receivers[at])}`;
}
