import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./installed.mjs";

/** A page's code blocks in a language. It fails unless there are `count`, so that a new one cannot go untested. */
export function blocks(page, language, count) {
  const markdown = readFileSync(join(root, "docs", `${page}.md`), "utf8");
  const found = [...markdown.matchAll(/^```(\w+)\n(.*?)^```$/gms)].filter(([, name]) => name === language);
  assert.equal(found.length, count, `the number of ${language} blocks in docs/${page}.md`);
  return found.map(([, , code]) => code);
}
