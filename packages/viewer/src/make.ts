import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import {
  type Algorithm,
  encodeRecording,
  type Recording,
  ReplayError,
  Simulation,
  tryReplay,
  writeWhole,
} from "ringleader";
import { checkReplaceable, demand, type FileKind, type Guarding, messageOf, provenanceOf } from "ringleader/internal";
import { bundleAlgorithm, cannotRunInPage } from "./bundle.js";
import { type AlgorithmCode, evaluateAlgorithm, PAGE_LIMITS, type PageContent, type PaneContent } from "./content.js";
import { layOut } from "./layout.js";
import { replayTimeline } from "./story/replay.js";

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
  const panes = await Promise.all(exhibits.map((exhibit) => paneOf(exhibit, windowSteps, options)));
  const content: PageContent = { title, caption, windowSteps, panes };
  const [html, style, script] = await Promise.all(
    ["html", "css", "js"].map((kind) => readFile(new URL(`page.${kind}`, import.meta.url), "utf8")),
  );
  const parts: Record<string, string> = {
    hash: createHash("sha256").update(script).digest("base64"),
    style: `<style>${style}</style>`,
    // Without `<`, nothing in it can end the element.
    content: `<script id="content" type="application/json">${JSON.stringify(content).replaceAll("<", "\\u003c")}</script>`,
    script: `<script>${script}</script>`,
  };
  return html.replace(/<!-- (\w+) -->|@(hash)/g, (_, element, hash) => parts[element ?? hash]);
}

/** Writes the page whole or not at all. It replaces an earlier page, and no other kind of file. */
export async function savePage(path: string, exhibits: readonly Exhibit[], options?: PageOptions): Promise<void> {
  await checkReplaceable(path, PAGE_FILE);
  await writeWhole(path, await makePage(exhibits, options));
}

async function paneOf(
  { algorithm, recording, title }: Exhibit,
  windowSteps: number,
  guarding: Guarding,
): Promise<PaneContent> {
  demand(recording, "There is no recording to view: run with record: true.");
  const { network } = recording.setup;
  demand(
    network.n <= PAGE_LIMITS.processes && network.edges <= PAGE_LIMITS.edges,
    `A page draws up to ${PAGE_LIMITS.processes} processes and ${PAGE_LIMITS.edges} edges, ` +
      `and this network has ${network.n} and ${network.edges}: record a smaller one.`,
  );
  const [code] = await Promise.all([
    bundleAlgorithm(algorithm),
    tryReplay(algorithm, recording, { ...guarding, steps: windowSteps, looks: true }),
  ]);
  await dryRun(algorithm, code, recording, windowSteps);
  const bytes = Buffer.from(encodeRecording(recording));
  return { label: title, algorithm: code, recording: bytes.toString("base64"), places: layOut(network) };
}

/** Does what the page will do on opening, so that what would fail there is refused here. */
async function dryRun(algorithm: Algorithm, code: AlgorithmCode, recording: Recording, steps: number): Promise<void> {
  try {
    replayTimeline(await evaluateAlgorithm(code), recording, 0, steps);
  } catch (error) {
    // If the algorithm as Node runs it fails too, that is the cause to name.
    if (error instanceof ReplayError) new Simulation(algorithm, recording, provenanceOf(algorithm)).run();
    replayTimeline(algorithm, recording, 0, steps);
    const why = error instanceof ReplayError ? error.difference : messageOf(error);
    throw cannotRunInPage(algorithm.name, `there it fails: ${why.replace(/\.$/, "")}`);
  }
}
