import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import {
  decodeRecording,
  encodeRecording,
  generate,
  graph,
  historyOf,
  InputError,
  loadRecording,
  replay,
  ring,
  saveRecording,
  writeWhole,
} from "ringleader";
import { catalogue, echoExtinction, ghs, lcr, raftElection, timeSlice } from "ringleader/algorithms";
import { toDot, toPerfetto, toShiViz } from "ringleader/formats";
import { Random } from "ringleader/internal";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../cli/ringleader.js";
import { networkFor, recordInSim, throughFile } from "./support.js";

const small = recordInSim(lcr, { network: ring([3, 1, 2]), seed: 1 });
const file = Buffer.from(encodeRecording(small));

/** With its length and checksum made right. A gzip file ends in the same CRC-32, and a length. */
function repaired(bytes) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(copy.length, 12);
  copy.set(gzipSync(copy.subarray(0, -4)).subarray(-8, -4), copy.length - 4);
  return copy;
}

describe("the round trip", () => {
  const ids = fc.uniqueArray(fc.oneof(fc.integer(), fc.maxSafeInteger()), { minLength: 2, maxLength: 7 });
  const weight = fc.oneof(fc.constant(1), fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const graphs = ids.chain((all) => {
    const pairs = all.flatMap((_, one) => all.flatMap((_, other) => (one < other ? [[one, other]] : [])));
    const names = fc.array(fc.string({ unit: "binary" }), { minLength: all.length, maxLength: all.length });
    return fc
      .tuple(
        fc.shuffledSubarray(pairs),
        fc.iterator(weight, { minLength: Infinity }),
        fc.option(names, { nil: undefined }),
      )
      .map(([edges, weights, names]) => {
        const [from, to] = [0, 1].map((end) => edges.map((edge) => edge[end]));
        return graph({ ids: all, names, from, to, weights: edges.map(() => weights.next().value) });
      });
  });

  test("keeps a network, port for port", async () => {
    const property = fc.property(fc.oneof(graphs, ids.map(ring)), (network) => {
      const recording = recordInSim(echoExtinction, { network, seed: 1 });
      const read = throughFile(recording);
      expect({ ...read.setup.network, labelled: 0 }).toEqual({ ...network, labelled: 0 });
      expect(encodeRecording(read)).toEqual(encodeRecording(recording));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("keeps every setting", () => {
    const recording = recordInSim(echoExtinction, {
      network: ring([30, 10, 20]),
      initiators: [20, 30],
      channels: "non-fifo",
      delay: "exp:2",
      repair: "sequence-numbers",
      links: [{ from: 10, to: 20, channels: "fifo", delay: "1..2" }, { delay: 3 }],
      seed: 2 ** 53 - 1,
      faults: {
        ...{ drop: 0.1, duplicate: 0.2, until: 9, slow: [{ process: 20, delay: "heavy:1" }] },
        crashes: [{ process: 10, at: 1.5, restartAt: 4 }],
        partitions: [{ side: [10], other: [30], oneWay: true, at: 1, healAt: 2 }],
      },
    });
    expect(throughFile(recording)).toEqual(recording);
  });

  test("ends in the standard CRC-32", () => expect(repaired(file)).toEqual(file));

  test.each(["ascending", "random", "descending"])("takes at most 6 bytes a message on %s LCR", (order) => {
    const recording = recordInSim(lcr, {
      network: generate({ n: order === "descending" ? 300 : 20_000, order, seed: 1 }),
    });
    expect(encodeRecording(recording).length / recording.result.messages.total).toBeLessThanOrEqual(6);
  });
});

describe("a bad file", () => {
  const withSetup = (changes) => encodeRecording({ ...small, setup: { ...small.setup, ...changes } });
  const withFaults = (changes) => withSetup({ faults: { ...small.setup.faults, ...changes } });
  const withByte = (at, byte) => Buffer.from(file).fill(byte, at, at + 1);
  const hugeCount = Buffer.concat([file.subarray(0, 17), Buffer.from([255, 255, 255, 13]), file.subarray(18)]);

  test.each([
    ["empty", Buffer.alloc(0), /is empty/],
    ["foreign", Buffer.from('{"steps": []}'), /not a Ringleader recording/],
    ["saved as text", Buffer.from(file.toString()), /edited or sent as text/],
    ["newer", withByte(8, 3), /newer release.*format 3/],
    ["lengthened", Buffer.concat([file, Buffer.from("\n")]), /was written with/],
    ["edited", withByte(40, 0), /checksum does not match/],
    ["claiming millions of processes", repaired(hugeCount), /more bytes than there are/],
    ["with an unknown setting", withSetup({ gravity: 1 }), /newer release.*setting/],
    ["with an unknown repair", withSetup({ repair: "glue" }), /newer release.*setting/],
    ["with an impossible chance", withFaults({ drop: 2 }), /damaged: a probability must be from 0 to 1/],
    ["with a missing process", withFaults({ crashes: [{ process: 3, at: 0 }] }), /setup.faults.crashes.process/],
    ["with a result of another network", encodeRecording({ ...small, result: { ...small.result, n: 4 } }), /result.n/],
  ])("%s", (_, bytes, cause) => {
    expect(() => decodeRecording(bytes)).toThrow(InputError);
    expect(() => decodeRecording(bytes)).toThrow(cause);
  });

  test("cut anywhere says so", () => {
    for (let size = 1; size < file.length; size++)
      expect(() => decodeRecording(file.subarray(0, size))).toThrow(/cut short/);
  });

  test("with any byte changed is refused", () => {
    for (let at = 0; at < file.length; at++)
      expect(() => decodeRecording(withByte(at, file[at] ^ 1))).toThrow(InputError);
  });

  test("but a result's fields from a later release are let through", () => {
    expect(throughFile({ ...small, result: { ...small.result, novelty: 1 } }).result.novelty).toBe(1);
  });
});

describe("fuzzing, with the checksum repaired", () => {
  const faults = {
    drop: 0.1,
    duplicate: 0.1,
    crashes: [{ process: 1, at: 2, restartAt: 4 }],
    partitions: [{ side: [2], at: 1, healAt: 3 }],
  };
  const samples = [
    [lcr, { channels: "non-fifo", delay: "0..2", faults }],
    [ghs, { initiators: [1, 2], links: [{ from: 1, delay: 1 }] }],
    [timeSlice, {}],
    [raftElection, { faults, delay: "1..5", maxSteps: 60 }],
  ].map(([algorithm, options]) =>
    recordInSim(algorithm, { network: networkFor(algorithm, 4, 1), seed: 1, ...options }),
  );
  const ODD = [
    null,
    -1,
    0,
    1,
    2,
    0.5,
    1e9,
    1e308,
    "",
    "x",
    "lcr",
    "non-fifo",
    true,
    false,
    [],
    {},
    [0],
    [{}],
    undefined,
  ];

  function mutatedBytes(recording, random) {
    const bytes = [...encodeRecording(recording)];
    // The network and the steps, since a change to the JSON's text seldom leaves JSON.
    const inScript = () => bytes.length - 5 - random.below(recording.script.bytes.length);
    const at = [16 + random.below(40), inScript(), inScript(), 16 + random.below(bytes.length - 20)][random.below(4)];
    const fresh = Array.from({ length: random.below(8) ? 1 : random.below(9) }, () =>
      random.below(random.below(2) ? 256 : 48),
    );
    bytes.splice(at, random.below(8) ? fresh.length : random.below(3), ...fresh);
    return repaired(bytes);
  }

  function nearby(value) {
    if (typeof value === "boolean") return !value;
    if (/^[\da-f]{8,}$/.test(value) && typeof value === "string") return [...value].reverse().join("");
    return { fifo: "non-fifo", "non-fifo": "fifo", ok: "stuck", stuck: "ok", rest: "cut", cut: "rest" }[value];
  }

  function mutatedJson(recording, random) {
    const { network, ...model } = recording.setup;
    const copy = structuredClone({ model, result: recording.result });
    const places = (value) =>
      Object.keys(Object(value) === value ? value : {}).flatMap((key) => [[value, key], ...places(value[key])]);
    const all = [copy.model, copy.result].flatMap(places);
    // An odd value seldom gets past the decoder, so every third change is to a plausible one.
    const plausible = random.below(3) === 0;
    const candidates = plausible ? all.filter(([parent, key]) => nearby(parent[key]) !== undefined) : all;
    const [parent, key] = candidates[random.below(candidates.length)];
    parent[key] = plausible ? nearby(parent[key]) : ODD[random.below(ODD.length)];
    return encodeRecording({ ...recording, setup: { network, ...copy.model }, result: copy.result });
  }

  test.each([mutatedBytes, mutatedJson])("gives a result or a clear error: %o", async (mutate) => {
    const random = new Random(1);
    const counts = { decoded: 0, replayed: 0, refused: 0 };
    const refused = (error) => {
      if (!(error instanceof InputError)) throw error;
      counts.refused++;
    };
    for (let turn = 0; turn < 600 * Number(process.env.REPLAY_SCALE ?? 1); turn++) {
      const sample = samples[turn % samples.length];
      const algorithm = catalogue.find(({ name }) => name === sample.result.algorithm);
      try {
        const recording = decodeRecording(mutate(sample, random));
        counts.decoded++;
        await replay(algorithm, recording, { engine: "sim", follow: true, maxSteps: 300 }).catch(refused);
        const history = historyOf(algorithm, recording);
        JSON.parse([...toPerfetto(history)].join(""));
        expect([...toShiViz(history), ...toDot(history.result)]).not.toEqual([]);
        counts.replayed++;
      } catch (error) {
        refused(error);
      }
    }
    expect(Math.min(counts.replayed, counts.refused, counts.decoded - counts.replayed)).toBeGreaterThan(15);
  });
});

describe("on disk", () => {
  test("a recording replaces a recording, keeping its mode and links, and no other file", async () => {
    const folder = scratchFolder({ "notes.txt": "mine", "old.rlr": file.subarray(0, 30) });
    const [notes, old, link] = ["notes.txt", "old.rlr", "link.rlr"].map((name) => join(folder, name));
    chmodSync(old, 0o600);
    symlinkSync(old, link);
    await saveRecording(link, small);
    expect(await loadRecording(old)).toEqual(small);
    expect([lstatSync(link).isSymbolicLink(), statSync(old).mode & 0o777]).toEqual([true, 0o600]);
    await expect(saveRecording(notes, small)).rejects.toThrow(/already exists and is not a recording/);
    expect(readFileSync(notes, "utf8")).toBe("mine");
  });

  test("a write that fails half way leaves all as it was", async () => {
    const folder = scratchFolder({ "out.txt": "before" });
    function* failing() {
      yield "half";
      throw new Error("no more");
    }
    await expect(writeWhole(join(folder, "out.txt"), failing())).rejects.toThrow("no more");
    expect([readdirSync(folder), readFileSync(join(folder, "out.txt"), "utf8")]).toEqual([["out.txt"], "before"]);
  });

  test("a wrong path is named", async () => {
    const folder = scratchFolder();
    await expect(loadRecording(join(folder, "none.rlr"))).rejects.toThrow(/none.rlr: there is no such file/);
    await expect(loadRecording(folder)).rejects.toThrow(/is a folder/);
    await expect(saveRecording(join(folder, "none", "a.rlr"), small)).rejects.toThrow(/no such folder/);
    await expect(saveRecording(join(folder, "a.rlr"), undefined)).rejects.toThrow(/record: true/);
  });
});
