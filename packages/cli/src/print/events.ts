// A run's steps, printed as they happen: there can be more than memory holds.
import type { Network, StepEvent, Transit } from "ringleader";
import { showMessage, tellStep } from "ringleader/internal";
import { leaveWithReader } from "../shell/exit.js";
import { keepPaceWithReader, printable, writeSoon } from "../shell/output.js";

export interface EventPrinter {
  onStep(event: StepEvent): void;
  /** Ends the listing. There is no result if the run was interrupted or refused. */
  end(result?: object): void;
}

/** For `--events`. Unless the command `saves` a file, it ends when its reader does. */
export function eventPrinter(
  network: Network,
  { json, inRounds, saves }: { json?: boolean; inRounds: boolean; saves: boolean },
): EventPrinter {
  keepPaceWithReader();
  if (!saves) leaveWithReader();
  return json ? eventJson(network) : eventLines(network, inRounds);
}

function eventLines(network: Network, inRounds: boolean): EventPrinter {
  return {
    onStep(event) {
      const time = inRounds ? `round ${event.time}` : `${event.time.toFixed(3)} ms`;
      writeSoon(`${time.padStart(12)}  ${printable(tellStep(network, event))}\n`);
    },
    end: (result) => result && writeSoon("\n"),
  };
}

/** One JSON object: `events`, and then the result's fields. */
function eventJson(network: Network): EventPrinter {
  let begun = false;
  return {
    onStep(event) {
      writeSoon((begun ? "," : '{"events":[') + JSON.stringify(describeEvent(network, event)));
      begun = true;
    },
    end(result) {
      if (!begun && !result) return;
      writeSoon(`${begun ? "" : '{"events":['}]${result ? `,${JSON.stringify(result).slice(1)}` : "}"}\n`);
    },
  };
}

/** Messages are given as text, since JSON cannot hold all that they can. */
export function describeEvent(network: Network, event: StepEvent): object {
  const { kind, process, time, subject, fate, overtake, alarm, sent } = event;
  const about = subject && { ...describeTransit(subject), fate, overtake };
  return { kind, process, time, ...about, alarm, sent: sent.map(describeTransit), text: tellStep(network, event) };
}

function describeTransit({ from, to, message }: Transit): object {
  return { from, to, type: message.type, message: showMessage(message) };
}
