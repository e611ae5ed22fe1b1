import type { History, HistoryStep } from "ringleader/core";
import { showMessage } from "ringleader/internal/core";
import { inChunks, storyOf } from "./text.js";

/** Microseconds. A level of the history gets a slot, and a step a slice of it, within which its arrows begin and end. */
const SLOT = 1000;
const SLICE = { length: 800, receipt: 100, send: 700 };
const TIMES = "times are made up: 1 ms for each causal level";
const PID = 1;

/** Chrome's trace JSON, for ui.perfetto.dev, in pieces: a track for each process, a slice a step, an arrow a message. */
export function toPerfetto(history: History): Iterable<string> {
  return inChunks(linesOf(history));
}

function* linesOf(history: History): Generator<string> {
  const { algorithm, verdict, fingerprint } = history.result;
  const about = { algorithm, verdict, fingerprint, times: TIMES, order: history.order };
  yield `{"displayTimeUnit":"ms","otherData":${JSON.stringify(about)},"traceEvents":[`;
  yield JSON.stringify({ ph: "M", name: "process_name", pid: PID, tid: 1, args: { name: `${algorithm} (${TIMES})` } });
  for (const event of eventsOf(history)) yield `,${JSON.stringify(event)}`;
  yield "]}";
}

function* eventsOf(history: History): Generator<object> {
  const { network, steps, messages } = history;
  for (let process = 0; process < network.n; process++) {
    const tid = process + 1;
    yield { ph: "M", name: "thread_name", pid: PID, tid, args: { name: `process ${network.name(process)}` } };
    yield { ph: "M", name: "thread_sort_index", pid: PID, tid, args: { sort_index: process } };
  }
  for (const step of steps) {
    const { event, ordinal, level } = step;
    const [name, tid] = [titleOf(step), event.step.process + 1];
    const round = history.result.rounds === undefined ? undefined : event.time;
    const args = { step: ordinal, round, story: storyOf(history, step) };
    yield { ph: "X", name, cat: event.kind, pid: PID, tid, ts: SLOT * level, dur: SLICE.length, args };
  }
  for (const [at, { message, sender, receiver, sentAt, endedAt, fate }] of messages.entries()) {
    const [name, cat, id] = [message.type, "message", at + 1];
    yield { ph: "s", name, cat, id, pid: PID, tid: sender + 1, ts: SLOT * steps[sentAt].level + SLICE.send };
    if (endedAt === undefined || fate === "dropped") continue;
    const ts = SLOT * steps[endedAt].level + SLICE.receipt;
    yield { ph: "f", bp: "e", name, cat, id, pid: PID, tid: receiver + 1, ts };
  }
}

function titleOf({ event: { kind, subject, fate, alarm, action, overtake } }: HistoryStep): string {
  if (action !== undefined) return `action ${action}`;
  if (!subject) return alarm === undefined ? kind : `alarm ${alarm}`;
  const remark = overtake ? "overtake" : (fate ?? kind);
  return `${remark === "handled" ? "" : `${remark}: `}${showMessage(subject.message)}`;
}
