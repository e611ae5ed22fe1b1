import { closeSync, ftruncateSync, openSync, writeSync } from "node:fs";
import { extname } from "node:path";
import { InputError } from "ringleader";
import { checkReplaceable, checkWritable, demand, messageOf } from "ringleader/internal";
import { ROW_FORMATS, ROWS_FILE, type RowFormat, type SweepRow } from "./row.js";

/** A file of rows that is whole after each of them, however the program ends. */
export class RowFile {
  /** Where the next row goes: over the tail. */
  private end = 0;
  private rows = 0;

  private constructor(
    private readonly path: string,
    private readonly format: RowFormat,
    private readonly descriptor: number,
  ) {}

  static async create(path: string, force = false): Promise<RowFile> {
    const extension = extname(path).slice(1).toLowerCase();
    demand(extension === "csv" || extension === "json", `${path} needs to end in .csv or .json, for its format.`);
    const existing = await checkWritable(path);
    if (!force) await checkReplaceable(path, ROWS_FILE);
    // Two shards that were given one name can both pass the check: only one passes this.
    const descriptor = writing(path, () => openSync(path, force || existing ? "w" : "wx"));
    const file = new RowFile(path, ROW_FORMATS[extension], descriptor);
    file.append(file.format.head);
    return file;
  }

  add(row: SweepRow): void {
    this.append(this.format.line(row, this.rows));
    this.rows++;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private append(line: string): void {
    const { descriptor, format, end } = this;
    const tail = format.tail ? `${format.tail}\n` : "";
    const bytes = Buffer.from(`${line}\n${tail}`);
    writing(this.path, () => {
      if (writeSync(descriptor, bytes, 0, bytes.length, end) === bytes.length) return;
      ftruncateSync(descriptor, end + writeSync(descriptor, tail, end));
      throw new Error("the disk is full");
    });
    this.end += bytes.length - tail.length;
  }
}

function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}.`);
  }
}
