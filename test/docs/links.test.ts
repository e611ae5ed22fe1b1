import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { PAGES, ROOT, read } from "./pages.js";

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const prose = read(ROOT, page).replace(/^```[\s\S]*?^```$/gm, "");
  for (const [link, path, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const target = path ? join(ROOT, dirname(page), path) : join(ROOT, page);
    expect(existsSync(target), link).toBe(true);
    if (!anchor) continue;
    const headings = Array.from(read(target).matchAll(/^#+ (.*)/gm), ([, heading]) => heading.toLowerCase());
    expect(headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-"))).toContain(anchor);
  }
});

test("the README lists every page", () => {
  for (const page of PAGES.slice(1)) expect(read(ROOT, "README.md")).toContain(`](${page})`);
});
