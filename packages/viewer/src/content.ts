// What the maker of a page hands to the page's script.
import type { Algorithm } from "ringleader/core";
import * as core from "ringleader/core";
import { demand } from "ringleader/internal/core";

export const PAGE_LIMITS = {
  /** A longer run is shown through a window of so many steps. */
  steps: 200_000,
  processes: 100_000,
  edges: 200_000,
  recordings: 3,
} as const;

/** An algorithm's file, bundled as the body of an async function of `core` and `give`. */
export interface AlgorithmCode {
  readonly body: string;
  readonly name: string;
  /** In the order of their ends. */
  readonly waits: readonly Wait[];
}

/** A `yield*` of a blocking algorithm. */
export interface Wait {
  /** Where it ends in the bundle. */
  readonly end: number;
  /** Without its folder. */
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

export interface PaneContent {
  readonly label?: string;
  /** Under which the browser keeps its branches. It differs wherever they could come out otherwise. */
  readonly key: string;
  readonly algorithm: AlgorithmCode;
  /** The recording's file, in base64. */
  readonly recording: string;
  /** Each process's x and y. Absent where the processes stand in a circle. */
  readonly places?: readonly Point[];
}

export type Point = readonly [x: number, y: number];

export interface PageContent {
  readonly title: string;
  readonly caption?: string;
  readonly windowSteps: number;
  readonly panes: readonly PaneContent[];
}

const NODE_GLOBALS = ["process", "Buffer", "global", "require", "setImmediate"];
/** What stack traces call the bundle. */
const SCRIPT = "page-algorithm";
/** Two that `new Function` adds, and one of `evaluateAlgorithm`. */
const LINES_BEFORE_BODY = 3;

/** The innermost wait in a stack trace. Browsers point at different parts of it, but never past its end. */
export function waitIn({ body, waits }: AlgorithmCode, stack: string): Wait | undefined {
  const [, line, column] = new RegExp(`${SCRIPT}:(\\d+):(\\d+)`).exec(stack)?.map(Number) ?? [];
  if (line === undefined) return undefined;
  const before = body.split("\n", line - LINES_BEFORE_BODY - 1);
  const offset = before.reduce((sum, text) => sum + text.length + 1, column - 1);
  return waits.find(({ end }) => end > offset);
}

/** Node's globals are hidden, so that trying the code while the page is made shows what a browser will do. */
export async function evaluateAlgorithm({ body, name }: AlgorithmCode): Promise<Algorithm> {
  const script = `"use strict"; return (async () => {\n${body}\n})()\n//# sourceURL=${SCRIPT}`;
  const evaluate = new Function("core", "give", ...NODE_GLOBALS, script);
  let exported: Record<string, Algorithm | undefined> = {};
  await evaluate(core, (given: typeof exported) => {
    exported = given;
  });
  const algorithm = [exported.default, ...Object.values(exported)].find((each) => each?.name === name && each.problem);
  demand(algorithm, `its file does not export ${name}`);
  return algorithm;
}
