// The main flows in Firefox, driven over WebDriver BiDi. Playwright works only with its own build of it.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { accessLog } from "./support/access-log.mjs";
import { becomes } from "./support/becomes.mjs";
import { builtFile, findProgram, serve } from "./support/browser.mjs";

const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
assert.ok(executablePath, "Firefox is missing: install it (`apt-get install firefox-esr`), or set FIREFOX to its path");

const folder = mkdtempSync(join(tmpdir(), "crawlrules-"));
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  defaultViewport: { width: 1280, height: 900 },
  extraPrefsFirefox: {
    "browser.download.folderList": 2,
    "browser.download.dir": folder,
    "browser.download.alwaysOpenPanel": false,
  },
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The stand-alone page, on an origin of its own. */
async function openPage(t) {
  const server = await serve(builtFile);
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    server.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(server.origin);

  const inEditor = (selector) => `crawlrules-editor >>> ${selector}`;
  const click = (selector) => page.locator(inEditor(selector)).click();
  return {
    page,
    click,
    property: (name) => page.$eval("crawlrules-editor", (editor, name) => editor[name], name),
    textOf: (selector) => page.$eval(inEditor(selector), (element) => element.textContent),
    async withControl(key, ...others) {
      for (const held of ["Control", ...others]) await page.keyboard.down(held);
      await page.keyboard.press(key);
      for (const held of ["Control", ...others]) await page.keyboard.up(held);
    },
    async open(name, content) {
      writeFileSync(join(folder, `opened-${name}`), content);
      await (await page.waitForSelector(inEditor("[type=file]"))).uploadFile(join(folder, `opened-${name}`));
    },
    async download(selector, name) {
      const path = join(folder, name);
      rmSync(path, { force: true });
      await click(selector);
      await becomes(() => existsSync(path) && readFileSync(path).length > 0, true);
      return readFileSync(path, "utf8");
    },
  };
}

test("in Firefox: build, undo, copy, paste, download and reload", async (t) => {
  const { page, click, property, textOf, withControl, download } = await openPage(t);
  await click("#disallow");
  await page.keyboard.type("/entwürfe/");
  await click("[aria-describedby=block-ai-help]");
  await becomes(() => property("robots"), /GPTBot.*entw%C3%BCrfe/s);
  const robots = await property("robots");
  await withControl("z");
  await becomes(() => property("policy"), { disallow: ["/entwürfe/"] });
  await withControl("z", "Shift");
  await becomes(() => property("robots"), robots);
  assert.equal(await download(".output .primary", "robots.txt"), robots);

  await click(".output .actions .button");
  await becomes(() => textOf(".notice"), /Copied robots.txt/);
  await page.click("#reset");
  await click("#tab-check");
  await click("#file");
  await withControl("v");
  await becomes(() => property("text"), robots);
  await page.reload();
  await becomes(() => property("robots"), robots);
});

test("in Firefox: open, fix, import, test, and take away what opens again", async (t) => {
  const { page, click, property, textOf, open, download } = await openPage(t);
  await click("#tab-check");
  await open("robots.txt", "User-agent: *\r\nDisalow: /cart/ # keep\r\n");
  await click(".finding .button");
  await becomes(() => property("text"), "User-agent: *\r\nDisallow: /cart/ # keep\r\n");
  await click(".pane-foot .primary");
  await click("[name=purpose-seo]:not(:checked)");
  await becomes(() => textOf(".changes"), /SEO tools.*can no longer crawl the site/s);

  await click("#tab-test");
  await click("#cell-3-0");
  await becomes(() => textOf(".verdict"), /Googlebot may not fetch/);
  assert.match(await download(".results .icon-button:has(.icon-download)", "verdicts.csv"), /\n\/cart\/,blocked,/);

  await click("#tab-take");
  await click("[aria-labelledby=policy-title]");
  const toml = await download(".take .primary", "crawlrules.toml");
  assert.match(toml, /"\/cart\/", # keep/);
  await page.click("#reset");
  await open("crawlrules.toml", toml);
  await becomes(() => property("policy"), { disallow: ["/cart/"], block: ["seo"] });
});

test("in Firefox: open a gzipped log, block a crawler, see what that saves, and undo", async (t) => {
  const { click, property, textOf, open, withControl } = await openPage(t);
  await click("#tab-check");
  await open("robots.txt", "User-agent: *\nDisallow: /cart/\n");
  await becomes(() => property("text"), /cart/);
  await click("#tab-traffic");
  await open("access.log.gz", gzipSync(accessLog()));
  await becomes(() => textOf("#saving"), /No request would have had another verdict/);
  await click("#log-crawlers:not([inert]) [name=crawler-Googlebot]:not(:checked)");
  await becomes(() => textOf("#saving"), /Googlebot would lose.*Would have been blocked: \d+ requests/s);
  assert.match(await textOf(".totals"), /6,000 requests/);
  await withControl("z");
  await becomes(() => textOf("#saving"), /No request would have had another verdict/);
});
