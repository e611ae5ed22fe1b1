import { copyState } from "../../kernel/index.js";
import { type Algorithm, hashValue, mix, Random } from "../../model/index.js";
import type { Trial } from "../trial.js";
import { type Fork, type Sampling, sample, seedOf } from "./sample.js";

/** A sampled run, by what it takes to make it again. */
export interface Lineage {
  readonly run: number;
  readonly forks: readonly Fork[];
}

/** The share of the runs that fork an earlier one, and how many of the latest finds they choose among. */
const FORKING = { share: 0.6, among: 16 };

/** Takes the runs of one batch. Many of them go over an earlier one as far as it found something new, and fork there. */
export class Guide {
  private readonly seen = new Set<number>();
  private readonly finds: (Lineage & { readonly steps: number })[] = [];
  private readonly random: Random;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly sampling: Sampling,
    firstRun: number,
  ) {
    this.random = new Random(seedOf(sampling, firstRun) + 1);
  }

  take(run: number): { readonly trial: Trial; readonly lineage: Lineage } {
    const lineage = this.lineageOf(run);
    const repeated = lineage.forks.at(-1)?.steps ?? 0;
    const news: number[] = [];
    const trial = sample(this.algorithm, this.sampling, lineage.run, {
      forks: lineage.forks,
      onStep: ({ events, simulation: { block } }) => {
        if (events.length <= repeated) return;
        const { process } = events[events.length - 1].step;
        const key = mix(process, hashValue(copyState(block.host, process).state));
        if (this.seen.size < this.seen.add(key).size) news.push(events.length);
      },
    });
    if (news.length > 0) this.finds.push({ ...lineage, steps: news[this.random.below(news.length)] });
    return { trial, lineage };
  }

  private lineageOf(run: number): Lineage {
    const { finds, random } = this;
    if (finds.length === 0 || random.next() >= FORKING.share) return { run, forks: [] };
    const find = finds[finds.length - 1 - random.below(Math.min(finds.length, FORKING.among))];
    return { run: find.run, forks: [...find.forks, { steps: find.steps, seed: random.below(2 ** 30) }] };
  }
}
