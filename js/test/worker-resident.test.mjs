import assert from "node:assert/strict";
import { test } from "node:test";
import { installed } from "./support/installed.mjs";
import { bundle, googlebot, gptbot, startWorkerd } from "./support/worker.mjs";

const project = installed();
const policy = {
  site: "https://example.com",
  block: "GPTBot",
  disallow: "/admin/",
  enforce: true,
  staging: { hosts: "*.test" },
};

const conditional = { headers: { "if-none-match": '"old"' } };

/** Starts a Worker whose WebAssembly instance is watched, and can be made to fail, through the host "control". */
async function watched(t, source, environment = "", origin = "replace") {
  const script = `
    import { robotsWorker } from "crawlrules/worker";
    const go = { calls: 0 };
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(module, imports) {
        if (go.unstartable) throw new RangeError("out of memory");
        super(module, imports);
        go.fault = undefined;
        const { exports } = this;
        const resume = () => (go.calls++, go.fault ? go.fault() : exports.resume());
        Object.defineProperty(this, "exports", { value: { ...exports, resume } });
        Object.assign(go, { memory: exports.mem, imports });
      }
    };
    const worker = robotsWorker(${JSON.stringify(source)}, {
      origin: "${origin}",
      handler: ({ url }) => new Response(url.endsWith("/robots.txt") ? "User-agent: *\\nDisallow: /base" : "page"),
      environment: () => "${environment}",
    });
    const controls = {
      calls: () => go.calls,
      trap: () => void new Uint8Array(go.memory.buffer).fill(255),
      exit: () => void (go.fault = () => go.imports.gojs["runtime.wasmExit"](0)),
      unstartable: () => void (go.unstartable = !go.unstartable),
      async churn() {
        for (const end = (go.n ??= 0) + 10_000; go.n < end; go.n++) {
          const headers = { "User-Agent": "GPTBot/" + go.n, "If-None-Match": go.n % 8 ? "" : '"' + go.n + '"' };
          const robots = await worker.fetch(new Request("https://" + go.n + ".test/robots.txt", { headers }));
          const page = await worker.fetch(new Request("https://" + go.n + ".example/" + go.n, { headers }));
          if (robots.status !== 200 || page.status !== 403) throw new Error("wrong answer to request " + go.n);
        }
        return go.memory.buffer.byteLength;
      },
    };
    export default {
      async fetch(request) {
        const { host, pathname } = new URL(request.url);
        return host === "control" ? Response.json((await controls[pathname.slice(1)]()) ?? null) : worker.fetch(request);
      },
    };`;
  const worker = await startWorkerd(await bundle(script, project));
  t.after(worker.stop);
  return { ...worker, control: async (name) => JSON.parse((await worker.send(`control/${name}`)).text) };
}

async function callsFor(worker, ...urls) {
  const before = await worker.control("calls");
  for (const url of urls) await worker.send(url, { userAgent: gptbot });
  return (await worker.control("calls")) - before;
}

test("requests that need no decision do not enter Go", async (t) => {
  const plain = await watched(t, { block: "GPTBot" });
  const atStart = await plain.control("calls");
  assert.equal(await callsFor(plain, "a.example/robots.txt", "b.example/robots.txt", "a.example/news/"), 0);
  await plain.send("a.example/robots.txt", conditional);
  assert.equal(await plain.control("calls"), atStart);
  const staged = await watched(t, { ...policy, enforce: false });
  assert.equal(await callsFor(staged, "a.test/robots.txt", "a.test/robots.txt", "a.test/news/"), 1);
});

test("the cache of hosts is bounded, and memory stays flat", async (t) => {
  const worker = await watched(t, policy);
  assert.equal(await callsFor(worker, "first.test/robots.txt", "first.test/robots.txt"), 1);
  const sizes = [];
  for (let lap = 0; lap < 5; lap++) sizes.push(await worker.control("churn"));
  assert.ok(sizes[4] - sizes[1] <= 2 ** 20 && sizes[4] < 32 * 2 ** 20, `memory went ${sizes}`);
  assert.equal(await callsFor(worker, "first.test/robots.txt"), 1);
});

const closed = /^Disallow: \/\*$/m;

for (const [fault, url, options, status] of [
  ["trap", "example.com/admin/", { userAgent: googlebot }, 403],
  ["trap", "new.example/robots.txt", {}, 200],
  ["exit", "example.com/admin/", { userAgent: googlebot }, 403],
  ["trap", "example.com/robots.txt", { method: "DELETE" }, 405],
  ["exit", "example.com/robots.txt", { method: "DELETE" }, 405],
]) {
  test(`after a Go ${fault}, a new instance answers ${options.method ?? "GET"} ${url}`, async (t) => {
    const worker = await watched(t, policy);
    const production = (await worker.send("example.com/robots.txt")).text;
    await worker.control(fault);
    assert.equal((await worker.send(url, options)).status, status);

    await worker.control(fault);
    assert.match((await worker.send("unseen.test/robots.txt")).text, closed);
    await worker.control(fault);
    assert.equal((await worker.send("another.test/")).headers["x-robots-tag"], "noindex");
    await worker.control(fault);
    assert.equal((await worker.send("www.example.com/robots.txt")).text, production);
    assert.equal((await worker.stop()).match(/worker\.wasm failed/g).length, 4);
  });
}

test("a new instance is in the environment of the old one", async (t) => {
  const worker = await watched(t, policy, "preview");
  await worker.control("trap");
  assert.match((await worker.send("example.com/robots.txt")).text, closed);
  await worker.control("trap");
  assert.equal((await worker.send("example.com/", { userAgent: googlebot })).status, 403);
});

test("while no instance can start, files are served and nobody is refused", async (t) => {
  const worker = await watched(t, policy);
  const production = (await worker.send("example.com/robots.txt")).text;
  await worker.send("pr.test/robots.txt");
  await worker.control("trap");
  await worker.control("unstartable");
  for (const options of [{}, conditional, { method: "DELETE" }]) {
    assert.equal((await worker.send("example.com/robots.txt", options)).text, production);
    assert.match((await worker.send("pr.test/robots.txt", options)).text, closed);
    const guess = await worker.send("www.example.com/robots.txt", options);
    assert.deepEqual([guess.status, guess.text, guess.headers["cache-control"]], [200, production, "no-store"]);
  }
  for (const [host, tag] of [["example.com"], ["www.example.com"], ["pr.test", "noindex"]]) {
    const page = await worker.send(`${host}/`, { userAgent: gptbot });
    assert.deepEqual([page.text, page.headers["x-robots-tag"]], ["page", tag]);
  }
  await worker.control("unstartable");
  assert.match((await worker.send("unseen.test/robots.txt")).text, closed);
});

test("a staging environment is closed even if Go fails before the first request", async (t) => {
  const worker = await watched(t, policy, "Preview");
  await worker.control("trap");
  await worker.control("unstartable");
  assert.match((await worker.send("example.com/robots.txt")).text, closed);
  assert.equal((await worker.send("example.com/")).headers["x-robots-tag"], "noindex");
  await worker.control("unstartable");
  assert.equal((await worker.send("example.com/", { userAgent: googlebot })).status, 403);
});

test("long and odd requests are answered, and none of their text gets into a response", async (t) => {
  const worker = await watched(t, { ...policy, noindex: "/*.pdf$" });
  const long = "a".repeat(100_000);
  const injection = "%0D%0ASet-Cookie:%20injected<injected>";
  for (const [url, options, status] of [
    [`example.com/admin/${long}`, { userAgent: googlebot }, 403],
    [`example.com/admin/${injection}`, { userAgent: `${googlebot} ${injection}` }, 403],
    [`injected.test/robots.txt?${injection}`, { headers: { "if-none-match": `"${injection}", "${long}"` } }, 200],
    [`example.com/${injection}.pdf`, {}, 200],
    ["example.com/", { userAgent: `${"like a ".repeat(15_000)}${gptbot}` }, 403],
    [`${long}.test/`, { userAgent: googlebot }, 403],
  ]) {
    const response = await worker.send(url, options);
    assert.equal(response.status, status);
    assert.doesNotMatch(JSON.stringify([response.headers, response.text]), /injected|aaa/);
  }
  assert.doesNotMatch(await worker.stop(), /failed/);
});

test("a policy near the size limit starts in global scope, and is enforced", async (t) => {
  const disallow = Array.from({ length: 15_000 }, (_, i) => `/catalogue/${i}/*.pdf`);
  const worker = await watched(t, { ...policy, disallow });
  assert.equal((await worker.send("example.com/catalogue/14999/a.pdf", { userAgent: googlebot })).status, 403);
  assert.ok((await worker.send("example.com/robots.txt")).body.length > 450_000);
});

test("a merged file outlives the instance that made it, and is still enforced", async (t) => {
  const worker = await watched(t, policy, "", "merge");
  const { text } = await worker.send("example.com/robots.txt");
  await worker.control("trap");
  assert.equal((await worker.send("example.com/base", { userAgent: googlebot })).status, 403);
  await worker.control("trap");
  await worker.control("unstartable");
  assert.equal((await worker.send("example.com/robots.txt")).text, text);
  assert.equal((await worker.send("new.example/robots.txt")).status, 503);
});
