export { PAGE_LIMITS } from "./content.js";
export { type Exhibit, makePage, PAGE_FILE, type PageOptions, savePage } from "./make.js";
export { makePicture, type PictureOptions } from "./make-picture.js";
