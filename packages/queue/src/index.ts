// Only ever imported on first use, so that nothing else pays for BullMQ.
export { withQueue } from "./client.js";
export { serveQueue } from "./worker.js";
