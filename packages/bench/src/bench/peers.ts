import { execFile } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Tool } from "./report.js";
import { ask } from "./stopwatch.js";

export const PEER_NAMES = ["go", "erlang", "postmessage", "spin"] as const;
export type PeerName = (typeof PEER_NAMES)[number];

export type PeerAlgorithm = "lcr" | "hirschberg-sinclair";

export interface IdsFile {
  readonly path: string;
  readonly n: number;
}

export interface Peer {
  readonly label: string;
  /** Its version, or how to install it. Absent where Node is all that it needs. */
  find?(): Tool;
  compile?(folder: string, signal?: AbortSignal): Promise<unknown>;
  /** Holds the same election, and prints `{ "leader": …, "messages": …, "ms": … }`. */
  command?(folder: string, algorithm: PeerAlgorithm, ids: IdsFile): string[];
}

const execute = promisify(execFile);
const SHORT_NAMES = { lcr: "lcr", "hirschberg-sinclair": "hs" } as const;
export const peerFile = (name: string): string => fileURLToPath(new URL(`../peers/${name}`, import.meta.url));
export const goProgram = (folder: string, name: "ring" | "graph"): string => join(folder, `${name}-go.exe`);
const tool = (name: string, version: string | undefined, install: string): Tool =>
  version ? { name, version } : { name, install };

export const PEERS: Readonly<Record<PeerName, Peer>> = {
  go: {
    label: "Go",
    find: () =>
      tool(
        "Go",
        ask("go", "env", "GOVERSION")?.replace(/^go/, ""),
        "Install it with apt install golang-go or brew install go, and put go on the PATH.",
      ),
    async compile(folder, signal) {
      for (const name of ["ring", "graph"] as const) {
        copyFileSync(peerFile(`${name}.go`), join(folder, `${name}.go`));
        await execute("go", ["build", "-o", goProgram(folder, name), `${name}.go`], { cwd: folder, signal });
      }
    },
    command: (folder, algorithm, ids) => [goProgram(folder, "ring"), SHORT_NAMES[algorithm], ids.path],
  },
  erlang: {
    label: "Erlang",
    find: () =>
      tool(
        "Erlang",
        ask("erl", "-noshell", "-eval", 'io:format("OTP ~s", [erlang:system_info(otp_release)]), halt().'),
        "Install it with apt install erlang-base or brew install erlang, and put erl and erlc on the PATH.",
      ),
    compile: (folder, signal) => execute("erlc", ["-o", folder, peerFile("ring.erl")], { cwd: folder, signal }),
    command: (folder, algorithm, ids) => [
      // A process table sized to the ring starts sooner.
      ...["erl", "+P", String(2 * ids.n + 1024), "-noshell", "-pa", folder],
      ...["-run", "ring", "main", SHORT_NAMES[algorithm], ids.path],
    ],
  },
  spin: {
    label: "SPIN",
    find: () =>
      tool(
        "SPIN",
        ask("cc", "--version") && /\d[\d.]*/.exec(ask("spin", "-V") ?? "")?.[0],
        "Install it with apt install spin or brew install spin, and put spin and cc on the PATH.",
      ),
  },
  postmessage: {
    label: "postMessage",
    command: (_folder, _algorithm, ids) => [process.execPath, peerFile("ring-ports.mjs"), ids.path],
  },
};
