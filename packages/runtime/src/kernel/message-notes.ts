// For a problem that judges which messages came before a claim: each send and receipt is noted among the process's claims.
import { copyValue, type Message, type MessageNote } from "../model/index.js";
import type { Processes } from "./processes.js";

type Send = (port: number, message: Message) => void;

function note(host: Processes, made: MessageNote): void {
  if (host.algorithm.problem.notes?.includes(made.message.type)) host.outputs.claim(host.process, made);
}

export function notingSends(host: Processes, send: Send): Send {
  return (port, message) => {
    send(port, message);
    note(host, { "#note": "sent", port, message });
  };
}

/** Calls a handler that is given those messages. Whether it postpones one is known only afterwards. */
export function notingReceipts(
  host: Processes,
  inbox: readonly { readonly message: Message; readonly port: number }[],
  handle: () => unknown,
): unknown {
  const { notes } = host.algorithm.problem;
  if (!notes) return handle();
  const since = host.outputs.claimsOf(host.process).length;
  // The handler may change what it is given.
  const given = copyValue(inbox.filter(({ message }) => notes.includes(message.type)));
  const returned = handle();
  if (!host.postponing)
    for (const { port, message } of given) note(host, { "#note": "received", port, message, since });
  return returned;
}
