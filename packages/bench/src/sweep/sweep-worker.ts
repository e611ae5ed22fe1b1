// A thread of the pool. It runs one algorithm only, so that its code is compiled for that one, as in a plain run.
import { workerData } from "piscina";
import { type Algorithm, ThreadPool } from "ringleader";
import { type AlgorithmModule, importAlgorithm, importSource, sourceAt } from "ringleader/internal";
import { measurer, type SweepModel } from "./trial.js";

export interface Assignment {
  readonly module: AlgorithmModule;
  readonly path: string;
  readonly digest: string | undefined;
  readonly model: SweepModel;
}

const { module, path, digest, model }: Assignment = workerData;

/** The code that was loaded at first. The file gives the lines of its errors, unless it has been changed since. */
async function importLoaded(): Promise<Algorithm> {
  const current = await (async () => sourceAt(path))().catch(() => undefined);
  return importSource(current && current.digest === digest ? current : { module, path, digest });
}

// A file that the user named is loaded as one again, so that a handler that never returns is stopped.
const algorithm = await (module.name === undefined ? importLoaded() : importAlgorithm(module));

// The model may come from a queue, which must not name a file to write to.
export default measurer(algorithm, { ...model, engine: "sim", pool: new ThreadPool(), log: undefined });
