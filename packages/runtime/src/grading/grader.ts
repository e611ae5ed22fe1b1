// The program that grades one submission.
import { messageOf } from "../model/index.js";
import { encodeRecording } from "../recording/format/file.js";
import { refuseExit } from "../workers/exit.js";
import { reviveNetwork } from "../workers/shared-memory.js";
import { examine, type Judgement } from "./examine.js";
import { type Answer, type Assignment, withNetworks } from "./protocol.js";

// Both are taken before the submission's file runs on this thread.
const { exit } = process;
const send = process.send?.bind(process) as (answer: Answer) => void;
Object.assign(process, { exit: refuseExit, send: undefined });
process.on("disconnect", () => exit());

process.once("message", ({ token, path, exercise }: Assignment) => {
  const answer = ({ pass, reason, recording }: Judgement): void =>
    send({ token, pass, reason, recording: recording && encodeRecording(recording) });
  const fail = (error: unknown): void => answer({ pass: false, reason: messageOf(error).replace(/[^.?]$/, "$&.") });
  process.on("uncaughtException", fail);
  examine(path, withNetworks(exercise, reviveNetwork)).then(answer).catch(fail);
});
