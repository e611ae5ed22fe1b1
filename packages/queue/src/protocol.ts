// All that commands and workers say to each other. An algorithm goes by its name and digest, and never as code.
import { createHash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { type Algorithm, InputError } from "ringleader";
import { sourceOf } from "ringleader/internal";

/** Set by the build: the release, and a digest of the sources, which tells apart the commits between releases. */
declare const RINGLEADER_VERSION: string;
export const VERSION: string = RINGLEADER_VERSION;

/** Of every key and channel. Each command has a BullMQ queue under it, named by the command's id. */
export const PREFIX = "ringleader";
export const ANNOUNCEMENTS: string = `${PREFIX}:announcements`;
export const ANNOUNCE_MS = 500;

export function repliesTo(command: string): string {
  return `${PREFIX}:replies:${command}`;
}

export interface AlgorithmName {
  readonly name: string;
  /** A built-in has neither. */
  readonly digest?: string;
  readonly file?: string;
}

/** A command repeats it for as long as it wants workers, and once more when it has `ended`. */
export interface Announcement {
  readonly id: string;
  readonly version: string;
  readonly kind: string;
  readonly algorithms: readonly AlgorithmName[];
  /** Packed. */
  readonly settings: string;
  readonly ended?: boolean;
}

/** A worker's answer to each announcement. */
export interface Reply {
  readonly worker: string;
  /** 0 from one that has a mismatch, or is leaving. */
  readonly threads: number;
  readonly mismatch?: string;
}

export interface JobData {
  /** Its place in the announcement. */
  readonly algorithm: number;
  /** Packed, as is the job's return value. */
  readonly input: string;
}

export async function nameOf(algorithm: Algorithm): Promise<AlgorithmName> {
  const { digest, module } = await sourceOf(algorithm);
  return { name: algorithm.name, ...(digest && { digest, file: module.file }) };
}

function fieldsOf(message: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(message));
  } catch {
    return {};
  }
}

const isText = (value: unknown): value is string => typeof value === "string";
const isOptionalText = (value: unknown): boolean => value === undefined || isText(value);

/** Of another version's, only the `id`, the `version` and `ended` can be relied on. */
export function parseAnnouncement(message: string): Announcement | undefined {
  const fields = fieldsOf(message);
  const { id, version, kind, algorithms, settings } = fields;
  const isName = (each: AlgorithmName | null): boolean =>
    isText(each?.name) && isOptionalText(each.digest) && isOptionalText(each.file);
  const isWhole = isText(kind) && isText(settings) && Array.isArray(algorithms) && algorithms.every(isName);
  const fits = isText(id) && /^\w+$/.test(id) && isText(version) && (isWhole || version !== VERSION);
  return fits ? (fields as unknown as Announcement) : undefined;
}

export function parseReply(message: string): Reply | undefined {
  const fields = fieldsOf(message);
  const { worker, threads, mismatch } = fields;
  const fits = isText(worker) && Number.isInteger(threads) && isOptionalText(mismatch);
  return fits ? (fields as unknown as Reply) : undefined;
}

/** As between threads, so that typed arrays and Infinity arrive as they are, and a function cannot be sent. */
export function pack(value: unknown): string {
  return serialize(value).toString("base64");
}

export function unpack<Value>(packed: string, what: string): Value {
  try {
    return deserialize(Buffer.from(packed, "base64"));
  } catch {
    throw new InputError(`${what} is malformed: its data cannot be read.`);
  }
}

/** The same for equal data in any program, which its packed form is not. */
export function digestOf(data: unknown): string {
  const hash = createHash("sha256");
  const text = JSON.stringify([data], (_, value) => {
    if (ArrayBuffer.isView(value)) {
      hash.update(value as Uint8Array);
      return { bytes: value.byteLength };
    }
    if (value instanceof Map || value instanceof Set) return { entries: [...value] };
    const isBeyondJson = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
    return isBeyondJson ? { number: String(value) } : value;
  });
  // BullMQ refuses an id that reads as a number.
  return `x${hash.update(text).digest("hex").slice(0, 32)}`;
}
