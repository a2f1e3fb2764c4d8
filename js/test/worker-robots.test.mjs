import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { built, cases, installed } from "./support/installed.mjs";
import { bundle, gptbot, startWorkerd } from "./support/worker.mjs";

const project = installed();
const policy = {
  site: "https://example.com",
  disallow: ["/admin/", "/entwürfe/"],
  block: "ai-training",
  sitemaps: "/sitemap.xml",
  groups: [{ agents: "Googlebot", comment: "Für Google", disallow: "/test/" }],
  enforce: true,
  staging: { hosts: ["*.example.com", "*.workers.dev"] },
};

/** What the native CLI writes for a policy. */
function generate(source, ...flags) {
  const file = join(project, "policy.json");
  writeFileSync(file, JSON.stringify(source));
  return execFileSync(built("crawlrules"), ["generate", file, ...flags], { encoding: "utf8", stdio: "pipe" });
}
const production = generate(policy);
const staging = generate(policy, "--env", "staging");

const bundled = await bundle(
  `import { robotsWorker } from "crawlrules/worker";
    export default robotsWorker(${JSON.stringify(policy)});`,
  project,
);
const worker = await startWorkerd(bundled);
after(worker.stop);

test("GET and HEAD give the file's headers, whatever the query, range or crawler", async () => {
  for (const method of ["GET", "HEAD"]) {
    for (const headers of [{}, { range: "bytes=0-9" }, { "if-none-match": '"old"' }]) {
      const response = await worker.send("example.com/robots.txt?x=1", { method, headers, userAgent: gptbot });
      assert.equal(response.status, 200);
      assert.equal(response.text, method === "GET" ? production : "");
      assert.equal(response.headers["content-length"], String(Buffer.byteLength(production)));
      assert.equal(response.headers["content-type"], "text/plain; charset=utf-8");
      assert.equal(response.headers["cache-control"], "public, max-age=3600");
      assert.equal(response.headers["x-content-type-options"], "nosniff");
      assert.match(response.headers.etag, /^"\w+"$/);
    }
  }
});

test("If-None-Match takes a tag, a weak tag, a list and *", async () => {
  const { etag } = (await worker.send("example.com/robots.txt")).headers;
  for (const method of ["GET", "HEAD"]) {
    for (const tags of [etag, `W/${etag}`, `"a", W/${etag},"b"`, "*"]) {
      const response = await worker.send("example.com/robots.txt", { method, headers: { "if-none-match": tags } });
      assert.deepEqual([response.status, response.headers.etag], [304, etag], tags);
    }
  }
  for (const tags of ['"*"', '"a,*,b"', `x${etag}`]) {
    assert.equal((await worker.send("example.com/robots.txt", { headers: { "if-none-match": tags } })).status, 200);
  }
  const other = await worker.send("pr.example.com/robots.txt", { headers: { "if-none-match": etag } });
  assert.deepEqual([other.status, other.text], [200, staging]);
});

test("other methods get 405", async () => {
  for (const method of ["POST", "PUT", "DELETE", "OPTIONS", "TRACE", "PROPFIND"]) {
    const response = await worker.send("example.com/robots.txt", { method, body: method === "POST" ? "x" : undefined });
    assert.deepEqual([response.status, response.headers.allow], [405, "GET, HEAD"], method);
  }
});

test("the host picks the file, and never reaches it", async (t) => {
  const worker = await startWorkerd(bundled);
  t.after(worker.stop);
  const files = {
    "example.com": production,
    "WWW.Example.com.:8443": production,
    "under_score.example.net": production,
    "[::1]:8787": production,
    "pr.example.com": staging,
    "PR.example.com:8443": staging,
    "app.team.workers.dev": staging,
    [`${"a".repeat(2000)}.example.com`]: staging,
  };
  for (const headers of [{}, {}, { "if-none-match": '"old"' }, { "x-forwarded-host": "pr.example.com" }]) {
    for (const [host, file] of Object.entries(files)) {
      assert.equal((await worker.send(`${host}/robots.txt`, { headers })).text, file, host);
    }
  }
  assert.deepEqual((await worker.stop()).match(/crawlrules: .*/g), [
    'crawlrules: the host "pr.example.com" is staging: this file closes the whole site to every crawler',
  ]);
});

// It makes a Worker for each case, all in one isolate, and runs in workerd and in Node.
const sharedCases = `
  import { PolicyError, robotsWorker } from "crawlrules/worker";
  const outcomes = ${JSON.stringify(cases("policies"))}.map(({ policy, environment }) => {
    try {
      return robotsWorker(policy, { environment });
    } catch (error) {
      if (!(error instanceof PolicyError)) throw error;
      return { fetch: () => Response.json(error.problems.map((problem) => problem.key)) };
    }
  });
  export default { fetch: (request) => outcomes[new URL(request.url).search.slice(1)].fetch(request) };`;

async function checkSharedCases(fetchText) {
  for (const [i, c] of cases("policies").entries()) {
    const host = c.host?.replace(/^\w+:\/\/|\/.*/g, "") ?? "127.0.0.1";
    const text = await fetchText(`${host}/robots.txt?${i}`);
    if (c.errors) assert.deepEqual(JSON.parse(text).sort(), c.errors.toSorted(), c.name);
    else assert.equal(text, generate(c.policy, `--host=${c.host ?? ""}`, `--env=${c.environment ?? ""}`), c.name);
  }
}

test("every shared policy gives in workerd what it gives natively", async (t) => {
  const all = await startWorkerd(await bundle(sharedCases, project));
  t.after(all.stop);
  await checkSharedCases(async (url) => (await all.send(url)).text);
});

test("and in Node, where it sets no global", async (t) => {
  t.mock.method(console, "warn", () => {});
  const globals = Reflect.ownKeys(globalThis).filter((key) => typeof key === "string");
  writeFileSync(join(project, "cases.js"), sharedCases);
  const all = (await import(pathToFileURL(join(project, "cases.js")))).default;
  await checkSharedCases(async (url) => (await all.fetch(new Request(`https://${url}`))).text());
  assert.deepEqual(Object.getOwnPropertyNames(globalThis), globals);
});
