// The viewer's figures in docs/performance.md. Times a page in headless Chromium: `node scripts/time-page.js PAGE.html`.
import { pathToFileURL } from "node:url";
import { launchChromium, settled } from "./browsers.js";

const RUNS = 5;
const MOVES = 100;

const percentile = (values, share) => values.toSorted((one, other) => one - other)[Math.floor(share * values.length)];

/** In the page: the time from navigation until the first drawing is on the screen. */
function watchOpening() {
  window.opened = new Promise((resolve) => {
    const look = () =>
      requestAnimationFrame(document.querySelector(".processes svg") ? () => resolve(performance.now()) : look);
    look();
  });
}

/** In the page: moves the slider from end to end, once a frame, and gives the time of each frame. */
async function scrub(moves) {
  const scrubber = document.querySelector("#scrubber");
  const times = [];
  for (let move = 1; move <= moves; move++) {
    const begun = performance.now();
    scrubber.value = Math.round((scrubber.max * move) / moves);
    scrubber.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - begun);
  }
  return times;
}

const [openings, frames] = [[], []];
for (let run = 0; run < RUNS; run++) {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(watchOpening);
  await page.goto(pathToFileURL(process.argv[2]).href);
  openings.push(await page.evaluate("opened"));
  await settled(page);
  frames.push(...(await page.evaluate(scrub, MOVES)));
  await browser.close();
}
const [opens, median, slow] = [percentile(openings, 0.5), percentile(frames, 0.5), percentile(frames, 0.95)];
console.log(
  `Opens in ${Math.round(opens)} ms. A frame takes ${Math.round(median)} ms, and ${Math.round(slow)} ms at the 95th percentile.`,
);
