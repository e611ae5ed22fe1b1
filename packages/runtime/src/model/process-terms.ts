import { entryOf } from "./collections.js";
import type { Params } from "./declarations.js";
import type { Network } from "./network.js";
import { rolesInOrder, type Terms } from "./terms.js";
import { copyValue } from "./value.js";

/** The terms as handlers and properties read them: frozen, and by process index. */
export class ProcessTerms {
  readonly params: Params;
  private readonly inputs: readonly unknown[];
  private readonly roles: readonly string[];
  private readonly ranks: Int32Array | undefined;

  private constructor({ inputs = [], params = {}, roles = {} }: Terms, network: Network) {
    this.params = frozen(copyValue(params));
    this.inputs = frozen(copyValue(inputs));
    this.roles = rolesInOrder(roles);
    if (inputs.length + this.roles.length === 0) return;
    const byId = Int32Array.from(network.ids.keys()).sort((one, other) => network.ids[one] - network.ids[other]);
    this.ranks = new Int32Array(network.n);
    for (const [rank, process] of byId.entries()) this.ranks[process] = rank;
  }

  private static readonly known = new WeakMap<Terms, ProcessTerms>();

  static of(setup: Terms & { readonly network: Network }): ProcessTerms {
    return entryOf(ProcessTerms.known, setup, () => new ProcessTerms(setup, setup.network));
  }

  inputOf(process: number): unknown {
    return this.ranks && this.inputs[this.ranks[process]];
  }

  roleOf(process: number): string | undefined {
    return this.ranks && this.roles[this.ranks[process]];
  }
}

function frozen<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) for (const part of Object.values(Object.freeze(value))) frozen(part);
  return value;
}
