// A thread of the pool. It runs one algorithm only, so that its code is compiled for that one, as in a plain run.
import { workerData } from "piscina";
import { loadAlgorithm, ThreadPool } from "ringleader";
import { type AlgorithmModule, importAlgorithm } from "ringleader/internal";
import { measurer, type SweepModel } from "./trial.js";

export interface Assignment {
  readonly module: AlgorithmModule;
  readonly path: string;
  readonly model: SweepModel;
}

const { module, path, model }: Assignment = workerData;
const pool = new ThreadPool();
// The file is known to load.
const loading = { pool, maxMemory: Infinity };
// A file that the user named is loaded as one again, so that a handler that never returns is stopped.
const algorithm = await (module.name === undefined ? loadAlgorithm(path, loading) : importAlgorithm(module));

export default measurer(algorithm, { ...model, engine: "sim", pool });
