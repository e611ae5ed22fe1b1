export { hirschbergSinclair } from "./hirschberg-sinclair.js";
export { lcr } from "./lcr.js";
