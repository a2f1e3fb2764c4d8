import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtFile } from "./support/browser.mjs";
import {
  becomes,
  button,
  choice,
  download,
  openFile,
  openTab,
  property,
  retype,
  rows,
  sees,
  serving,
  textbox,
  travel,
  visit,
} from "./support/widget.mjs";

const openPage = async (t, answer = builtFile) => visit(t, `${await serving(t, answer)}/tools/robots/`);
const pathsBecome = (page, paths) => becomes(async () => (await property(page, "policy")).disallow, paths);

test("work outlasts a reload, and starting over can be undone", async (t) => {
  const page = await openPage(t);
  const latin1 = Buffer.from("User-agent: *\r\nDisallow: /caf\xe9\r\n", "latin1");
  await retype(textbox(page, "Blocked paths"), "/निजी/");
  await openTab(page, "Check");
  await openFile(page, "robots.txt", latin1);
  await sees(page, "Disallow: /caf");
  await page.reload();
  await pathsBecome(page, ["/निजी/"]);
  assert.deepEqual((await download(page)).bytes, latin1);

  await button(page, "Start over").click();
  await pathsBecome(page, undefined);
  await travel(page, "Undo");
  await page.reload();
  await pathsBecome(page, ["/निजी/"]);
});

test("two tabs each keep their own work over a reload", async (t) => {
  const first = await openPage(t);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await retype(textbox(first, "Blocked paths"), "/first/");
  await first.reload();
  await retype(textbox(second, "Blocked paths"), "/second/");
  await second.reload();
  await first.reload();
  await pathsBecome(first, ["/first/"]);
  await pathsBecome(second, ["/second/"]);

  const later = await first.context().newPage();
  await later.goto(first.url());
  await pathsBecome(later, ["/second/"]);
});

test("a link carries the work in its fragment, and spares the visitor's own", async (t) => {
  const requested = new Set();
  const sender = await openPage(t, (path) => {
    requested.add(path.replace("/tools/robots/", ""));
    return builtFile(path);
  });
  await retype(textbox(sender, "Blocked paths"), "/<b>טיוטות</b>");
  await button(sender, "Share a link").click();
  await sees(sender, "The link is copied");
  const link = new URL(await sender.evaluate(() => navigator.clipboard.readText()));
  assert.equal(link.search, "");

  const visitor = await visit(t, link.origin + link.pathname);
  await retype(textbox(visitor, "Blocked paths"), "/mine/");
  await visitor.goto(link.href);
  await sees(textbox(visitor, "Blocked paths"), "/<b>טיוטות</b>");
  await retype(textbox(visitor, "Blocked paths"), "/theirs/");
  await visitor.reload();
  await pathsBecome(visitor, ["/theirs/"]);
  await button(visitor, "Go to my own work").click();
  await pathsBecome(visitor, ["/mine/"]);

  await visitor.goto(link.href.slice(0, -10));
  await sees(visitor, "This link is damaged");
  await pathsBecome(visitor, ["/mine/"]);
  assert.deepEqual([...requested].sort(), ["", "crawlrules.wasm", "icon.svg", "page.css", "page.js", "widget.js"]);
});

test("a damaged link leaves a first visit's file on show", async (t) => {
  const page = await openPage(t);
  await sees(page.locator(".output"), "User-agent");
  await page.goto(`${page.url()}#share=damaged`);
  await sees(page, "This link is damaged");
  await sees(page.locator(".output"), "User-agent");
});

test("Start over is one step, which outlasts later work and a reload", async (t) => {
  const page = await openPage(t);
  await retype(textbox(page, "Blocked paths"), "/first/");
  await button(page, "Start over").dblclick();
  await page.keyboard.press("ControlOrMeta+z");
  await pathsBecome(page, ["/first/"]);
  await button(page, "Start over").click();
  await retype(textbox(page, "Blocked paths"), "/second/");
  assert.equal(await button(page, "Undo").count(), 1, "the notice's Undo has gone");
  await page.reload();
  for (const [name, paths] of [
    ["Undo", undefined],
    ["Undo", ["/first/"]],
    ["Redo", undefined],
    ["Redo", ["/second/"]],
  ]) {
    await travel(page, name);
    await pathsBecome(page, paths);
  }
});

test("an older tab never writes over a newer one's work", async (t) => {
  const older = await openPage(t);
  const newTab = async () => {
    const page = await older.context().newPage();
    await page.goto(older.url());
    return page;
  };
  const saveWork = async (page, path) => {
    await retype(textbox(page, "Blocked paths"), path);
    await becomes(() => page.evaluate(() => Object.values(localStorage).join()), new RegExp(path));
  };
  await saveWork(older, "/old/");
  const newer = await newTab();
  await pathsBecome(newer, ["/old/"]);
  await saveWork(newer, "/newer/");
  await newer.close();

  await openTab(older, "Test");
  await older.reload();
  await pathsBecome(await newTab(), ["/newer/"]);

  await openTab(older, "Build");
  await saveWork(older, "/old-edited/");
  const last = await newTab();
  await pathsBecome(last, ["/old-edited/"]);
  await last.getByText("Other work saved in this browser").click();
  await last.getByRole("button", { name: "Open the work of" }).click();
  await pathsBecome(last, ["/newer/"]);
  await last.getByRole("button", { name: "Open the work of" }).click();
  await pathsBecome(last, ["/old-edited/"]);
});

test("a reload and a link bring the same verdicts and filter, and the link goes with the next edit", async (t) => {
  const page = await openPage(t);
  await retype(textbox(page, "Blocked paths"), "/blog/");
  await openTab(page, "Check");
  await openFile(page, "mine.txt", "User-agent: *\nDisallow: /cart/\nDisallow: /wp-admin/\n");
  await sees(page, "mine.txt was opened");
  await openTab(page, "Test");
  await choice(page, "Show", "Blocked").check();
  await page.getByRole("searchbox", { name: "Filter pages" }).fill("t/");
  await button(page, "Share a link").click();
  const link = await textbox(page, "Link to this work").inputValue();
  await button(page, "Remove GPTBot").click();
  await textbox(page, "Link to this work").waitFor({ state: "hidden" });
  await page.reload();
  for (const tab of [page, await visit(t, link)]) {
    await sees(tab, "The current file is mine.txt, as you opened it.");
    await becomes(async () => (await rows(tab)).join(), /^\/cart\/( Blocked)+$/);
    await pathsBecome(tab, ["/blog/"]);
  }
});

test("a list that is too large to keep does not stop the file being kept", async (t) => {
  const page = await openPage(t);
  await retype(textbox(page, "Blocked paths"), "/kept/");
  await openTab(page, "Test");
  await openFile(page, "list.txt", `/${"a".repeat(6000)}\n`.repeat(1000));
  await sees(page, "The list of pages is too large to keep");
  await page.reload();
  await pathsBecome(page, ["/kept/"]);
});

// What the page of 0.2.0 put in storage and in a link, with its Test and its Check view open.
const savedBy020 = JSON.parse(readFileSync(new URL("fixtures/saved-by-0.2.0.json", import.meta.url)));

test("work and links of 0.2.0 open whole", async (t) => {
  const origin = await serving(t, builtFile);
  const file = Buffer.from("# caf\xe9\r\nUser-agent: *\r\nDisallow: /checked/\r\n", "latin1");
  for (const [view, { stored, fragment }] of Object.entries(savedBy020)) {
    const storageState = { cookies: [], origins: [{ origin, localStorage: [{ name: "crawlrules", value: stored }] }] };
    for (const page of [await visit(t, origin, { storageState }), await visit(t, `${origin}/${fragment}`)]) {
      await becomes(() => property(page, "policy"), {
        presets: ["block-ai-training"],
        disallow: ["/built/", "/טיוטות/"],
      });
      const rest = await page.locator("crawlrules-editor").evaluate((e) => [[...e.bytes], e.urls, e.agents, e.view]);
      assert.deepEqual(rest, [[...file], "/built/a\n/checked/a", JSON.parse(stored).agents, view]);
      await becomes(() => property(page, "robots"), view === "check" ? /\/checked\// : /\/built\//);
      await openTab(page, "Check");
      if (view === "test") await button(page, "Go back to the hand-written file").click();
      assert.deepEqual((await download(page)).bytes, file);
    }
  }
});
