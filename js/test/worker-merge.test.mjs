import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { installed } from "./support/installed.mjs";
import { bundle, googlebot, gptbot, open, startOrigin, startWorkerd } from "./support/worker.mjs";

const policy = {
  site: "https://example.com",
  presets: "block-ai-training",
  enforce: true,
  expect: [{ allowed: "/", blocked: "/checkout" }],
  staging: { hosts: "*.staging.test" },
};
const base =
  "# caf\xe9\nUser-agent: GPTBot\nAllow: /blog/\n\nUser-agent: Slackbot\nDisallow: /own\n\nUser-agent: *\nDisallow: /checkout\n";
const file = (text) => (_, response) => response.end(text, "latin1");
const answer = (status, body, headers) => (_, response) => response.writeHead(status, headers).end(body);
const html = { "content-type": "text/html" };
const failures = {
  "5xx": answer(503),
  throttled: answer(429),
  forbidden: answer(403, "<html>No</html>", html),
  challenge: answer(200, "<!doctype html><title>Just a moment...</title>", html),
  blank: answer(200, "", html),
  loop: answer(302, "", { location: "/robots.txt" }),
  unmet: file("User-agent: *\nDisallow: /"),
  cut(request, response) {
    response.writeHead(200, { "content-length": 999 }).write(base, () => request.socket.destroy());
  },
};

/** How each host answers for /robots.txt, and what it was asked. */
const hosts = new Map();
const asked = [];
const askedOf = (host) => asked.filter((headers) => headers.host === host);
const origin = await startOrigin((request, response) => {
  if (!request.url.startsWith("/robots.txt")) return response.end("page");
  asked.push(request.headers);
  (hosts.get(request.headers.host) ?? file(base))(request, response);
});
after(origin.stop);

const project = installed();

/** The Worker's clock moves on by the seconds in a request for /later/SECONDS. */
async function start(options = "", more = {}) {
  const source = `import { robotsWorker } from "crawlrules/worker";
    const worker = robotsWorker(${JSON.stringify(policy)}, { origin: "merge", ${options} });
    const now = Date.now;
    let skipped = 0;
    Date.now = () => now() + skipped;
    export default { fetch(request, env, ctx) {
      const seconds = request.url.split("/later/")[1];
      if (!seconds) return worker.fetch(request, env, ctx);
      skipped += 1000 * seconds;
      return new Response();
    } };`;
  const server = await startWorkerd({
    ...(await bundle(source, project)),
    outboundService: origin.outboundService,
    ...more,
  });
  after(server.stop);
  return {
    ...server,
    robots: (host, sent) => server.send(`${host}/robots.txt`, sent),
    skip: (seconds) => server.send(`clock/later/${seconds}`),
  };
}

const worker = await start();
const isMerged = ({ status, text }) =>
  status === 200 && /^User-agent: CCBot$/m.test(text) && /^Disallow: \/checkout$/m.test(text);

describe('origin: "merge"', () => {
  test("serves the origin's bytes with the policy added, from one fetch for many requests", async () => {
    const sent = { headers: { cookie: "a=1", range: "bytes=0-1", "if-none-match": '"old"' } };
    const all = await Promise.all(Array.from({ length: 20 }, () => worker.robots("one.test", sent)));
    assert.ok(all.every(isMerged));
    const [{ body, headers, text }] = all;
    assert.ok(body.includes(Buffer.from("# caf\xe9\n", "latin1")));
    assert.match(text, /turned off: Allow: \/blog\//);
    assert.equal(headers["cloudflare-cdn-cache-control"], "no-store");
    assert.equal((await worker.robots("one.test", { headers: { "if-none-match": headers.etag } })).status, 304);
    assert.equal((await worker.robots("one.test", { method: "HEAD" })).headers["content-length"], String(body.length));
    assert.equal((await worker.robots("one.test", { method: "POST" })).status, 405);
    assert.deepEqual(
      askedOf("one.test").map((h) => [h.cookie, h.range, h["if-none-match"]]),
      [[undefined, undefined, undefined]],
    );
  });

  test("follows each host's own file as it changes, also through redirects", async () => {
    hosts.set("a.test", answer(301, "", { location: "http://cdn.test/robots.txt?a" }));
    hosts.set("cdn.test", answer(200, gzipSync(`${base}Disallow: /a\n`), { "content-encoding": "gzip" }));
    assert.match((await worker.robots("a.test")).text, /Disallow: \/a\n/);
    assert.doesNotMatch((await worker.robots("b.test")).text, /Disallow: \/a\n/);
    hosts.set("b.test", file(`${base}Disallow: /new\n`));
    await worker.skip(301);
    assert.doesNotMatch((await worker.robots("b.test")).text, /\/new/, "it does not wait for the origin");
    while (!(await worker.robots("b.test")).text.includes("/new"));
    assert.equal(askedOf("b.test").length, 2);
  });

  test("a site without a file gets the policy's own", async () => {
    hosts.set("none.test", answer(404)).set("app.test", answer(200, '<!doctype html><div id="app"></div>', html));
    for (const [host, cacheControl] of [
      ["none.test", "public, max-age=3600"],
      ["app.test", "no-store"],
    ]) {
      const { text, headers } = await worker.robots(host);
      assert.match(text, /^# Generated by crawlrules/);
      assert.equal(headers["cache-control"], cacheControl);
    }
    assert.ok(isMerged(await worker.robots("became-app.test")));
    hosts.set("became-app.test", hosts.get("app.test"));
    await worker.skip(4000);
    assert.ok(isMerged(await worker.robots("became-app.test")), "a page does not replace a file");
  });

  test("a challenge that looks like an ordinary page hides no rules from a crawler", async () => {
    const challenge = answer(200, "<html><title>Einen Augenblick</title><script src=/x.js></script>", html);
    const byAgent = { [googlebot]: file(base), [gptbot]: answer(502) };
    hosts.set("odd.test", (request, response) =>
      (byAgent[request.headers["user-agent"]] ?? challenge)(request, response),
    );
    const crawled = await worker.robots("odd.test", { userAgent: googlebot, headers: { cookie: "a=1", from: "a@b" } });
    assert.ok(isMerged(crawled));
    assert.equal(crawled.headers["cache-control"], "no-store");
    const { cookie, from } = askedOf("odd.test").at(-1);
    assert.deepEqual([cookie, from], [undefined, "a@b"]);
    assert.match((await worker.robots("odd.test")).text, /^# Generated by crawlrules/, "no one else gets that answer");
    assert.equal((await worker.robots("odd.test", { userAgent: gptbot })).status, 503);
  });

  for (const [name, failure] of Object.entries(failures)) {
    test(`a failure (${name}) gives 503, or else the last good merge`, async () => {
      const host = `${name}.test`;
      hosts.set(host, failure);
      const { status, headers } = await worker.robots(host);
      assert.deepEqual([status, headers["cache-control"], headers["retry-after"]], [503, "no-store", "60"]);
      assert.equal((await worker.send(`${host}/checkout`, { userAgent: googlebot })).status, 200);
      assert.equal((await worker.send(`${host}/`, { userAgent: gptbot })).status, 403);
      hosts.delete(host);
      await worker.skip(11);
      assert.ok(isMerged(await worker.robots(host)));
      hosts.set(host, failure);
      const before = askedOf(host).length;
      await worker.skip(4000);
      assert.ok(isMerged(await worker.robots(host)));
      assert.ok(askedOf(host).length > before);
    });
  }

  test("an origin that never answers gives 503, also to those who wait on a cancelled request", async () => {
    const reached = new Promise((resolve) => hosts.set("silent.test", resolve));
    const first = open(worker.port, "silent.test/robots.txt").end();
    await reached;
    const second = worker.robots("silent.test");
    await Promise.all([once(first, "error"), first.destroy()]);
    assert.equal((await second).status, 503);
  });

  test("a new isolate finds the last good file in the cache", async () => {
    const cachePersist = mkdtempSync(join(project, "cache-"));
    const [first, second] = [await start("", { cachePersist }), () => start("", { cachePersist })];
    await first.robots("stored.test");
    await first.stop();
    hosts.set("stored.test", failures["5xx"]);
    const restarted = await second();
    assert.ok(isMerged(await restarted.robots("stored.test")));
    assert.match(await restarted.stop(), /stored\.test is not merged: the origin answers 503\. The last good file/);
  });

  test("staging is closed, and its origin is not asked", async () => {
    for (const headers of [{}, { "x-crawlrules-hop": "http://a.staging.test/robots.txt" }]) {
      assert.match((await worker.robots("a.staging.test", { headers })).text, /Staging: closed/);
    }
    assert.deepEqual(askedOf("a.staging.test"), []);
  });

  test("enforce follows the merged file, but refuses a service only by its name", async () => {
    const status = async (path, userAgent) => (await worker.send(`enforced.test${path}`, { userAgent })).status;
    assert.equal(await status("/checkout"), 200);
    assert.deepEqual(askedOf("enforced.test"), [], "a browser never waits for the origin's file");
    assert.equal(await status("/checkout", googlebot), 403);
    assert.equal(await status("/blog/", googlebot), 200);
    assert.equal(await status("/blog/", gptbot), 403);
    assert.equal(await status("/checkout", "Twitterbot/1.0"), 200);
    assert.equal(await status("/own", "Slackbot 1.0 (+https://api.slack.com/robots)"), 403);
  });

  test("the hosts that it remembers are bounded", async () => {
    for (let i = 0; i < 12; i++) {
      hosts.set(`large${i}.test`, file(base + "Disallow: /a-long-path-of-some-kind\n".repeat(13_000)));
      assert.ok(isMerged(await worker.robots(`large${i}.test`)));
    }
    assert.equal((await worker.send("large0.test/checkout", { userAgent: googlebot })).status, 403);
    assert.equal(askedOf("large0.test").length, 2);
  });

  test("a handler or the assets can be the origin", async () => {
    const app = await start(`handler: ({ url }) => url.endsWith("/moved")
      ? new Response(${JSON.stringify(base)}) : Response.redirect(new URL("/moved", url))`);
    assert.ok(isMerged(await app.robots("handler.test")));
    const directory = join(project, "public");
    mkdirSync(directory);
    writeFileSync(join(directory, "robots.txt"), base);
    const routerConfig = { has_user_worker: true, invoke_user_worker_ahead_of_assets: true };
    const assets = await start('handler: "ASSETS"', { assets: { directory, binding: "ASSETS", routerConfig } });
    assert.ok(isMerged(await assets.robots("assets.test")));
    assert.deepEqual([...askedOf("handler.test"), ...askedOf("assets.test")], []);
  });

  test("a request that comes back to the Worker means that there is no origin", async () => {
    const looped = await start("", { name: "self", outboundService: "self" });
    assert.match((await looped.robots("alone.test")).text, /^# Generated by crawlrules/);
  });
});
