// LCR the obvious way: one Worker per process, one postMessage per message.
// Usage: node ring-ports.mjs IDS_FILE
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { isMainThread, MessageChannel, parentPort, Worker, workerData } from "node:worker_threads";

if (isMainThread) {
  const ids = readFileSync(process.argv[2], "utf8").trim().split("\n").map(Number);
  const begin = performance.now();
  const links = ids.map(() => new MessageChannel());
  const workers = ids.map((id, i) => {
    const [prev, next] = [links.at(i - 1).port2, links[i].port1];
    return new Worker(new URL(import.meta.url), { workerData: { id, prev, next }, transferList: [prev, next] });
  });
  await Promise.all(workers.map((worker) => once(worker, "message")));
  const ready = performance.now();
  const pending = workers.map((worker) => once(worker, "message"));
  for (const worker of workers) worker.postMessage("start");
  const reports = (await Promise.all(pending)).flat();
  console.log(
    JSON.stringify({
      leader: reports.find((report) => report.leader).id,
      messages: reports.reduce((sum, report) => sum + report.sent, 0),
      spawnMs: Math.round(ready - begin),
      ms: performance.now() - ready,
    }),
  );
  process.exit(0);
} else {
  const { id, prev, next } = workerData;
  let sent = 0;
  const send = (message) => {
    sent++;
    next.postMessage(message);
  };
  parentPort.once("message", () => {
    send({ type: "token", id });
    prev.on("message", (message) => {
      if (message.type === "elected" || message.id === id) {
        send({ type: "elected" });
        parentPort.postMessage({ id, sent, leader: message.type !== "elected" });
      } else if (message.id > id) send(message);
    });
  });
  parentPort.postMessage("ready");
}
