import { type Recording, replay } from "ringleader";
import { counted, showCount, showList } from "ringleader/internal";
import { resolveAlgorithm } from "../options/algorithm.js";
import { wholeNumber } from "../options/values.js";
import { withProgress } from "../print/progress.js";
import { verdictFields } from "../print/summary.js";
import { fields, table } from "../print/table.js";
import { interruptSignal, statusOf } from "../shell/exit.js";
import { saveRecorded } from "../shell/files.js";
import { type Demo, recordingsOf } from "./demo.js";
import { forceMessages, type LowerBound } from "./force-messages.js";

/** The largest ring that is handed on to be looked at. */
const PICTURED = 16;

const lowerBound: Demo = {
  description: "how an adversary that delays messages makes any uniform ring election send Ω(n log n) of them",
  configure(command) {
    command
      .argument("[algorithm]", "the name of a built-in algorithm, or a .ts or .js file", "hirschberg-sinclair")
      .option("-n <count>", "the size of the largest ring, which must be a power of two", wholeNumber("-n", 2), 1024)
      .option("--record <file>", "save the execution on the largest ring");
  },
  async tell(command) {
    const [argument] = command.processedArgs;
    const { n, record } = command.opts<{ n: number; record?: string }>();
    const algorithm = await resolveAlgorithm(argument);
    const adversary = await withProgress(async (show) =>
      forceMessages(algorithm, { n, onLevel: (level) => show(`rings of ${level.n} built`) }),
    );
    const { levels, run } = adversary;
    const recording = run.recording as Recording;
    if (record) await saveRecorded(record, recording, command.opts());
    const replayed = await replay(algorithm, recording, { signal: interruptSignal() });
    const pictured = run.n > PICTURED && run.verdict === "ok" ? forceMessages(algorithm, { n: PICTURED }).run : run;
    return {
      lines: [
        "Theorem: a uniform ring election in which everyone learns the winner can be made to send Ω(n log n) messages.",
        "While the messages on one edge are held back, a ring is a line. Its processes cannot tell it from half of a longer line.",
        "The adversary runs two lines until they are quiescent, tries both ways to join them, and keeps the one that sends more.",
        "",
        ...tellLevels(adversary),
        ...fields([
          ["Ring", showList([...recording.setup.network.ids.slice(0, PICTURED)], run.n)],
          [
            "Messages",
            `${showCount(run.messages.total)} in all${run.verdict === "ok" ? ", with the edge released" : ""}`,
          ],
          ...verdictFields(run),
          ["Replayed", `step for step on ${counted(replayed.threads, "worker thread")}: ${replayed.fingerprint}`],
          ["Recording", record],
        ]),
      ],
      result: { algorithm: algorithm.name, levels, ids: [...recording.setup.network.ids], run, replay: replayed },
      recordings: recordingsOf([`The adversary against ${algorithm.name}`, algorithm, pictured]),
      status: statusOf(run.verdict),
    };
  },
};

export default lowerBound;

function tellLevels({ levels, run }: LowerBound): string[] {
  const rows = levels.map(({ n, forced, bound }) => ["", n, forced, bound, forced < bound ? "below the bound" : ""]);
  const escaped = run.verdict === "ok" && levels.some(({ forced, bound }) => forced < bound);
  return [
    `Messages that ${run.algorithm} sent while one edge was still held:`,
    "",
    ...table([["", "n", "Forced", "(n/4)(lg n + 1)", ""], ...rows]),
    "",
    ...(escaped ? ["It stays below the bound, so it is not an algorithm of the theorem's kind.", ""] : []),
    run.verdict === "ok" ? "The last execution:" : `The algorithm did not get through this ring of ${run.n}:`,
    "",
  ];
}
