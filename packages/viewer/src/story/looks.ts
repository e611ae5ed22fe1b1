import { color } from "d3-color";
import {
  type Algorithm,
  type Appearance,
  type Claim,
  type Decision,
  InputError,
  type ProcessView,
  type Simulation,
} from "ringleader/core";
import { demand, messageOf, ProcessTerms, showValue } from "ringleader/internal/core";
import { type ClaimsSoFar, NO_CLAIMS, ROLE_FIELDS, type Section } from "./claims.js";

export const SECTION_ROLES: Readonly<Record<Section, string>> = { request: "requesting", enter: "in critical section" };

/** How a process is drawn at some moment. */
export interface Look extends Pick<ClaimsSoFar, "section" | "snapshots"> {
  readonly role: string;
  readonly halted: boolean;
  readonly label?: string;
  /** Its decision, where `show` has taken the label. */
  readonly decided?: string;
  /** As `#rrggbb`, or a number that stands for a colour. */
  readonly colour?: string | number;
  /** The term that it claims to lead. */
  readonly term?: number;
  readonly lastClaim?: Claim;
  /** The ports of its tree edges. */
  readonly branches: readonly number[];
  readonly fragment?: string | number;
}

export function lookOf(algorithm: Algorithm, simulation: Simulation, process: number, claims: ClaimsSoFar): Look {
  const view = simulation.inspectWithoutClaims(process);
  const { network } = simulation.setup;
  const shown = view.status === "asleep" ? undefined : appearanceOf(algorithm, view.state);
  const decided = (view.decision as Decision | undefined)?.branches;
  const branches = Array.isArray(decided) ? decided : branchesOf(algorithm, shown?.branches);
  const { last, ofRole, section } = view.status === "crashed" ? NO_CLAIMS : claims;
  const { term, leader } = ofRole ?? {};
  const label = labelOf(shown?.label);
  const id = network.ids[process];
  const claimed = section ? SECTION_ROLES[section] : roleByOutput(ofRole, id);
  const given = ProcessTerms.of(simulation.setup).roleOf(process);
  return {
    role: String(roleByStatus(view, id) ?? shown?.role ?? claimed ?? given ?? "active"),
    section,
    snapshots: claims.snapshots,
    lastClaim: claims.last,
    halted: view.status === "halted",
    label: label ?? labelByOutput(view.decision, last),
    decided: label && labelByOutput(view.decision, undefined),
    colour: colourOf(algorithm, shown?.colour),
    term: typeof term === "number" && leader === id ? term : undefined,
    branches: branches.filter((port) => Number.isInteger(port) && port >= 0 && port < network.degree(process)),
    fragment: shown?.fragment,
  };
}

export function sameLook(one: Look, other: Look): boolean {
  const { role, halted, label, colour, term } = one;
  const alike = role === other.role && halted === other.halted && label === other.label && colour === other.colour;
  const putOutAlike =
    term === other.term &&
    one.decided === other.decided &&
    one.section === other.section &&
    one.lastClaim === other.lastClaim;
  return alike && putOutAlike && sameTree(one, other);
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

function labelOf(given: unknown): string | undefined {
  if (given === undefined || given === null || given === "") return undefined;
  return typeof given === "string" ? given : showValue(given);
}

/** The decision or else the last claim, unless the role or the tree already shows it. */
function labelByOutput(decision: unknown, claim: Claim | undefined): string | undefined {
  const output = decision ?? claim;
  if (output === undefined) return undefined;
  if (output?.constructor !== Object) return `${decision === undefined ? "claims" : "decided"} ${showValue(output)}`;
  if (DRAWN_FIELDS.some((field) => field in Object(output))) return undefined;
  const fieldsOf = (value: unknown): string => showValue(value).slice(1, -1).trim();
  const { snapshot, ...recorded } = output as Claim;
  if (typeof snapshot !== "string") return labelOf(fieldsOf(output));
  return `${snapshot === "state" ? "recorded" : snapshot} ${fieldsOf(recorded)}`.trim();
}

const DRAWN_FIELDS = [...ROLE_FIELDS, "branches", "section"];

function branchesOf({ name }: Algorithm, given: unknown): readonly number[] {
  if (Array.isArray(given)) return given;
  demand(
    given === undefined || given === null,
    `The show function of ${name} gave the branches ${showValue(given)}: give an array of ports.`,
  );
  return [];
}

function colourOf({ name }: Algorithm, given: unknown): Look["colour"] {
  if (given === undefined || given === null) return undefined;
  if (typeof given === "number") return given;
  const parsed = color(String(given));
  demand(parsed, `The show function of ${name} gave the colour ${showValue(given)}: give a CSS colour, or a number.`);
  return parsed.formatHex();
}

function roleByStatus({ status, decision }: Omit<ProcessView, "claims">, id: number): string | undefined {
  if (status === "crashed" || status === "asleep") return status;
  return decision === undefined ? undefined : (roleByOutput(decision as Claim, id) ?? "decided");
}

function roleByOutput(output: Claim | undefined, id: number): string | undefined {
  if (typeof output?.role === "string") return output.role;
  const leads = output?.elected ?? (output?.leader === undefined ? undefined : output.leader === id);
  return leads === undefined ? undefined : leads ? "leader" : "follower";
}
