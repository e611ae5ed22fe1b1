// What is done to a bundle before it runs. It is loaded only when needed, since it brings a parser.
export { addCopies } from "../wire/compile-step.js";
export { asScript } from "./as-script.js";
export { builtFilesOf } from "./script.js";
