import { type Components, checkedIds, Network } from "./network.js";

export enum Side {
  next,
  previous,
}

/** Every process has two ports, also on rings of one and two: one for each `Side`. */
export class Ring extends Network {
  readonly kind = "ring";
  readonly edges: number = this.n;

  degree(): number {
    return 2;
  }

  neighbour(process: number, port: number): number {
    if (port === Side.next) return process + 1 === this.n ? 0 : process + 1;
    return port === Side.previous ? (process || this.n) - 1 : -1;
  }

  farPort(_process: number, port: number): number {
    return 1 - port;
  }

  link(process: number, port: number): number {
    return port < 2 ? 2 * process + port : 2 * this.n + process;
  }

  weight(): number {
    return 1;
  }

  components(): Components {
    return { count: 1, of: () => 0 };
  }
}

/** A ring with `ids` in the direction of travel. */
export function ring(ids: ArrayLike<number>): Network {
  return new Ring(checkedIds(ids));
}
