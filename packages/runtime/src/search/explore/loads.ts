import { Interner } from "./interner.js";
import type { Letter } from "./processes.js";

/** A message in flight, with the time by which it has to arrive. */
export interface Parcel {
  readonly id: number;
  readonly letter: Letter;
  readonly deadline: number;
}

/** What is in flight on one link. */
export interface Load {
  readonly id: number;
  readonly parcels: readonly Parcel[];
  readonly added: Map<number, Load>;
  readonly removed: Load[];
}

/** Numbers loads, and remembers what adding or removing a message makes of each. The empty one is 0. */
export class Loads {
  readonly all = new Interner<Load>();
  private readonly parcels = new Interner<Parcel>();
  /** By letter, those of deadline 0: in a search without time, all of them. */
  private readonly timeless: Parcel[] = [];

  constructor() {
    this.of([]);
  }

  /** With `sorted`, loads that differ only in their order are one. */
  add(load: Load, letter: Letter, deadline: number, sorted: boolean): Load {
    const parcel = (deadline === 0 && this.timeless[letter.id]) || this.parcelOf(letter, deadline);
    const key = 2 * parcel.id + Number(sorted);
    let larger = load.added.get(key);
    if (!larger) {
      const parcels = [...load.parcels, parcel];
      larger = this.of(sorted ? parcels.sort((one, other) => one.id - other.id) : parcels);
      load.added.set(key, larger);
    }
    return larger;
  }

  remove(load: Load, rank: number): Load {
    load.removed[rank] ??= this.of(load.parcels.toSpliced(rank, 1));
    return load.removed[rank];
  }

  duplicate({ parcels }: Load, rank: number): Load {
    return this.of(parcels.toSpliced(rank, 0, parcels[rank]));
  }

  private parcelOf(letter: Letter, deadline: number): Parcel {
    const parcel = this.parcels.intern(`${letter.id} ${deadline}`, (id) => ({ id, letter, deadline }));
    if (deadline === 0) this.timeless[letter.id] = parcel;
    return parcel;
  }

  private of(parcels: readonly Parcel[]): Load {
    const key = parcels.map(({ id }) => id).join();
    return this.all.intern(key, (id) => ({ id, parcels, added: new Map(), removed: [] }));
  }
}
