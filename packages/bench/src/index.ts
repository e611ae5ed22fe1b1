export { type BenchOptions, bench, WORKLOADS } from "./bench/bench.js";
export { PEER_NAMES } from "./bench/peers.js";
export type { BenchReport, Conditions, Figure, Metric, Ratio, Row, Tool, WorkloadResult } from "./bench/report.js";
export { plotSweep } from "./plot/plot.js";
export { ROW_FORMATS, ROWS_FILE, type RowFormat, type SweepRow } from "./sweep/row.js";
export type { Shard } from "./sweep/shard.js";
export { MOST_SWEEP_RUNS, type SweepOptions, sweep } from "./sweep/sweep.js";
export type { SweepModel } from "./sweep/trial.js";
export { type QueueWorker, startWorker, type WorkerOptions } from "./worker.js";
