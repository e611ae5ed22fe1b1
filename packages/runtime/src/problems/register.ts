import type { Claim, Claimant, Finding, Outcome, Problem } from "../model/index.js";
import { monitor, noLivingProcess, sameValue, showValue, showWithin, sometimes, WHOLE } from "../model/index.js";
import { countClaims, type Progress, progressOf, readingNoState, someProcess } from "./parts.js";

export interface RegisterOptions {
  /** What it holds before any write. Null by default. */
  readonly initial?: unknown;
  /** When every operation has to return. By default, always. */
  readonly progress?: Progress;
}

/**
 * A client claims `{ register: "write", value }` or `{ register: "read" }` as it begins an operation, and
 * `{ register: "return" }` as it ends it, with the `value` of a read.
 */
export function linearizableRegister({ initial = null, progress = "always" }: RegisterOptions = {}): Problem {
  return {
    name: "linearizable register",
    misuseIn,
    properties: readingNoState([
      monitor<Possible>("the operations are linearizable", { open: [], cases: [{ value: initial, seen: [] }] }, step),
      ...progressOf(progress, "every operation returns", allReturn),
      sometimes("a read returns what only another process wrote", (outcome) =>
        someProcess(outcome, (process) => readsFromOthers(outcome.claims(process), initial)),
      ),
    ]),
    summarise: (outcome) => ({ facts: { Operations: countClaims(outcome, isReturn) } }),
  };
}

const isOfRegister = (claim: Claim): boolean => claim?.register !== undefined;
const isReturn = (claim: Claim): boolean => claim?.register === "return";
const isBusy = (claims: readonly Claim[]): boolean =>
  (claims.findLast(isOfRegister)?.register ?? "return") !== "return";

function misuseIn({ register, value }: Claim, earlier: readonly Claim[]): string | undefined {
  if (register === undefined || register === "read") return undefined;
  if (register === "write") return value === undefined ? 'a write is { register: "write", value }' : undefined;
  if (register !== "return") return `register is "read", "write" or "return", not ${showValue(register)}`;
  if (!isBusy(earlier)) return 'claim a "read" or a "write" before each "return"';
  const lacksValue = value === undefined && earlier.findLast(isOfRegister)?.register === "read";
  return lacksValue ? 'a read ends with { register: "return", value }' : undefined;
}

function allReturn(outcome: Outcome): Finding {
  const isIdle =
    countClaims(outcome, isOfRegister) === 0 && !someProcess(outcome, (process) => !outcome.alive(process));
  if (isIdle) return "no process began one";
  return noLivingProcess(outcome, (process) => isBusy(outcome.claims(process)), "began one that never did");
}

function readsFromOthers(claims: readonly Claim[], initial: unknown): boolean {
  const own = claims.filter(isOfRegister);
  const known = [initial, ...own.flatMap(({ register, value }) => (register === "write" ? [value] : []))];
  return own.some(
    (claim, at) =>
      isReturn(claim) && own[at - 1].register === "read" && !known.some((value) => sameValue(value, claim.value)),
  );
}

/** One that has begun and not returned. `by` is null once its process has begun another, as after a restart. */
interface Operation {
  readonly by: number | null;
  /** Its value, for a write. */
  readonly writes: [] | [unknown];
}

/**
 * One way in which the writes so far could have taken effect. For each open operation, `seen` has the values that it could
 * end with: all that the register has held since a read began, or a write's own once that has taken effect.
 */
interface Case {
  readonly value: unknown;
  readonly seen: unknown[][];
}

interface Possible {
  readonly open: Operation[];
  readonly cases: Case[];
}

/** A write takes effect as late as it can: only when some return needs it to. */
function step({ open, cases }: Possible, claim: Claim, { id, name }: Claimant): Possible | string {
  if (!isOfRegister(claim)) return { open, cases };
  if (!isReturn(claim)) {
    const isWrite = claim.register === "write";
    const others = open.map((each) => (each.by === id ? { ...each, by: null } : each));
    const at = others.findLastIndex(({ by }) => by === null || by < id) + 1;
    return {
      open: others.toSpliced(at, 0, { by: id, writes: isWrite ? [claim.value] : [] }),
      cases: cases.map(({ value, seen }) => ({ value, seen: seen.toSpliced(at, 0, isWrite ? [] : [value]) })),
    };
  }
  const at = open.findIndex(({ by }) => by === id);
  const [wanted = claim.value] = open[at].writes;
  const fits = ({ seen }: Case): boolean => seen[at].some((value) => sameValue(value, wanted));
  const reached = casesUntil(fits, { open, cases });
  const left = new Map(reached.filter(fits).map(({ value, seen }) => keyed({ value, seen: seen.toSpliced(at, 1) })));
  if (left.size > 0)
    return { open: open.toSpliced(at, 1), cases: [...left.keys()].sort().map((key) => left.get(key) as Case) };
  const allowed = [...new Set(reached.flatMap(({ seen }) => seen[at].map(showValue)))].join(" or ");
  return `${name} read ${showValue(claim.value)}, where the operations before allow only ${allowed}`;
}

const keyOf = (value: unknown): string => showWithin(value, WHOLE);
const keyed = (each: Case): [string, Case] => [keyOf([each.value, each.seen]), each];

/** Beyond this, judging one return would take seconds. */
const MOST_CASES = 20_000;

/** Every way for open writes to take effect in turn, until a case `fits`. */
function casesUntil(fits: (each: Case) => boolean, { open, cases }: Possible): Case[] {
  const found = new Map(cases.map(keyed));
  for (const each of found.values()) {
    if (fits(each)) continue;
    if (found.size > MOST_CASES)
      throw new Error(`${open.length} operations at once have too many orders: use fewer clients`);
    for (const [writer, { writes }] of open.entries()) {
      if (writes.length === 0 || each.seen[writer].length > 0) continue;
      const [value] = writes;
      const seen = each.seen.map((values, at) =>
        at === writer || open[at].writes.length === 0 ? including(values, value) : values,
      );
      found.set(...keyed({ value, seen }));
    }
  }
  return [...found.values()];
}

/** In order, so that equal cases look alike. */
function including(values: unknown[], value: unknown): unknown[] {
  if (values.some((each) => sameValue(each, value))) return values;
  return [...values, value].sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
}
