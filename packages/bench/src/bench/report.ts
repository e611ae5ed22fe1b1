/** `ms`, `cpuMs` and `peakMb` are a whole command's; `startupMs` and `runMs` are the parts that it reports. */
export type Metric =
  | "ms"
  | "cpuMs"
  | "startupMs"
  | "runMs"
  | "peakMb"
  | "messages"
  | "messagesPerSecond"
  | "bytesPerMessage"
  | "runsPerSecond"
  | "distinct"
  | "states"
  | "steps"
  | "p50Us"
  | "p90Us"
  | "p99Us"
  | "p999Us";

export interface Figure {
  readonly median: number;
  readonly min: number;
  readonly max: number;
  /** One for each repeat, in order. */
  readonly samples: readonly number[];
}

/** One program or setting. */
export interface Row {
  readonly label: string;
  readonly figures: Partial<Record<Metric, Figure>>;
  /** It was stopped at the timeout, so `ms` is a lower bound. */
  readonly over?: true;
}

export type Target = { readonly atLeast: number } | { readonly atMost: number };

export interface Ratio {
  readonly label: string;
  readonly value: number;
  /** The true ratio is larger: a run was stopped at the timeout. */
  readonly lowerBound?: true;
  /** Only at a workload's full size. */
  readonly target?: Target;
  /** Absent where there is no target, or a lower bound leaves it open. */
  readonly met?: boolean;
}

export interface Findings {
  readonly title: string;
  readonly rows: readonly Row[];
  readonly ratios: readonly Ratio[];
  /** Runs that failed or disagreed. Their figures are left out. */
  readonly problems: readonly string[];
}

export interface WorkloadResult extends Findings {
  readonly name: string;
  /** Its sizes, as a share of the full ones. */
  readonly scale: number;
}

/** A program that was looked for on the PATH. */
export type Tool = { readonly name: string } & ({ readonly version: string } | { readonly install: string });

export interface Conditions {
  readonly machine: { readonly cpu: string; readonly cores: number; readonly memoryGb: number; readonly os: string };
  readonly tools: readonly Tool[];
  /** The load average over the minute before: other work on the machine spoils the figures. */
  readonly load: number;
  readonly repeats: number;
  readonly timeoutSeconds: number;
  readonly seed: number;
}

export interface BenchReport extends Conditions {
  readonly workloads: readonly WorkloadResult[];
}
