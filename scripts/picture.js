// Regenerates docs/viewer.png: LeLann's algorithm at the step where an overtake has made it elect the wrong leader.
import { fileURLToPath } from "node:url";
import { resolveSetup, ring, Simulation } from "ringleader";
import { lelann } from "ringleader/algorithms";
import { makePage } from "ringleader/viewer";
import { launchChromium, settled } from "./browsers.js";

const IDS = [1, 2, 3];

const setup = resolveSetup(lelann, { network: ring(IDS), channels: "non-fifo", seed: 1 });
const simulation = new Simulation(lelann, setup, { record: true });
for (const process of IDS.keys()) simulation.take({ kind: "start", process, port: 0, rank: 0 });
// Each pair is a token and its receiver. Token 2 passes token 1 on the way home.
for (const [id, to] of [
  [3, 1],
  [2, 3],
  [2, 1],
  [2, 2],
]) {
  const { receiver, port, rank } = simulation.inFlight().find((each) => each.message.id === id && each.to === to);
  simulation.take({ kind: "deliver", process: receiver, port, rank });
}
const { recording } = simulation.run();

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 640 }, reducedMotion: "reduce" });
  await page.setContent(await makePage([{ algorithm: lelann, recording }]));
  await page.locator("li", { hasText: "the right leader" }).getByText("Go to the step").click();
  await page.mouse.move(0, 0);
  await settled(page);
  await page.screenshot({ path: fileURLToPath(new URL("../docs/viewer.png", import.meta.url)) });
} finally {
  await browser.close();
}
