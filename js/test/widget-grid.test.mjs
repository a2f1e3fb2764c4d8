import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { becomes, button, choice, editor, embed, openFile, openTab, retype, sees, textbox } from "./support/widget.mjs";

const policy = { disallow: ["/entwürfe/", "/निजी/"], block: "GPTBot" };
const openTest = (t, attributes) =>
  embed(t, editor({ policy, view: "test", agents: "Googlebot GPTBot", ...attributes }));

const rows = async (page) =>
  (await page.locator("tbody tr").allTextContents()).map((row) => row.trim().replace(/\s+/g, " "));
const pages = (page) => page.getByRole("rowheader").allTextContents();
const sitemap = (urls) =>
  `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="i">${urls
    .map(
      (url) =>
        `<url><loc> ${url} </loc><image:image><image:loc>https://example.com/a.png</image:loc></image:image></url>`,
    )
    .join("")}</urlset>`;

test("the grid gives each verdict, and the keyboard reaches each reason", async (t) => {
  const page = await openTest(t);
  await retype(textbox(page, "Pages, one address or path a line"), "/\nhttps://example.com/entw%C3%BCrfe/1\n/निजी/x");
  await becomes(() => rows(page), ["/ Allowed Blocked", "/entw%C3%BCrfe/1 Blocked Blocked", "/निजी/x Blocked Blocked"]);

  await page.getByRole("searchbox", { name: "Filter pages" }).focus();
  await page.keyboard.press("Tab");
  await sees(page, "Googlebot may fetch");
  await page.keyboard.press("ArrowDown");
  await becomes(() => page.locator("dd code").allTextContents(), ["User-agent: *", "Disallow: /entw%C3%BCrfe/"]);
  await page.keyboard.press("ArrowRight");
  await sees(page, "GPTBot may not fetch");
  assert.deepEqual(await page.locator("dd code").allTextContents(), ["User-agent: GPTBot", "Disallow: /"]);

  await button(page, "Remove GPTBot").click();
  await page.keyboard.type("Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2)\n");
  await sees(page.getByRole("columnheader", { name: "Mozilla" }), "3 blocked");
});

test("coming from Check tests that file", async (t) => {
  const page = await openTest(t, { view: "check", text: "User-agent: Googlebot\r\nDisallow: /a\r\n", urls: "/a" });
  await openTab(page, "Test");
  await becomes(() => rows(page), ["/a Blocked Allowed"]);
  await choice(page, "Which file", "The one I built").check();
  await becomes(() => rows(page), ["/a Allowed Blocked"]);
});

test("a sitemap is paged and filtered", async (t) => {
  const page = await openTest(t, { agents: "Googlebot" });
  const urls = Array.from({ length: 60 }, (_, n) => `https://example.com/p?a=1&amp;n=${n}`);
  await openFile(page, "sitemap.xml.gz", gzipSync(sitemap([...urls, "https://example.com/entwürfe/"])));
  await sees(page, "1–25 of 61");
  await button(page, "Next pages").click();
  await becomes(async () => (await pages(page))[0], "/p?a=1&n=25");
  await choice(page, "Show", "Blocked").check();
  await becomes(() => rows(page), ["/entwürfe/ Blocked"]);
  await page.getByRole("searchbox", { name: "Filter pages" }).fill("nowhere");
  await sees(page, "No page matches");
});
