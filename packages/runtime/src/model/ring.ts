import { type Components, checkedIds, Network } from "./network.js";

export const NEXT = 0;
export const PREVIOUS = 1;

/** Every process has two ports, also on rings of one and two: `NEXT` and `PREVIOUS`. */
export class Ring extends Network {
  readonly kind = "ring";
  readonly edges: number = this.n;

  degree(): number {
    return 2;
  }

  neighbour(process: number, port: number): number {
    const neighbour = process + 1 - 2 * port;
    return neighbour === this.n ? 0 : neighbour < 0 ? this.n - 1 : neighbour;
  }

  farPort(_process: number, port: number): number {
    return 1 - port;
  }

  link(process: number, port: number): number {
    return 2 * process + port;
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
