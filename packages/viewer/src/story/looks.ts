import {
  type Algorithm,
  type Appearance,
  type Claim,
  type Decision,
  InputError,
  type ProcessView,
  type Simulation,
} from "ringleader/core";
import { messageOf } from "ringleader/internal/core";

/** How a process is drawn at some moment. */
export interface Look {
  readonly role: string;
  readonly halted: boolean;
  /** The ports of its tree edges. */
  readonly branches: readonly number[];
  readonly fragment?: string | number;
}

export function lookOf(algorithm: Algorithm, simulation: Simulation, process: number): Look {
  const view = simulation.inspect(process);
  const { network } = simulation.setup;
  const shown = view.status === "asleep" ? undefined : appearanceOf(algorithm, view.state);
  const decided = (view.decision as Decision | undefined)?.branches;
  const branches = Array.isArray(decided) ? decided : (shown?.branches ?? []);
  return {
    role: String(roleOf(view, network.ids[process], shown?.role)),
    halted: view.status === "halted",
    branches: branches.filter((port) => Number.isInteger(port) && port >= 0 && port < network.degree(process)),
    fragment: shown?.fragment,
  };
}

export function sameLook(one: Look, other: Look): boolean {
  return one.role === other.role && one.halted === other.halted && sameTree(one, other);
}

export function sameTree({ fragment, branches }: Look, other: Look): boolean {
  if (fragment !== other.fragment || branches.length !== other.branches.length) return false;
  return branches.every((port, at) => port === other.branches[at]);
}

function appearanceOf(algorithm: Algorithm, state: unknown): Appearance | undefined {
  try {
    return algorithm.show?.(state);
  } catch (error) {
    throw new InputError(`The show function of ${algorithm.name} failed: ${messageOf(error)}.`);
  }
}

function roleOf({ status, decision, claims }: ProcessView, id: number, shown: string | undefined): string {
  if (status === "crashed" || status === "asleep") return status;
  if (decision !== undefined) return roleByOutput(decision as Claim, id) ?? "decided";
  return shown ?? roleByOutput(claims.at(-1), id) ?? "active";
}

function roleByOutput(output: Claim | undefined, id: number): string | undefined {
  if (typeof output?.role === "string") return output.role;
  const leads = output?.elected ?? (output?.leader === undefined ? undefined : output.leader === id);
  return leads === undefined ? undefined : leads ? "leader" : "follower";
}
