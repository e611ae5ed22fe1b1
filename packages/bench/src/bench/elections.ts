// Ring elections as whole commands: against the peers, against a user's file, and against ten times the ring.
import { fileURLToPath } from "node:url";
import { showCount } from "ringleader/internal";
import { type Contender, compare, judged, medianOf, ratio } from "./compare.js";
import {
  agreeingOnMessages,
  atFullSize,
  joined,
  type Lab,
  type RingOrder,
  ringleader,
  scaled,
  type Workload,
  withMessages,
  writeIds,
} from "./lab.js";
import type { IdsFile, PeerAlgorithm, PeerName } from "./peers.js";
import type { Findings } from "./report.js";

export interface Race {
  readonly algorithm: PeerAlgorithm;
  readonly order: RingOrder;
  readonly n: number;
}

export const OURS = "ringleader";

/** One election on one file of ids, for any number of programs, which all have to agree. */
export class Election {
  readonly title: string;
  private readonly ids: IdsFile;
  private readonly checkMessages: (messages: number) => void;

  constructor(
    private readonly lab: Lab,
    private readonly race: Race,
  ) {
    this.ids = writeIds(lab, scaled(lab, race.n), race.order);
    this.title = `${race.algorithm}, ${race.order}, n=${showCount(this.ids.n)}`;
    // LCR's count is fixed by the ring. In Hirschberg-Sinclair the announcement cuts off the probes still under way.
    this.checkMessages = agreeingOnMessages((first) => (race.algorithm === "lcr" ? 0 : 4 * this.n + 0.05 * first));
  }

  get n(): number {
    return this.ids.n;
  }

  ours(label: string, options: readonly string[] = [], algorithm: string = this.race.algorithm): Contender {
    const take: Contender["take"] = async () => {
      const { sample, result } = await ringleader(this.lab, [
        "run",
        algorithm,
        "--ids-file",
        this.ids.path,
        ...options,
      ]);
      if (result) this.check(result.leaders.join(), result.messages.total);
      return sample;
    };
    return { label, take };
  }

  /** A list of one, or of none where the peer is not there. */
  async peer(name: PeerName, timeoutMs?: number): Promise<Contender[]> {
    const { lab, race, ids } = this;
    const peer = await lab.peer(name);
    const command = peer?.command?.(lab.folder, race.algorithm, ids);
    if (!peer || !command) return [];
    const take: Contender["take"] = async () => {
      const { sample, stdout } = await lab.stopwatch.time(command, timeoutMs);
      if (sample.over) return sample;
      const { leader, messages, ms }: { leader: number; messages: number; ms: number } = JSON.parse(stdout);
      this.check(String(leader), messages);
      return withMessages({ ...sample, runMs: ms }, messages);
    };
    return [{ label: peer.label, take }];
  }

  private check(leader: string, messages: number): void {
    const { n } = this.ids;
    if (leader !== String(n)) throw new Error(`elected ${leader}, not ${n}.`);
    this.checkMessages(messages);
  }
}

interface Goals {
  readonly go: number;
  readonly goMemory?: number;
}

const ERLANG_GOAL = 5;

function againstPeers(name: string, race: Race, goals: Goals, quick?: number): Workload {
  async function measure(lab: Lab): Promise<Findings> {
    const election = new Election(lab, race);
    const peers = [...(await election.peer("go", lab.timeoutMs)), ...(await election.peer("erlang", lab.timeoutMs))];
    const comparison = await compare([election.ours(OURS), ...peers], lab);
    const over = (metric: "ms" | "peakMb", peer: string, atLeast?: number) =>
      ratio(comparison, metric, [peer, OURS], atFullSize(lab, atLeast ? { atLeast } : undefined));
    const ratios = [
      ...over("ms", "Go", goals.go),
      ...over("ms", "Erlang", ERLANG_GOAL),
      ...over("peakMb", "Go", goals.goMemory),
      ...over("peakMb", "Erlang"),
    ];
    return { title: election.title, ...comparison, ratios };
  }
  const summary = `${race.algorithm}, ${race.order}, n=${showCount(race.n)}, against Go and Erlang`;
  return { name, summary, peers: ["go", "erlang"], quick, measure };
}

/** Measures several elections, as one table. `measure` labels its rows with the election's algorithm. */
export async function acrossRaces(
  lab: Lab,
  races: readonly Race[],
  measure: (election: Election, algorithm: PeerAlgorithm) => Promise<Omit<Findings, "title">>,
): Promise<Findings> {
  const parts: Findings[] = [];
  for (const race of races) {
    const election = new Election(lab, race);
    parts.push({ title: election.title, ...(await measure(election, race.algorithm)) });
  }
  return joined(parts);
}

export const LCR_DESCENDING: Race = { algorithm: "lcr", order: "descending", n: 20_000 };
export const HS_MILLION: Race = { algorithm: "hirschberg-sinclair", order: "random", n: 1_000_000 };
const LCR_MILLION: Race = { algorithm: "lcr", order: "random", n: 1_000_000 };

/** A built-in's source, to be loaded as a user's file. */
const sourceOf = (algorithm: string): string => fileURLToPath(new URL(`algorithms/${algorithm}.ts`, import.meta.url));

const userFile: Workload = {
  name: "user-file",
  summary: "the built-ins' sources loaded as a user's files, against the built-ins",
  quick: 0.1,
  measure: (lab) =>
    acrossRaces(lab, [LCR_DESCENDING, HS_MILLION], async (election, algorithm) => {
      const file = `${algorithm}.ts`;
      const comparison = await compare([election.ours(algorithm), election.ours(file, [], sourceOf(algorithm))], lab);
      return { ...comparison, ratios: ratio(comparison, "runMs", [file, algorithm], atFullSize(lab, { atMost: 1.1 })) };
    }),
};

const MODELS: readonly { readonly options: string; readonly goal: number }[] = [
  { options: "--channels non-fifo", goal: 2 },
  { options: "--rounds", goal: 2 },
  { options: "--engine sim", goal: 2 },
  // So rare that every message is drawn for, and the election still ends.
  { options: "--drop 0.000000001", goal: 2 },
  { options: "--engine sim --delay 0..5", goal: 1 },
];

const models: Workload = {
  name: "hs-models",
  summary: "hirschberg-sinclair from a user's file, n=200,000, in each model, against Go's plain run",
  peers: ["go"],
  async measure(lab) {
    const election = new Election(lab, { ...HS_MILLION, n: 200_000 });
    const file = sourceOf("hirschberg-sinclair");
    const ours = MODELS.map(({ options }) => election.ours(options, [...options.split(" "), "--seed", "1"], file));
    const comparison = await compare([...ours, ...(await election.peer("go", lab.timeoutMs))], lab);
    const ratios = MODELS.flatMap(({ options, goal }) =>
      ratio(comparison, "ms", ["Go", options], atFullSize(lab, { atLeast: goal })),
    );
    return { title: election.title, ...comparison, ratios };
  },
};

const blocking: Workload = {
  name: "blocking",
  summary: "peterson with blocking receives, n=1,000,000, against the same as handlers",
  async measure(lab) {
    const n = scaled(lab, 1_000_000);
    const form = (label: string, file: string): Contender => ({
      label,
      take: async () =>
        (await ringleader(lab, ["run", sourceOf(file), "-n", String(n), "--seed", String(lab.seed)])).sample,
    });
    const comparison = await compare([form("handlers", "peterson"), form("blocking", "blocking-peterson")], lab);
    const ratios = ratio(comparison, "ms", ["blocking", "handlers"], atFullSize(lab, { atMost: 2 }));
    return { title: `peterson, random, n=${showCount(n)}`, ...comparison, ratios };
  },
};

const threadPerProcess: Workload = {
  name: "thread-per-process",
  summary: "lcr, descending, on 8, 32 and 256 threads, against plain postMessage",
  peers: ["postmessage"],
  quick: 0.125,
  measure: (lab) =>
    acrossRaces(
      lab,
      [8, 32, 256].filter((n) => n === 256 || scaled(lab, n) > 4).map((n) => ({ ...LCR_DESCENDING, n })),
      async (election) => {
        const [ours, theirs] = [OURS, "postMessage"].map((label) => `${label}, n=${election.n}`);
        const peers = (await election.peer("postmessage")).map((peer) => ({ ...peer, label: theirs }));
        const comparison = await compare([election.ours(ours, ["--threads", "each"]), ...peers], lab);
        return { ...comparison, ratios: ratio(comparison, "ms", [theirs, ours], atFullSize(lab, { atLeast: 1 })) };
      },
    ),
};

const tenMillion: Workload = {
  name: "ten-million",
  summary: "lcr, random, n=10,000,000 against n=1,000,000",
  async measure(lab) {
    const [small, large] = [LCR_MILLION.n, 10 * LCR_MILLION.n].map((n) =>
      new Election(lab, { ...LCR_MILLION, n }).ours(`n=${showCount(scaled(lab, n))}`),
    );
    const comparison = await compare([small, large], lab);
    const ratios = ratio(comparison, "ms", [large.label, small.label], atFullSize(lab, { atMost: 15 }));
    const peakMb = medianOf(comparison, large.label, "peakMb");
    if (peakMb) ratios.push(judged(`memory, ${large.label} ÷ 1 GB`, peakMb / 1024, atFullSize(lab, { atMost: 3 })));
    return { title: "lcr, random", ...comparison, ratios };
  },
};

export const ELECTIONS: readonly Workload[] = [
  againstPeers("lcr-descending", LCR_DESCENDING, { go: 2 }, 0.5),
  againstPeers("hs-random", { ...HS_MILLION, n: 100_000 }, { go: 2 }, 1),
  againstPeers("lcr-million", LCR_MILLION, { go: 5, goMemory: 8 }),
  againstPeers("hs-million", HS_MILLION, { go: 8, goMemory: 8 }),
  models,
  blocking,
  userFile,
  threadPerProcess,
  tenMillion,
];
