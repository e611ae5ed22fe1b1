import { existsSync } from "node:fs";
import { access, constants, mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Run } from "../engines/conclude.js";
import { demand, type Verdict } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { onFile, saveRecording } from "./files.js";
import type { RunStatistics } from "./run-statistics.js";

/** An execution that `observe` kept. */
export interface SavedRun {
  readonly fingerprint: string;
  readonly verdict: Verdict;
  readonly messages: number;
  /** How many of the runs it had. */
  readonly runs: number;
  /** Where it was saved, if it was. */
  readonly path?: string;
  /** Not enumerable. */
  readonly recording: Recording;
}

/** The first few failing executions, and the few good ones that are the rarest so far. */
export class SavedRuns {
  private readonly failing: { recording: Recording; path: string | undefined }[] = [];
  private readonly rare: Recording[] = [];

  constructor(
    private readonly statistics: RunStatistics,
    private readonly most: number,
    private readonly folder: string | undefined,
  ) {}

  async prepare(): Promise<void> {
    const { folder } = this;
    if (folder === undefined) return;
    demand(folder !== "", "The folder to save recordings in needs a name.");
    await onFile("write", folder, async () => {
      await mkdir(folder, { recursive: true });
      await access(folder, constants.W_OK);
    });
  }

  /** A failure is saved at once, so that it outlasts an interruption. */
  async consider(run: Run): Promise<void> {
    const { failing, rare, statistics, most } = this;
    const same = ({ result }: Recording): boolean =>
      result.fingerprint === run.fingerprint && result.verdict === run.verdict;
    if (run.verdict !== "ok") {
      if (failing.length === most || failing.some(({ recording }) => same(recording))) return;
      const recording = run.recording as Recording;
      failing.push({ recording, path: await this.save(recording) });
    } else if (most > 0 && !rare.some(same)) {
      if (rare.length === most) {
        this.sortRare();
        if (statistics.commonness(run) >= statistics.commonness(rare[most - 1].result)) return;
        rare.pop();
      }
      rare.push(run.recording as Recording);
    }
  }

  /** The failing ones, then the others from the rarest. */
  async finish(): Promise<SavedRun[]> {
    const kept = [...this.failing];
    this.sortRare();
    for (const recording of this.rare) kept.push({ recording, path: await this.save(recording) });
    return kept.map(({ recording, path }) => {
      const { fingerprint = "", verdict, messages } = recording.result;
      const runs = this.statistics.runsOf(recording.result);
      const specimen = { fingerprint, verdict, messages: messages.total, runs, path, recording };
      return Object.defineProperty(specimen, "recording", { enumerable: false });
    });
  }

  private sortRare(): void {
    this.rare.sort((one, other) => this.statistics.commonness(one.result) - this.statistics.commonness(other.result));
  }

  /** Under a name that no file has yet. */
  private async save(recording: Recording): Promise<string | undefined> {
    if (this.folder === undefined) return undefined;
    const { verdict, fingerprint } = recording.result;
    const stem = join(this.folder, `${verdict === "ok" ? "rare" : verdict}-${fingerprint}`);
    let path = `${stem}.rlr`;
    for (let copy = 2; existsSync(path); copy++) path = `${stem}-${copy}.rlr`;
    await saveRecording(path, recording);
    return path;
  }
}
