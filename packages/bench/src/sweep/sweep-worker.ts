// A thread of the pool. It runs one algorithm only, so that its code is compiled for that one, as in a plain run.
import { workerData } from "piscina";
import { type AlgorithmModule, importAlgorithm } from "ringleader";
import { measurer, type SweepModel } from "./trial.js";

export interface Assignment {
  readonly module: AlgorithmModule;
  readonly model: SweepModel;
}

const { module, model }: Assignment = workerData;

export default measurer(await importAlgorithm(module), { ...model, engine: "sim" });
