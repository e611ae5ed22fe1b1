export { PAGE_LIMITS } from "./content.js";
export { checkPagePath, type Exhibit, makePage, type PageOptions, savePage } from "./make.js";
