import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { builtFile } from "./support/browser.mjs";
import {
  becomes,
  button,
  CSP,
  choice,
  editor,
  embed,
  openTab,
  property,
  retype,
  sees,
  textbox,
} from "./support/widget.mjs";

test("the form works before the binary has arrived", async (t) => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const cdn = (path) => (path.endsWith(".wasm") ? released.then(() => builtFile(path)) : builtFile(path));
  const page = await embed(t, editor(), { cdn });
  await button(page, "Block AI crawlers").click();
  await retype(textbox(page, "Blocked paths"), "/early/");
  assert.ok(await choice(page, "AI training", "Block").isChecked());
  await sees(page, "Loading the checker");
  release();
  await becomes(() => property(page, "output"), /User-agent: GPTBot\n.*Disallow: \/early\//s);
});

test("a binary that fails to load is reported, and can be tried again", async (t) => {
  let missing = true;
  const cdn = (path) => builtFile(missing && path.endsWith(".wasm") ? "absent" : path);
  const page = await embed(t, editor(), { cdn, expectErrors: true });
  await sees(page.getByRole("alert"), "answered 404");
  await retype(textbox(page, "Blocked paths"), "/kept/");
  assert.ok(await button(page, "Download").isDisabled());
  missing = false;
  await button(page, "Try again").click();
  await becomes(() => property(page, "output"), /Disallow: \/kept\//);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a policy that lacks what the widget needs is named", async (t) => {
  for (const needed of ["worker-src blob:", "'wasm-unsafe-eval'"]) {
    const page = await embed(t, editor(), { csp: CSP.replace(needed, ""), expectErrors: true });
    await sees(page.getByRole("alert"), /Content.Security.Policy/i);
  }
});

test("editors on one page are independent, share one download, and report the user's changes", async (t) => {
  const requests = [];
  const cdn = (path) => {
    requests.push(path);
    return builtFile(path);
  };
  const page = await embed(
    t,
    `<div id="a">${editor()}</div><div id="b">${editor({ policy: { block: "seo" } })}</div>`,
    { cdn },
  );
  const [a, b] = [page.locator("#a"), page.locator("#b")];
  await page.evaluate(() => {
    window.changes = [];
    document.addEventListener("change", ({ target, detail }) =>
      changes.push({ id: target.parentElement.id, ...detail }),
    );
    document.querySelector("#a > *").policy = new Proxy({ disallow: ["/a"] }, {});
  });
  await becomes(() => property(a, "output"), /Disallow: \/a/);
  await choice(b, "Web archives", "Block").check();
  await becomes(() => property(b, "output"), /ia_archiver/);
  await retype(textbox(a, "Blocked paths"), "a");
  await becomes(
    () => page.evaluate(() => changes),
    [
      { id: "b", policy: { block: ["seo", "archive"] }, output: await property(b, "output"), problems: [] },
      {
        id: "a",
        policy: { disallow: ["a"] },
        output: null,
        problems: [
          {
            key: "disallow[0]",
            message: '"a" must start with / or *',
            wording: { id: "policy.pattern.start", args: [{ id: "policy.quoted", args: [{ value: "a" }] }] },
          },
        ],
      },
    ],
  );
  assert.ok(await choice(a, "Web archives", "Allow").isChecked());
  assert.deepEqual(requests, ["/npm/v1/widget.js", "/npm/v1/crawlrules.wasm"]);
});

test("a page that hands each change back does not disturb typing", async (t) => {
  const page = await embed(t);
  await page.locator("crawlrules-editor").evaluate((element) => {
    element.addEventListener("change", ({ detail }) => Object.assign(element, { policy: detail.policy }));
  });
  await retype(textbox(page, "Must stay crawlable"), "/x");
  await textbox(page, "Must stay crawlable").clear();
  await retype(textbox(page, "Blocked paths"), "/a\n");
  await becomes(() => property(page, "output"), /Disallow: \/a\n/);
  await page.keyboard.type("/b");
  await becomes(() => property(page, "policy"), { disallow: ["/a", "/b"] });
});

test("an editor that is moved in the page goes on working", async (t) => {
  const page = await embed(t, editor({ policy: { disallow: "/a" }, text: "User-agent: *" }));
  const move = () => page.locator("crawlrules-editor").evaluate((element) => document.body.prepend(element));
  await move();
  await retype(textbox(page, "robots.txt to check"), "User-agent: moved");
  await becomes(() => property(page, "text"), "User-agent: moved");
  await openTab(page, "Build");
  await move();
  assert.equal(await textbox(page, "Blocked paths").textContent(), "/a");
  await retype(textbox(page, "Blocked paths"), "/b");
  await sees(textbox(page, "Your robots.txt"), "Disallow: /b");
});

test("a policy attribute that is not JSON never passes for an empty policy", async (t) => {
  const page = await embed(t, editor({ policy: "{disallow: '/'}" }));
  await sees(page, "The policy attribute is not valid JSON");
  await sees(page, "1 problem to fix");
  assert.ok(await button(page, "Download").isDisabled());
});

test("labels, theme and custom properties are the page's to set", async (t) => {
  const labels = {
    "tab.test": "Prüfen",
    "preset.block-ai.title": "KI sperren",
    "test.summary": { one: "{count} Seite", other: "{count} Seiten" },
  };
  const page = await embed(t, editor({ labels, theme: "dark", urls: "/a\n".repeat(1200) }), { html: 'lang="de"' });
  const background = (locator) => locator.evaluate((element) => getComputedStyle(element).backgroundColor);
  await button(page, "KI sperren").click();
  await page.evaluate(() => document.body.style.setProperty("--crawlrules-accent", "rgb(200, 100, 0)"));
  await becomes(() => background(button(page, "Download")), "rgb(200, 100, 0)");
  assert.equal(await background(page.locator(".frame")), "rgb(23, 25, 29)");
  await openTab(page, "Prüfen");
  await sees(page, "1.200 Seiten");
});

test("text is never markup", async (t) => {
  const markup = "<img src=x><marquee>";
  const policy = { disallow: `/${markup}`, groups: [{ agents: markup }], [markup]: markup };
  const text = `User-agent: *\nDisallow: /${markup}\n${markup}: ${markup}`;
  const page = await embed(t, editor({ policy, text, urls: `/${markup}`, labels: { private: markup } }));
  for (const view of ["Check", "Test", "Build"]) {
    await openTab(page, view);
    if (view === "Test") await page.getByRole("gridcell").first().click();
    await sees(page.locator({ Build: ".form", Check: ".findings", Test: ".verdict" }[view]), markup);
    assert.equal(await page.locator("img[src=x], marquee").count(), 0);
  }
});

test("widget.js is at most 200 KB gzipped", async () => {
  const { length } = gzipSync((await builtFile("widget.js")).body);
  assert.ok(length <= 200_000, `it is ${length} bytes`);
});
