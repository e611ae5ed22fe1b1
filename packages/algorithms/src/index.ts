export { catalogue, findAlgorithm } from "./catalogue.js";
export { changRoberts } from "./chang-roberts.js";
export { hirschbergSinclair } from "./hirschberg-sinclair.js";
export { lcr } from "./lcr.js";
export { lelann } from "./lelann.js";
export { lelannRobust } from "./lelann-robust.js";
export { peterson } from "./peterson.js";
