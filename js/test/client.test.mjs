import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { listen, run } from "./support/cli.mjs";
import { installed } from "./support/installed.mjs";
import { blocks } from "./support/manual.mjs";

const cwd = installed();
writeFileSync(join(cwd, "main.js"), `export * from "crawlrules/client"; export * from "crawlrules";`);
const { robotsClient, load, CrawlrulesError } = await import(pathToFileURL(join(cwd, "main.js")));
const core = await load();
const robots = "User-agent: *\nDisallow: /admin/\nCrawl-delay: 10\n";

async function node(code, ...flags) {
  writeFileSync(join(cwd, "script.js"), code);
  const { status, stdout, stderr } = await run({ command: [process.execPath] }, [...flags, "script.js"], { cwd });
  assert.equal(status, 0, stderr);
  return stdout;
}

test("core.fromResponse reads a status", () => {
  const verdicts = (status) => core.fromResponse(status, robots, "AnyBot").allowedMany(["/", "/admin/"]).join();
  assert.deepEqual([200, 404, 503, 0].map(verdicts), ["true,false", "true,true", "false,false", "false,false"]);
  assert.throws(() => core.fromResponse(undefined, robots, "AnyBot"), CrawlrulesError);
});

test("1,000 concurrent callers cause one request", async () => {
  const agents = [];
  const site = await listen(({ headers }, response) => response.end(robots, () => agents.push(headers["user-agent"])));
  const client = robotsClient("ExampleBot", { userAgent: "ExampleBot/1.0" });
  const verdicts = await Promise.all(Array.from({ length: 1000 }, (_, i) => client.allowed(`${site}/${i}`)));
  assert.deepEqual([agents, new Set(verdicts)], [["ExampleBot/1.0"], new Set([true])]);
});

test("of many chunked files on connections marked close, just those that are cut short fail", async () => {
  const verdicts = Array.from({ length: 60 }, async (_, i) => {
    const site = await listen((_, response) => {
      response.writeHead(200, { connection: "close" });
      response.write(robots + "#".repeat(i * 8000), () => (i % 2 ? response.socket.end() : response.end()));
    });
    return robotsClient("ExampleBot").allowed(site);
  });
  const whole = verdicts.map((_, i) => i % 2 === 0);
  assert.deepEqual(await Promise.all(verdicts), whole);
});

test("a caller who gives up fails no other, and the last to do so ends the fetch", async () => {
  const requests = [];
  const fetch = (_, { signal }) =>
    new Promise((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      requests.push({ signal, resolve });
    });
  const client = robotsClient("ExampleBot", { fetch });
  async function givesUp(meanwhile) {
    const controller = new AbortController();
    const verdict = client.allowed("https://example.com/", controller);
    const other = meanwhile?.();
    await nextTurn();
    controller.abort();
    await assert.rejects(verdict, { name: "AbortError" });
    return { other };
  }
  await givesUp();
  const { other } = await givesUp(() => client.allowed("https://example.com/"));
  requests[1].resolve(new Response(robots));
  assert.deepEqual([await other, requests.map(({ signal }) => signal.aborted)], [true, [true, false]]);
});

test("concurrent waits are spaced, and one that is given up takes no turn", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const client = robotsClient("ExampleBot", { fetch: async () => new Response(robots) });
  const controller = new AbortController();
  const passed = [];
  const visit = (host, options) => client.wait(`https://${host}/`, options).then(() => passed.push(Date.now() / 1000));
  const visits = Promise.allSettled([visit("a"), visit("a", controller), visit("a"), visit("a"), visit("b")]);
  for (let second = 0; second < 40; second++) {
    await nextTurn();
    if (second === 5) controller.abort();
    t.mock.timers.tick(1000);
  }
  assert.deepEqual([(await visits)[1].status, passed], ["rejected", [0, 0, 10, 20]]);
});

test("it refuses what is no whole URL, and a misspelt option", async () => {
  const client = robotsClient("ExampleBot", { fetch: assert.fail });
  for (const url of ["", "/a", "example.com/a", "ftp://example.com/", undefined]) {
    await assert.rejects(client.allowed(url), /is not a whole http or https URL/);
  }
  assert.throws(() => robotsClient("ExampleBot", { maxOrigin: 1 }), /"maxOrigin" is unknown/);
  assert.throws(() => robotsClient(), /needs the crawler's name/);
});

test("memory is flat over a million origins", async () => {
  // A real Response takes most of the time, so only each twentieth site has a file.
  const [early, late] = JSON.parse(
    await node(
      `import { robotsClient } from "crawlrules/client"; import { load } from "crawlrules";
      let count = 0;
      const fetch = async () => (count % 20 ? { status: 404 } : new Response(${JSON.stringify(robots)}));
      const client = robotsClient("ExampleBot", { fetch });
      async function memoryAt(end) {
        while (count < end) await client.wait("https://site" + count++ + ".example/");
        await new Promise(setImmediate);
        gc();
        const { heapUsed, arrayBuffers } = process.memoryUsage();
        return heapUsed + arrayBuffers + (await load()).memorySize;
      }
      console.log(JSON.stringify([await memoryAt(100_000), await memoryAt(1_000_000)]));`,
      "--expose-gc",
    ),
  );
  assert.ok(late < early + (8 << 20), `${early} bytes, then ${late}`);
});

test("the manual's crawler keeps to the rules", async () => {
  const asked = [];
  const site = await listen(({ url }, response) => {
    asked.push(url);
    if (url === "/robots.txt") response.end("User-agent: *\nDisallow: /admin/\nCrawl-delay: 0.01\n");
    else response.end('<a href="/">Home</a> <a href="/about">About</a> <a href="/admin/">Log in</a>');
  });
  const printed = await node(blocks("client", "js", 1)[0].replaceAll("https://example.com", site));
  assert.deepEqual(asked, ["/robots.txt", "/", "/about"]);
  assert.match(printed, /^200 \/\n200 \/about\n\/admin\/ Blocked by line 2/);
});
