import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { Queue } from "bullmq";
import { lcr } from "ringleader/algorithms";
import { sweep } from "ringleader/bench";
import { expect, onTestFinished, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "../cli/ringleader.js";
import { userAlgorithm } from "../cli/sources.js";
import { commandWaiting, startCommand, startServer, startWorker, withServer } from "./support.js";

const PASSWORD = "s3cret/word";
const ESCAPED = encodeURIComponent(PASSWORD);
const ANNOUNCEMENTS = "ringleader:announcements:0";

withServer("a queue names the cause", () => {
  test("of code that differs or is missing, and a worker keeps to the code that it loaded", async () => {
    const { url } = await startServer();
    const changed = userAlgorithm("start() {},");
    const files = {
      "mine.js": userAlgorithm(),
      "first/mine.js": userAlgorithm(),
      "other.js": userAlgorithm('name: "other",'),
    };
    const rows = '{"rows":[\n]}\n';
    const cwd = scratchFolder({ ...files, "rows.json": rows });
    const worker = await startWorker(url, "mine.js", { cwd });
    writeFileSync(join(cwd, "mine.js"), changed);
    const [same] = await Promise.all([
      ringleader(`sweep first/mine.js -n 4 --seeds 1 --json --queue ${url}`, { cwd }),
      expectRefusal(`check mine.js --queue ${url}`, /its mine.js \(digest \w+\) differs from the command's/, { cwd }),
      expectRefusal(`sweep other.js --out rows.json --queue ${url}`, /not given the file of other/, { cwd }),
    ]);
    expect(same.json.rows).toMatchObject([{ verdict: "ok" }]);
    expect(readFileSync(join(cwd, "rows.json"), "utf8")).toBe(rows);
    await worker.printed(/leaves a command to others: its mine.js/);
  });

  test("of another version, a malformed announcement and a malformed job, and the worker goes on", async () => {
    const server = await startServer();
    const [redis, cwd] = [server.connect(), scratchFolder()];
    const command = startCommand(`sweep lcr -n 4 --seeds 4 --json --queue ${server.url}`);
    const id = await commandWaiting(redis, 4);
    const queue = new Queue(id, { connection: redis, prefix: "ringleader" });
    onTestFinished(() => queue.close());
    const jobs = await queue.getWaiting();
    await jobs[0].updateData({ algorithm: 0, input: "rubbish" });
    await jobs[1].updateData({ algorithm: "/etc/code.js" });
    await jobs[2].updateData({ algorithm: 0, input: serialize({ n: "many" }).toString("base64") });

    const worker = await startWorker(server.url, "", { cwd });
    const { status, json, stderr } = await command.ended;
    expect([status, json.rows.length]).toEqual([2, 1]);
    expect(stderr).toMatch(/3 of 4 runs gave no row, first lcr at n=4.*: A (job is malformed|network needs)/);
    await worker.printed("A job is malformed: its data cannot be read.");
    await worker.printed("A job is malformed: it names none of its command's algorithms.");
    await redis.publish(ANNOUNCEMENTS, "{");
    await worker.printed("announcement is malformed");
    await redis.publish(ANNOUNCEMENTS, JSON.stringify({ id: "old", version: "0.0.1" }));
    await worker.printed(/it has Ringleader \d+\.\d+\.\d+\+\w{8}, and the command has 0\.0\.1\./);

    const model = { log: { file: join(cwd, "written") } };
    expect(await sweep([lcr], { sizes: [4], seeds: [1], model, queue: server.url })).toHaveLength(1);
    expect(existsSync(model.log.file)).toBe(false);
  });

  test("of trouble with a password or TLS, and never prints the password", async () => {
    const cwd = scratchFolder();
    const making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem";
    const naming = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", `${making} ${naming}`.split(" "), { cwd, stdio: "pipe" });
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(cwd, name));
    const tls = ["--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no"];
    const server = await startServer((port) => ["--port", 0, "--tls-port", port, ...tls, "--requirepass", PASSWORD]);
    const at = `127.0.0.1:${server.port}`;
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: cert };
    const worker = await startWorker(`rediss://${at}`, "", { env: { ...env, RINGLEADER_QUEUE_PASSWORD: PASSWORD } });
    const checking = (url, options = { env }) => ringleader(`check lcr --runs 20 --seed 1 --queue ${url}`, options);
    const ended = await Promise.all([
      checking(`rediss://default:${ESCAPED}@${at}`),
      checking(`rediss://${at}`),
      checking(`rediss://:s3cret@${at}`),
      checking(`redis://:${ESCAPED}@${at}`),
      checking(`rediss://:${ESCAPED}@${at}`, {}),
    ]);
    await server.kill();
    ended.push(await ringleader(`worker --queue rediss://${ESCAPED}@${at}`));
    expect(ended[0].stdout).toContain(`ringleader check lcr --runs 20 --queue rediss://${at} --seed 1`);
    expect(ended.map(({ status }) => status)).toEqual([0, 2, 2, 2, 2, 2]);
    expect(ended.slice(1).map(({ stderr }) => stderr.split(`//${at}: `)[1])).toEqual([
      "it needs a password, in the URL or in RINGLEADER_QUEUE_PASSWORD.\n",
      "it refuses the user or the password.\n",
      "it hung up, so it may need rediss://.\n",
      "its certificate is not valid for that host, or its authority is not in NODE_EXTRA_CA_CERTS.\n",
      "nothing listens there.\n",
    ]);
    expect(ended.map(({ stdout, stderr }) => stdout + stderr) + worker.text()).not.toContain("s3cret");
  });
});

// Each is refused before any connection is made.
test.each([
  ["check lcr --exhaustive --seed 1 --queue nowhere", /sampled searches only/],
  ["check lcr --threads 2 --seed 1 --queue nowhere", /own number of threads/],
  ["sweep lcr --engine threads --queue nowhere", /sim runs only/],
  ["sweep lcr --jobs 2 --queue nowhere", /own number of threads/],
  ["sweep lcr --queue redis://me:12/s3cret@host", /^A queue is named as redis:\/\/HOST:PORT(?!.*s3cret)/],
  ["sweep lcr redis://:s3cret@host", /no file redis:\/\/host\./],
  ["run lcr --queue=redis://:s3cret@host", /'--queue=redis:\/\/host'/],
])("refuses %s", (words, cause) => expectRefusal(words, cause));
