import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { type Algorithm, encodeRecording, type Recording, ReplayError, tryReplay, writeWhole } from "ringleader";
import { checkReplaceable, demand, type FileKind, type Guarding, messageOf, provenanceOf } from "ringleader/internal";
import { bundleAlgorithm, cannotRunInPage } from "./bundle.js";
import { type AlgorithmCode, evaluateAlgorithm, PAGE_LIMITS, type PageContent, type PaneContent } from "./content.js";
import { layOut } from "./layout.js";
import { timelineOf } from "./story/builder.js";
import { RecordedHistory } from "./story/recorded.js";

/** One execution on a page. */
export interface Exhibit {
  readonly algorithm: Algorithm;
  /** A run has one only with `record: true`. */
  readonly recording: Recording | undefined;
  readonly title?: string;
}

export interface PageOptions extends Guarding {
  readonly title?: string;
  /** A sentence under the title. */
  readonly caption?: string;
  /** The steps shown at a time, up to `PAGE_LIMITS.steps`, which is the default. */
  readonly windowSteps?: number;
}

export const PAGE_FILE: FileKind = { name: "a Ringleader page", mark: /<meta name="generator" content="Ringleader"/ };

/** The HTML of a page that needs no other file and no network, for one execution or for several side by side. */
export async function makePage(exhibits: readonly Exhibit[], options: PageOptions = {}): Promise<string> {
  const { recordings, steps } = PAGE_LIMITS;
  const { title = [...new Set(exhibits.map(({ algorithm }) => algorithm.name))].join(" and "), caption } = options;
  const { windowSteps = steps } = options;
  const { length } = exhibits;
  demand(length >= 1 && length <= recordings, `A page shows from 1 to ${recordings} recordings, not ${length}.`);
  demand(
    Number.isInteger(windowSteps) && windowSteps >= 1 && windowSteps <= steps,
    `A window holds from 1 to ${steps} steps, not ${windowSteps}.`,
  );
  const [html, style, script] = await Promise.all(
    ["html", "css", "js"].map((kind) => readFile(new URL(`page.${kind}`, import.meta.url), "utf8")),
  );
  const hash = hashOf(script);
  const panes = await Promise.all(
    exhibits.map(async (exhibit) => {
      const pane = await paneOf(exhibit, windowSteps, options);
      return { ...pane, key: hashOf(hash + pane.algorithm.body + pane.recording) };
    }),
  );
  const content: PageContent = { title, caption, windowSteps, panes };
  const parts: Record<string, string> = {
    hash,
    style: `<style>${style}</style>`,
    // Without `<`, nothing in it can end the element.
    content: `<script id="content" type="application/json">${JSON.stringify(content).replaceAll("<", "\\u003c")}</script>`,
    script: `<script>${script}</script>`,
  };
  return html.replace(/<!-- (\w+) -->|@(hash)/g, (_, element, word) => parts[element ?? word]);
}

const hashOf = (text: string): string => createHash("sha256").update(text).digest("base64");

/** Writes the page whole or not at all. It replaces an earlier page, and no other kind of file. */
export async function savePage(path: string, exhibits: readonly Exhibit[], options?: PageOptions): Promise<void> {
  await checkReplaceable(path, PAGE_FILE);
  await writeWhole(path, await makePage(exhibits, options));
}

/** Refuses what is too large to draw. */
export function drawable(recording: Recording | undefined): Recording {
  demand(recording, "There is no recording to view: run with record: true.");
  const { network } = recording.setup;
  demand(
    network.n <= PAGE_LIMITS.processes && network.edges <= PAGE_LIMITS.edges,
    `The viewer draws up to ${PAGE_LIMITS.processes} processes and ${PAGE_LIMITS.edges} edges, ` +
      `and this network has ${network.n} and ${network.edges}: record a smaller one.`,
  );
  return recording;
}

async function paneOf(exhibit: Exhibit, windowSteps: number, guarding: Guarding): Promise<Omit<PaneContent, "key">> {
  const { algorithm, title } = exhibit;
  const recording = drawable(exhibit.recording);
  const [code] = await Promise.all([
    bundleAlgorithm(algorithm),
    tryReplay(algorithm, recording, { ...guarding, steps: PAGE_LIMITS.steps, looks: true }),
  ]);
  await dryRun(algorithm, code, recording, windowSteps);
  const bytes = Buffer.from(encodeRecording(recording));
  return {
    label: title,
    algorithm: code,
    recording: bytes.toString("base64"),
    places: layOut(recording.setup.network),
  };
}

/** Does what the page will do on opening, so that what would fail there is refused here. */
async function dryRun(algorithm: Algorithm, code: AlgorithmCode, recording: Recording, steps: number): Promise<void> {
  const open = (running: Algorithm): unknown =>
    timelineOf(new RecordedHistory(running, recording, running === algorithm ? provenanceOf(algorithm) : {}), 0, steps);
  try {
    open(await evaluateAlgorithm(code));
  } catch (error) {
    // If the algorithm as Node runs it fails too, that is the cause to name.
    open(algorithm);
    const why = error instanceof ReplayError ? error.difference : messageOf(error);
    throw cannotRunInPage(algorithm.name, `there it fails: ${why.replace(/\.$/, "")}`);
  }
}
