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

/** Node's globals are hidden, so that trying the code while the page is made shows what a browser will do. */
export async function evaluateAlgorithm({ body, name }: AlgorithmCode): Promise<Algorithm> {
  const evaluate = new Function("core", "give", ...NODE_GLOBALS, `"use strict"; return (async () => {${body}\n})()`);
  let exported: Record<string, Algorithm | undefined> = {};
  await evaluate(core, (given: typeof exported) => {
    exported = given;
  });
  const algorithm = [exported.default, ...Object.values(exported)].find((each) => each?.name === name && each.problem);
  demand(algorithm, `its file does not export ${name}`);
  return algorithm;
}
