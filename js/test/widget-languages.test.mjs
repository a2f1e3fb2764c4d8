import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { accessLog, logLine } from "./support/access-log.mjs";
import { audit } from "./support/audit.mjs";
import { builtFile } from "./support/browser.mjs";
import { CRAWLERS, english, LANGUAGES, translation, WORDS } from "./support/english.mjs";
import { becomes, button, choice, editor, embed, openFile, sees, serving, textbox, visit } from "./support/widget.mjs";

const ROBOTS = `Disallow: /x1
User-agent: *
Disallow: /cart/
Dissallow: /x2/
Disallow: https://example.com/x3/
Disallow: /js/
Disallow: x4/
Disallow: x5/
Disallow: x6/
Disallow: /טיוטות/*.pdf$
Disallow: /x7\u200b
Noindex: /x8

User-agent: bingbot
Crawl-delay: 5

User-agent: GPTBot
Disallow: /

Sitemap: /sitemap.xml
`;
const LOG = accessLog(2000) + logLine({ header: "Scrapy/2.11 (+https://scrapy.org)" });

/** Paths are left out. */
const wordsIn = (text) =>
  text
    .toLowerCase()
    .replace(/\/\S+/g, "")
    .match(/[a-z]{3,}/g) ?? [];
const textsOf = (labels) => Object.values(labels).flatMap((label) => (label.other ? Object.values(label) : label));

/** Words that no translation changes: names, what the walk brings, servers' settings, and German's short month. */
const NEUTRAL = [
  ...CRAWLERS.flatMap(({ token, operator }) => (`about.${operator}` in english ? token : [token, operator])),
  "dez newbot access error log path combined customlog apache caddy haproxy conf",
];

/** Runs in the page. Files and code are left out, but not the captions and tooltips in them. */
function shownTexts() {
  const { shadowRoot } = document.querySelector("crawlrules-editor");
  return [...document.querySelectorAll("*"), ...shadowRoot.querySelectorAll("*")].flatMap((element) => {
    const isCode = element.closest(".cm-editor, code, style, crawlrules-editor, [lang]:is(option)");
    const texts = [...element.childNodes].filter((node) => node instanceof Text && !isCode).map(({ data }) => data);
    return [
      ...texts,
      ...["aria-label", "title", "placeholder", "data-text"].map((name) => element.getAttribute(name) ?? ""),
    ];
  });
}

/** Goes through every view of the stand-alone page, and calls `look` at each stop. */
async function walk(page, labels, look) {
  const tab = (view) => page.getByRole("tab", { name: labels[`tab.${view}`] }).click();
  const refuse = async (name, content) => {
    await openFile(page, name, content);
    await sees(page.locator(".notice.failed"), name);
    await look(name);
  };
  await tab("check");
  await look("Check, empty");
  await refuse("1.json", "{,}");
  await refuse("2.toml", "crawlDelay = nan");
  await openFile(page, "robots.txt", ROBOTS);
  await button(page, labels["core.lint.fix.slash"]).click();
  await page.locator(".changes .blocked").waitFor();
  await look("Check");

  await button(page, labels["import.action"]).click();
  await sees(page, labels["import.notes"]);
  await choice(page, labels["purpose.ai-search.title"], labels.block).check();
  await page.getByRole("button", { name: new RegExp(`^${labels["purpose.archive.title"]}`) }).click();
  await button(page, labels["groups.add"]).click();
  await page.keyboard.type("Googlebot\n");
  await page.locator(".output .changes[aria-busy=false]").waitFor();
  await look("Build");

  await tab("traffic");
  await look("Traffic, empty");
  const logs = Object.entries({ "access.log": LOG, "error.log": "?" });
  await page
    .getByLabel(labels["log.open"])
    .setInputFiles(logs.map(([name, log]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(log) })));
  await page.locator("#suggestions li", { hasText: "sort=" }).getByRole("button").click();
  await page.locator("#saving .link").first().click();
  await page.locator("#log-crawlers .disclosure").first().click();
  await look("Traffic");

  await tab("take");
  for (const product of ["hugo", "merge", "server"]) {
    await choice(page, labels["take.format"], labels[`take.${product}.title`]).check();
    await page.locator(".pane .cm-editor").waitFor();
    await look(`Take away, ${product}`);
  }

  await tab("test");
  await page.getByRole("combobox", { name: labels["test.agents"] }).fill("GTPBot");
  await page.keyboard.press("Enter");
  await page.getByRole("gridcell", { name: labels.blocked }).first().click();
  await sees(page, labels["verdict.rule"]);
  await look("Test");

  await tab("build");
  await textbox(page, labels["paths.disallow"]).first().press("ControlOrMeta+End");
  await page.keyboard.insertText("\nx9\nhttps://example.com/טיוטות/");
  await button(page, labels["indexing.add"]).click();
  await page.getByRole("searchbox", { name: labels["crawlers.search"] }).fill(labels["purpose.ai-training.title"]);
  await sees(page, labels["about.Its open archive is widely used to train models."]);
  await sees(page, labels["output.stale"]);
  await look("Build, with problems");
}

const standAlone = async (t, options, files = builtFile) => visit(t, await serving(t, files), options);
const languageOf = (page) => page.evaluate(() => `${document.documentElement.lang} ${document.dir}`);

for (const code of LANGUAGES) {
  test(`at 360 px in ${code}, no view has English, overflows or fails axe`, async (t) => {
    const labels = await translation(code);
    const own = [...textsOf(labels), ...textsOf(WORDS[code])].map((text) => text.replace(/\{\w+\}/g, ""));
    const known = new Set([...own, ...NEUTRAL, "Dissallow GTPBot crawlDelay NaN"].flatMap(wordsIn));
    const page = await standAlone(t, { locale: code, viewport: { width: 360, height: 740 } });
    await page.evaluate(axe.source);
    await walk(page, labels, async (stop) => {
      const texts = await page.evaluate(shownTexts);
      const foreign = texts.filter((text) => wordsIn(text).some((word) => !known.has(word)));
      assert.deepEqual(foreign, [], stop);
      await audit(page, stop);
      const cut = (all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent);
      assert.deepEqual(await page.locator(".signal, .disclosure, .button").evaluateAll(cut), [], stop);
    });
  });
}

test("the page follows the browser's language, until its switch is used", async (t) => {
  const page = await standAlone(t, { locale: "de-AT" });
  await button(page, "KI-Crawler sperren").click();
  assert.equal(await languageOf(page), "de ltr");
  await button(page, "Link teilen").click();
  await sees(page, WORDS.de["link.copied"]);

  await page.getByLabel("Sprache").selectOption("עברית");
  await sees(page, WORDS.he["link.copied"]);
  await page.reload();
  await becomes(() => button(page, "לחסום סורקי AI").getAttribute("aria-pressed"), "true");
  assert.equal(await languageOf(page), "he rtl");
  assert.equal(await page.title(), WORDS.he.title);

  await page.getByLabel("שפה").selectOption("English");
  await sees(page, "Block AI crawlers");
  assert.equal(await languageOf(page), "en ltr");
});

test("a language that the page lacks, or cannot load, leaves it in English", async (t) => {
  await sees(await standAlone(t, { locale: "fr" }), "Block AI crawlers");
  const withoutHindi = (path) => (path.endsWith("hi.js") ? undefined : builtFile(path));
  const page = await standAlone(t, { locale: "hi", expectErrors: true }, withoutHindi);
  await sees(page, "That language could not be loaded");
  assert.equal(await page.getByLabel("Language").inputValue(), "en");
});

test("Hebrew labels turn the editor round in an English page, and paths keep their direction", async (t) => {
  const page = await embed(t, editor({ text: "User-agent: *\nDisallow: /א/\nDisallow: /א/\n" }));
  await sees(page, "A rule is repeated");
  const labels = await translation("he");
  await page.locator("crawlrules-editor").evaluate((editor, labels) => Object.assign(editor, { labels }), labels);
  await becomes(() => page.locator(".caption").last().getAttribute("data-text"), "כלל מופיע שוב");
  const directions = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((element) => getComputedStyle(element).direction));
  assert.deepEqual(await directions(".frame[lang=he], .cm-editor"), ["rtl", "ltr"]);
  assert.deepEqual(await directions(".finding .help bdi:has-text('/א/')"), ["ltr"]);
  assert.match(await page.locator(".underline").last().getAttribute("title"), /"\u2068Disallow: \/א\/\u2069"/);
});

test("the core's plurals follow the language", async (t) => {
  const text = (count) => `User-agent: *\n${"Disallow: a\n".repeat(count)}`;
  const labels = await translation("de");
  await sees(await embed(t, editor({ labels, text: text(2) })), "Dasselbe gilt für 1 weitere Zeile.");
  await sees(await embed(t, editor({ labels, text: text(3) })), "Dasselbe gilt für 2 weitere Zeilen.");
});
