import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { accessLog, logLine } from "./support/access-log.mjs";
import { builtFile } from "./support/browser.mjs";
import { built } from "./support/installed.mjs";
import {
  becomes,
  button,
  choice,
  editor,
  embed,
  openLogs,
  openTab,
  property,
  retype,
  sees,
  serving,
  textbox,
  travel,
  visit,
} from "./support/widget.mjs";

const LOG = accessLog();
const ROBOTS = "User-agent: *\nCrawl-delay: 1000\nDisallow: /cart/ # keep\n";

const inTraffic = (t, attributes = { text: ROBOTS }) => embed(t, editor({ ...attributes, view: "traffic" }));
const settled = (page) => page.locator("#saving[aria-busy=false]").waitFor();
const squeezed = (text) => text.trim().replace(/\s+/g, " ");
const textOf = async (page, selector) => squeezed(await page.locator(selector).textContent());
const requests = (count) => `${count.toLocaleString("en")} requests`;

/** The command's report on some logs, for the opened file and the current one. */
async function commandReport(page, logs, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "crawlrules-"));
  try {
    const files = { ...logs, "a.txt": ROBOTS, "b.txt": await property(page, "robots") };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const command = [
      "logs",
      ...Object.keys(logs),
      ..."--robots a.txt --propose b.txt --format json --whole".split(" "),
    ];
    return JSON.parse(execFileSync(built("crawlrules"), [...command, ...flags], { cwd: folder, stdio: "pipe" }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A list's names, each with the number in its first part that speaks of requests. */
const counts = (page, list, name = "b") =>
  page
    .locator(`${list} li`)
    .evaluateAll(
      (rows, name) =>
        Object.fromEntries(
          rows.map((row) => [
            row.querySelector(name).textContent,
            Number(row.querySelector(".amount b, li > bdi").textContent.replace(/\D/g, "")),
          ]),
        ),
      name,
    );

test("the numbers are the command's, for several files, dates and edits", async (t) => {
  const page = await inTraffic(t);
  const middle = LOG.indexOf("\n", LOG.length / 2) + 1;
  const logs = { "access.log": `${LOG.slice(middle)}junk\n`, "access.log.1": gzipSync(LOG.slice(0, middle)) };
  await openLogs(page, logs);
  await sees(page, "Fetched what robots.txt now forbids");
  assert.equal(await page.getByText(/Disobeyed/).count(), 0);
  await page.getByLabel("robots.txt published on").fill("2026-12-05");
  await page.getByLabel("Last day").fill("2026-12-18");
  await sees(page, "Disobeyed robots.txt from Dec");
  await choice(page, "GPTBot", "Block").check();
  await choice(page, "NewBot", "Block").check();
  await becomes(() => property(page, "robots"), /NewBot/);
  await settled(page);

  const report = await commandReport(page, logs, "--changed", "2026-12-05", "--until", "2026-12-18");
  const each = (count) => Object.fromEntries(report.crawlers.filter(count).map((c) => [c.agent, count(c)]));
  const total = (count) => report.crawlers.reduce((sum, crawler) => sum + count(crawler), 0);
  assert.equal(report.crawlers.length, 5);
  assert.deepEqual(
    await counts(page, "#log-crawlers", "strong"),
    each((c) => c.requests),
  );
  assert.deepEqual(
    await counts(page, "#offences"),
    each((c) => c.judgement.disobeyed),
  );
  assert.deepEqual(await counts(page, "#excused"), {
    "Before the rules took hold": total((c) => c.judgement.beforeChange),
    "Made for a person": total((c) => c.judgement.forPerson),
  });
  // Google says that it reads no Crawl-delay, and ChatGPT-User acts for a person.
  assert.deepEqual(Object.keys(await counts(page, "#hasty")), ["GPTBot"]);
  assert.deepEqual(Object.keys(each((c) => c.newlyBlocked)), ["GPTBot", "NewBot"]);
  const size = `${Math.round(total((c) => c.newlyBlockedBytes) / 1e5) / 10} MB`;
  assert.equal(
    await textOf(page, "#saving .saved"),
    `Would have been blocked: ${requests(total((c) => c.newlyBlocked))}, ${size}`,
  );
  assert.ok((await textOf(page, ".totals")).startsWith(requests(report.requests)));
  assert.deepEqual(
    await page.locator("#suggestions code").allTextContents(),
    report.suggestions.map((s) => s.policy),
  );
  const drawn = await page
    .locator(".chart path")
    .evaluateAll((paths) =>
      paths.map((path) => [...path.getAttribute("d").matchAll(/v-(\d+)/g)].map(([, count]) => Number(count))),
    );
  assert.deepEqual(
    drawn,
    report.purposes.map(({ timeline }) => timeline.map((period) => period.requests)),
  );
  await sees(page, `Requests on other days, left out: ${report.otherTimes}.`);
  await sees(page, /Lines that could not be read: 1\. The first is line [\d,]+ of access\.log\./);
});

test("a switch edits the current file, also beside other work in the form, and a search engine's loss comes first", async (t) => {
  const page = await embed(t, editor({ policy: { disallow: ["/other-work/"] }, text: ROBOTS, view: "check" }));
  await openLogs(page, { "access.log": LOG });
  await sees(page, "No request would have had another verdict");
  await choice(page, "Googlebot", "Block").check();
  await becomes(
    () => textOf(page, "#saving"),
    /started from ?Search engines would lose pages ?Googlebot would lose at least 100 pages, such as \/\S+ ?Would have been blocked/,
  );
  assert.deepEqual(await property(page, "policy"), { disallow: ["/cart/"], crawlDelay: 1000, block: ["Googlebot"] });
  await travel(page, "Undo");
  await sees(page, "No request would have had another verdict");
  assert.equal(await property(page, "robots"), ROBOTS);
  assert.deepEqual(await property(page, "policy"), { disallow: ["/other-work/"] });

  await page.locator("#suggestions li", { hasText: "sort=" }).getByRole("button").click();
  await sees(page, /Googlebot would lose .* such as .*sort=/);
});

test("a name outside the catalogue is switched both ways, on an open site and a closed one", async (t) => {
  for (const [text, to, back, says] of [
    ["User-agent: NewBot\nUser-agent: OldBot\nDisallow: /\n", "Allow", "Block", "Would no longer"],
    ["User-agent: *\nDisallow: /\n", "Allow", "Block", "Would no longer"],
    [
      "User-agent: *\nDisallow: /cart/\n\nUser-agent: NewBot\nDisallow: /cart/\nDisallow: /a/\n",
      "Block",
      "Allow",
      "Would have been",
    ],
    ["User-agent: NewBot\nDisallow: /blog/\nAllow: /blog/1\n", "Block", "Allow", "Would have been"],
  ]) {
    const page = await inTraffic(t, { text });
    await openLogs(page, { "access.log": LOG });
    const row = page.locator("#log-crawlers li", { hasText: "NewBot" });
    await choice(page, "NewBot", to).check();
    await sees(row, says);
    assert.equal(await page.locator("#log-crawlers .saved").count(), 1);
    assert.equal(/OldBot/.test(await property(page, "robots")), /OldBot/.test(text));
    await choice(page, "NewBot", back).check();
    await row.getByText(says).waitFor({ state: "detached" });
  }
});

test("a log that gives no report says why, and one of several sites asks which", async (t) => {
  const page = await inTraffic(t);
  for (const [name, content, message] of [
    ["empty.log", "", "empty.log is empty"],
    ["error.log", "[error] 7#7: open() failed\n", "error.log is not an access log of a known format"],
    ["common.log", LOG.replace(/ "-" ".*/g, ""), /No request in common.log has a User-Agent.*combined/],
    ["access.zip", "PK\x03\x04 and so on", "access.zip is packed with something other than gzip"],
    ["cut.gz", gzipSync(LOG).subarray(0, 30_000), "cut.gz is cut short or damaged"],
    ["joined.gz", Buffer.concat([gzipSync(LOG), gzipSync(LOG)]), /joined.gz is cut short or damaged|^12,000 requests/],
    ["windows.log", Buffer.from(`\uFEFF${LOG}`, "utf16le"), "6,000 requests"],
    ["people.log", logLine({ header: "Firefox/128.0" }), "No crawler is among"],
  ]) {
    await openLogs(page, { [name]: content });
    await sees(page, message);
  }
  const onHost = (host, length) => accessLog(length).replace(/^(?=.)/gm, `${host}:443 `);
  await openLogs(page, { "sites.log": onHost("example.com", 700) + onHost("shop.example", 300) });
  await sees(page, "The log has several sites");
  await page.getByLabel("Site").selectOption("shop.example");
  await sees(page.locator(".totals"), "300 requests");
  await sees(page, "Requests for other sites, left out: 700.");
});

test("what comes from a sample of the URLs is marked, until a second reading has made it exact", async (t) => {
  const page = await inTraffic(t, { policy: { disallow: ["/a/*7$"] } });
  await sees(page, "Drop your site's access logs here");
  // Holds back the Web Worker of the second reading.
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      const go = () => send.apply(this, message);
      if (message[0].argumentList?.[1]?.value?.proposed) window.release = go;
      else go();
    };
  });
  // A URL is remembered only up to 4,096 bytes.
  const lines = Array.from({ length: 200 }, (_, n) =>
    logLine({ target: `/a/${n}${"long".repeat(n % 20 < 10 ? 1100 : 1)}${n}` }),
  );
  await openLogs(page, { "access.log": lines.join("") });
  await sees(page.locator("#saving"), "Would have been blocked: ~10 requests, ~10 kB");
  await sees(page, "the current file is compared with one that allows everything");
  await becomes(() => page.evaluate(() => typeof window.release), "function");
  await page.evaluate(() => window.release());
  await sees(page.locator("#saving"), "Would have been blocked: 20 requests, 20 kB");
});

test("a log's text stays text, and nothing of it is sent, saved or shared", async (t) => {
  const page = await visit(t, await serving(t, builtFile));
  await sees(page, "Up to date");
  const sent = [];
  page.context().on("request", (request) => sent.push(`${request.method()} ${request.url()}`));
  const markup = "<img/src=x/onerror=alert(1)>";
  const odd = logLine({ target: `/${markup}/?ip=192.0.2.77`, header: `${markup}bot/1 192.0.2.77` });
  await openLogs(page, { "secret.log": odd + logLine({ target: "/secret/198.51.100.9" }) });
  await choice(page, "Googlebot", "Block").check();
  await sees(page, "Googlebot would lose 1 page: /secret/[address]");
  await sees(page, "robots.txt cannot name it");
  for (const row of await page.locator(".traffic [aria-expanded]").all()) await row.click();
  assert.match(await textOf(page, ".traffic"), /(<|%3C)img/);
  assert.doesNotMatch(await textOf(page, ".traffic"), /192\.0\.2|198\.51/);
  assert.equal(await page.locator(".traffic img").count(), 0);

  await button(page, "Share a link").click();
  await becomes(() => page.evaluate(() => navigator.clipboard.readText()), /#./);
  const shared = await visit(t, await page.evaluate(() => navigator.clipboard.readText()));
  await sees(shared, "Drop your site's access logs here");
  const stored = () => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  await becomes(stored, /Googlebot/);
  assert.doesNotMatch(`${await stored()}${JSON.stringify(await property(page, "state"))}`, /secret|img/);
  assert.deepEqual(
    sent.filter((request) => !/^GET (blob:|.*\/crawlrules\.wasm$)/.test(request)),
    [],
  );
});

test("while a log is read, progress shows, typing writes the file, and Cancel ends the reading", async (t) => {
  const page = await inTraffic(t, {});
  // 20 GB, made of one piece many times over.
  await page.locator(".traffic").evaluate((zone, log) => {
    const dataTransfer = new DataTransfer();
    const file = new File(Array(30).fill(new Blob([log])), "large.log");
    for (let n = 0; n < 800; n++) dataTransfer.items.add(file);
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, LOG);
  await becomes(() => page.getByRole("progressbar").evaluate((bar) => bar.value > 0), true);
  await openTab(page, "Build");
  await retype(textbox(page, "Blocked paths"), "/typed/");
  await becomes(() => property(page, "robots"), /Disallow: \/typed\//);
  await openTab(page, "Traffic");
  assert.equal(page.workers().length, 2);
  await button(page, "Cancel").click();
  await sees(page, "Drop your site's access logs here");
  await becomes(() => page.workers().length, 1);
});

test("the switches are dimmed until the opened file is imported, which may be after the report", async (t) => {
  const page = await embed(t, "");
  const requests = [];
  await page.route("**/crawlrules.wasm", (route) => (requests.push(route) > 1 ? route.continue() : undefined));
  await page
    .locator("main")
    .evaluate((main, html) => main.insertAdjacentHTML("beforeend", html), editor({ text: ROBOTS }));
  await becomes(() => requests.length, 1);
  await openLogs(page, { "access.log": LOG });
  await settled(page);
  const opacity = () => page.locator("#log-crawlers").evaluate((list) => getComputedStyle(list).opacity);
  await becomes(opacity, "0.5");
  await requests[0].continue();
  await becomes(opacity, "1");
  await choice(page, "GPTBot", "Block").check();
  await becomes(() => property(page, "robots"), /GPTBot/);
});
