import type { Claim, Finding, Message, MessageNote, Outcome, Problem } from "../model/index.js";
import {
  atEnd,
  counted,
  demand,
  entryOf,
  eventually,
  noLivingProcess,
  sameValue,
  showValue,
  sometimes,
} from "../model/index.js";
import { basicMessages, checkBasic, readingNoState, someProcess } from "./parts.js";

export interface SnapshotOptions {
  /** The types of the messages of the computation that is recorded. */
  readonly basic: readonly string[];
  /** Makes the computation a bank: each process begins with so much, and each basic message carries an `amount`. */
  readonly balance?: number;
}

/**
 * Each process claims `{ snapshot: "state" }` as it records its state, and `{ snapshot: "channel", port, messages }` for
 * what was in transit to it. Those are held against the messages that it really sent and received.
 */
export function snapshot({ basic, balance }: SnapshotOptions): Problem {
  checkBasic(basic, "A snapshot");
  const isBank = balance !== undefined;
  demand(!isBank || Number.isFinite(balance), `A bank's first balance is a number, not ${showValue(balance)}.`);
  return {
    name: "snapshot",
    notes: basic,
    workload: basicMessages(basic),
    misuseIn: (claim, { earlier }) => misuseIn(claim, earlier, isBank),
    properties: readingNoState([
      eventually("everyone records its state", (outcome) =>
        noLivingProcess(outcome, (process) => !outcome.claims(process).some(isRecord), "never recorded a state"),
      ),
      atEnd("the snapshot is consistent", (outcome) => isConsistent(outcome, balance)),
      sometimes("a process records its state after it has sent a basic message", (outcome) =>
        someProcess(outcome, (process) => (partOf(outcome, process)?.sent.size ?? 0) > 0),
      ),
    ]),
    summarise: (outcome) => ({ facts: factsOf(outcome, isBank) }),
  };
}

const isRecord = (claim: Claim): boolean => claim?.snapshot === "state";
const amountOf = (message: Message): number => (message as { amount?: number }).amount as number;
const sum = (messages: readonly Message[]): number => messages.reduce((total, each) => total + amountOf(each), 0);

function misuseIn(claim: Claim, earlier: readonly Claim[], isBank: boolean): string | undefined {
  const { snapshot: kind, port, messages, balance } = claim;
  if (kind === "state" && earlier.some(isRecord)) return "a process may record its state only once";
  if (kind === "state" && isBank && !Number.isFinite(balance))
    return `record the state with { snapshot: "state", balance }, not ${showValue(claim)}`;
  if (kind === undefined || kind === "state") return undefined;
  if (kind !== "channel") return `snapshot must be "state" or "channel", not ${showValue(kind)}`;
  const fits = Array.isArray(messages) && messages.every((each) => !isBank || Number.isFinite(each?.amount));
  if (fits && Number.isInteger(port)) return undefined;
  return `record a channel with { snapshot: "channel", port, messages }${isBank ? ", each with its amount" : ""}, not ${showValue(claim)}`;
}

type ByPort = Map<number, Message[]>;

/** What a process recorded, and what it had really done by then. */
interface Part {
  readonly balance: number;
  readonly recorded: ByPort;
  readonly sent: ByPort;
  readonly received: ByPort;
  /** What the handler that recorded was given. It may have recorded before or after it dealt with each. */
  readonly inHand: ByPort;
}

function partOf(outcome: Outcome, process: number): Part | undefined {
  const claims = outcome.claimsAndNotes(process);
  const recordedAt = claims.findIndex(isRecord);
  if (recordedAt < 0) return undefined;
  const [recorded, sent, received, inHand] = [new Map(), new Map(), new Map(), new Map()] as ByPort[];
  const add = (byPort: ByPort, port: number, message: Message): number => entryOf(byPort, port, () => []).push(message);
  for (const [at, claim] of claims.entries()) {
    const { "#note": note, port, message, since = Infinity } = Object(claim) as MessageNote;
    if (claim?.snapshot === "channel") for (const each of claim.messages as Message[]) add(recorded, port, each);
    else if (note === "sent" && at < recordedAt) add(sent, port, message);
    else if (note === "received" && since <= recordedAt) add(at < recordedAt ? received : inHand, port, message);
  }
  return { balance: claims[recordedAt].balance as number, recorded, sent, received, inHand };
}

function isConsistent(outcome: Outcome, firstBalance: number | undefined): Finding {
  const { network } = outcome;
  const parts = Array.from(network.ids, (_, process) => partOf(outcome, process));
  // A transfer may carry more than its amount, such as a colour, which is no part of the bank.
  const essenceOf = firstBalance === undefined ? (message: Message): unknown => message : amountOf;
  const takeFrom = (messages: Message[], wanted: Message): boolean => {
    const at = messages.findIndex((each) => sameValue(essenceOf(each), essenceOf(wanted)));
    return at >= 0 && messages.splice(at, 1).length > 0;
  };
  for (const [process, part] of parts.entries()) {
    if (!part) continue;
    const [name, degree] = [network.name(process), network.degree(process)];
    const stray = [...part.recorded.keys()].find((port) => port < 0 || port > degree);
    if (stray !== undefined) return `${name} recorded a channel at port ${stray}, which it does not have`;
    let balance = (firstBalance ?? 0) - sum([...part.sent.values()].flat());
    for (let port = 0; port <= degree; port++) {
      const sender = network.otherEnd(process, port);
      const sent = parts[sender]?.sent.get(network.otherPort(process, port));
      const [received, recorded] = [part.received.get(port), part.recorded.get(port)];
      if (!sent && !received && !recorded) continue;
      const from = network.name(sender);
      if (!parts[sender]) return `${from} crashed before it recorded what it had sent to ${name}`;
      const left = [...(sent ?? [])];
      const orphan = received?.find((message) => !takeFrom(left, message));
      if (orphan)
        return `${name} recorded its state after receiving ${showValue(orphan)}, which ${from} sent after recording its own`;
      const invented = recorded?.find((message) => !takeFrom(left, message));
      if (invented)
        return `${name} recorded ${showValue(invented)} as in transit from ${from}, but it was not in transit`;
      const missed = left.find((message) => !takeFrom(part.inHand.get(port) ?? [], message));
      if (missed) return `${showValue(missed)} was in transit from ${from} to ${name}, and is not in the snapshot`;
      balance += sum(received ?? []) + sum(left);
    }
    if (firstBalance !== undefined && !(Math.abs(part.balance - balance) <= 1e-9 * Math.max(1, Math.abs(balance))))
      return `${name} recorded a balance of ${part.balance}, but after the transfers that it had sent and received, its balance was ${balance}`;
  }
  return true;
}

function factsOf(outcome: Outcome, isBank: boolean): Record<string, string> {
  let [states, inTransit, money] = [0, 0, 0];
  for (let process = 0; process < outcome.network.n; process++) {
    for (const claim of outcome.claims(process)) {
      const messages = claim?.snapshot === "channel" ? (claim.messages as Message[]) : [];
      states += Number(isRecord(claim));
      inTransit += messages.length;
      money += isRecord(claim) ? (claim.balance as number) : sum(messages);
    }
  }
  const parts = `${counted(states, "state")} and ${counted(inTransit, "message")} in transit`;
  return { Snapshot: isBank ? `${parts}, worth ${money} in all` : parts };
}
