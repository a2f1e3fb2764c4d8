import assert from "node:assert/strict";
import { test } from "node:test";
import { builtFile } from "./support/browser.mjs";
import {
  becomes,
  button,
  download,
  openFile,
  openTab,
  property,
  retype,
  sees,
  serving,
  textbox,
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
  await button(page, "Undo").click();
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
