import type { Message } from "../model/index.js";
import { Paged } from "./paged.js";
import { Status } from "./table.js";

export interface Waiting {
  readonly port: number;
  readonly message: Message;
}

/** The messages that each process has put aside, oldest first. */
export class Postponed {
  readonly lists: Paged<Waiting[]>;

  constructor(private readonly status: Uint8Array) {
    this.lists = new Paged(status.length);
  }

  of(process: number): Waiting[] {
    return this.lists.get(process) ?? [];
  }

  add(process: number, port: number, message: Message): void {
    if (!this.lists.get(process)?.push({ port, message })) this.lists.set(process, [{ port, message }]);
    this.status[process] |= Status.postponing;
  }

  clear(process: number): void {
    if (this.status[process] & Status.postponing) this.lists.set(process, undefined);
    this.status[process] &= ~Status.postponing;
  }
}
