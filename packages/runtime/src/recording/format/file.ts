import CRC from "crc-32";
import { demand, InputError, type Setup } from "../../model/index.js";
import type { Recording } from "../recording.js";
import { countSteps, type Script } from "../script.js";
import { ByteReader, ByteWriter, Damage } from "./bytes.js";

import { describe, readDescription, UnknownSetting } from "./description.js";
import { BODY_AT, CRC_BYTES, FORMAT_VERSION, LARGEST_FILE, LENGTH_AT, MAGIC, VERSION_AT } from "./layout.js";
import { readNetwork, writeNetwork } from "./network.js";

/** The bytes of a `.rlr` file. Equal recordings give equal bytes, on every JavaScript engine. */
export function encodeRecording(recording: Recording): Uint8Array {
  const { setup, script } = recording;
  const front = new ByteWriter();
  writeNetwork(front, setup.network);
  front.json(describe(recording));
  for (let process = 0; process < setup.network.n; process++) {
    front.varint(script.offsets[process + 1] - script.offsets[process]);
  }
  const crcAt = BODY_AT + front.length + script.bytes.length;
  demand(crcAt + CRC_BYTES <= LARGEST_FILE, "The run is too long to save: its recording takes over 2 GB.");
  const file = new Uint8Array(crcAt + CRC_BYTES);
  const view = new DataView(file.buffer);
  file.set(MAGIC);
  view.setUint32(VERSION_AT, FORMAT_VERSION, true);
  view.setUint32(LENGTH_AT, file.length, true);
  file.set(front.bytes(), BODY_AT);
  file.set(script.bytes, BODY_AT + front.length);
  view.setUint32(crcAt, checksumOf(file.subarray(0, crcAt)), true);
  return file;
}

const checksumOf = (bytes: Uint8Array): number => CRC.buf(bytes) >>> 0;

/** Whether a file begins as a recording does, as far as it goes. */
export function hasMagic(head: Uint8Array): boolean {
  return head.subarray(0, MAGIC.length).every((byte, at) => byte === MAGIC[at]);
}

const NEWER = "was made by a newer release of Ringleader";

/** Judges a file of `size` bytes by its first `BODY_AT`, so that a large foreign one need not be read. */
export function checkHead(head: Uint8Array, size: number, name: string): void {
  demand(size > 0, `${name} is empty, so it is not a recording.`);
  if (!hasMagic(head)) {
    const mangled = new TextDecoder().decode(head.subarray(0, BODY_AT)).startsWith("\uFFFDRLR");
    demand(!mangled, `${name} is damaged: it was edited or sent as text, and a recording is binary.`);
    throw new InputError(`${name} is not a Ringleader recording: --record makes one.`);
  }
  demand(size >= BODY_AT + CRC_BYTES, `${name} is cut short: it has only ${size} bytes.`);
  const view = new DataView(head.buffer, head.byteOffset, BODY_AT);
  const [version, length] = [view.getUint32(VERSION_AT, true), view.getUint32(LENGTH_AT, true)];
  const formats = `it is in format ${version}, and this release reads up to ${FORMAT_VERSION}`;
  demand(version <= FORMAT_VERSION, `${name} ${NEWER}: ${formats}.`);
  demand(version > 0 && length <= LARGEST_FILE, `${name} is damaged: its header was changed.`);
  demand(size >= length, `${name} is cut short: it has ${size} of its ${length} bytes.`);
  demand(size === length, `${name} is damaged: it has ${size} bytes, and was written with ${length}.`);
}

/** Checks all of it, and throws an `InputError` that calls it `name`. The result shares memory with `file`. */
export function decodeRecording(file: Uint8Array, name = "The file"): Recording {
  checkHead(file, file.length, name);
  const crcAt = file.length - CRC_BYTES;
  const isIntact =
    new DataView(file.buffer, file.byteOffset).getUint32(crcAt, true) === checksumOf(file.subarray(0, crcAt));
  demand(isIntact, `${name} is damaged: its checksum does not match, so it was changed after it was written.`);
  try {
    const reader = new ByteReader(new Uint8Array(file.buffer, file.byteOffset + BODY_AT, crcAt - BODY_AT));
    const network = readNetwork(reader);
    const described = readDescription(reader.json(), network);
    return { ...described, script: readScript(reader, described.setup) };
  } catch (error) {
    if (error instanceof UnknownSetting)
      throw new InputError(`${name} ${NEWER}: it has a setting that this one lacks.`);
    if (error instanceof Damage) throw new InputError(`${name} is damaged: ${error.flaw}.`);
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${name} is damaged: ${error.message.replace(/^./, (first) => first.toLowerCase())}`);
  }
}

function readScript(reader: ByteReader, { network }: Setup): Script {
  const offsets = new Uint32Array(network.n + 1);
  let total = 0;
  for (let process = 0; process < network.n; process++) {
    total += reader.varint();
    offsets[process + 1] = total;
  }
  const script = { offsets, bytes: reader.take(total) };
  if (reader.at < reader.end) throw new Damage("it has bytes beyond its last step");
  countSteps(script, network);
  return script;
}
