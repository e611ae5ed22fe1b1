// What a queue costs: the same sweep on two threads of one command, and on two workers.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { demand } from "ringleader/internal";
import type { SweepRow } from "../sweep/row.js";
import { type Contender, compare, ratio } from "./compare.js";
import { atFullSize, type Lab, scaled, type Workload } from "./lab.js";
import { ask } from "./stopwatch.js";

const SWEEP = "sweep lcr hirschberg-sinclair -n 64..32768";
const SEEDS = 80;
const [LOCAL, QUEUED] = ["--jobs 2", "two workers"];

export const queue: Workload = {
  name: "queue",
  summary: "a sweep of about a minute on two one-thread workers, against --jobs 2",
  async measure(lab) {
    demand(ask("redis-server", "--version"), "The queue workload needs redis-server: apt install redis-server.");
    const programs: ChildProcess[] = [];
    async function start(ready: string, program: string, ...args: string[]): Promise<void> {
      const env = { ...process.env, NODE_OPTIONS: undefined };
      programs.push(spawn(program, args, { cwd: lab.folder, env }));
      await whenPrinted(programs[programs.length - 1], ready);
    }
    try {
      const port = await freePort();
      const url = `redis://127.0.0.1:${port}`;
      await start("Ready to accept", "redis-server", "--bind", "127.0.0.1", "--port", `${port}`, "--save", "");
      const worker = [lab.command, "worker", "--queue", url, "--threads", "1"];
      await Promise.all([1, 2].map(() => start("Waiting for jobs", process.execPath, ...worker)));
      const counts = new Map<number, string>();
      const sweeps = [sweeper(lab, LOCAL, "--jobs 2", counts), sweeper(lab, QUEUED, `--queue ${url}`, counts)];
      const comparison = await compare(sweeps, lab);
      const ratios = ratio(comparison, "ms", [QUEUED, LOCAL], atFullSize(lab, { atMost: 1.15 }));
      return { title: `${SWEEP} --seeds ${scaled(lab, SEEDS)}`, ...comparison, ratios };
    } finally {
      for (const program of programs) program.kill("SIGKILL");
    }
  },
};

/** Its warm-up has one seed. `counts` holds what the first sweep of so many seeds found, for the others to agree with. */
function sweeper(lab: Lab, label: string, options: string, counts: Map<number, string>): Contender {
  let seeds = 1;
  return {
    label,
    async take() {
      const words = `${SWEEP} --seeds ${seeds} ${options} --json`.split(" ");
      const { sample, stdout } = await lab.stopwatch.time([process.execPath, lab.command, ...words]);
      const rows: SweepRow[] = JSON.parse(stdout).rows;
      const found = String(rows.map(({ ms, timings, ...row }) => JSON.stringify(row)).sort());
      if ((counts.get(seeds) ?? found) !== found) throw new Error("its rows differ from those of the other sweeps");
      counts.set(seeds, found);
      seeds = scaled(lab, SEEDS);
      // The command's own memory and CPU time would leave out the workers'.
      return { ms: sample.ms };
    },
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

function whenPrinted(program: ChildProcess, text: string): Promise<void> {
  let printed = "";
  return new Promise((resolve, reject) => {
    for (const stream of [program.stdout, program.stderr]) {
      stream?.on("data", (chunk) => {
        printed += chunk;
        if (printed.includes(text)) resolve();
      });
    }
    program.on("close", () => reject(new Error(`${program.spawnfile} did not start: ${printed}`)));
  });
}
