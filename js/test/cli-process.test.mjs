// What the package's command line takes from Node: signals, pipes, the terminal, TLS and sockets.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { finish, listen, packaged, run, start } from "./support/cli.mjs";
import { installed } from "./support/installed.mjs";

const cwd = installed();
const cli = packaged(cwd);
const inPackage = (name) => join(cwd, "node_modules/crawlrules", name);
const write = (name, text) => writeFileSync(join(cwd, name), text);
const robots = "User-agent: *\nDisallow: /admin/\n";
write("robots.txt", robots);
write("crawlrules.yaml", "disallow: [/private/]\n");

/** Options under which Node first runs some code. */
function preloading(code) {
  write("preload.cjs", code);
  return { cwd, env: { NODE_OPTIONS: "--require ./preload.cjs" } };
}

test("npx finds it, and installing runs no script", () => {
  const { version, scripts } = JSON.parse(readFileSync(inPackage("package.json"), "utf8"));
  assert.equal(
    execFileSync("npx", ["--offline", "crawlrules", "--version"], { cwd, encoding: "utf8" }),
    `crawlrules ${version}\n`,
  );
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /install|prepare/.test(name)),
    [],
  );
});

test("it comes with the licences of what it links", () => {
  const notices = readFileSync(inPackage("dist/wasm.licenses.txt"), "utf8");
  for (const name of [/Go's runtime/, /spf13\/cobra@.*Apache License/s, /yaml\/v3@\S+ NOTICE/, /syumai\/workers@/]) {
    assert.match(notices, name);
  }
  assert.doesNotMatch(notices, /wazero/, "which only tests link");
});

test("its memory follows what it keeps, and not the garbage of a long calculation", async () => {
  const indexing = Array.from({ length: 1000 }, (_, entry) => ({
    directives: `max-snippet:${entry}`,
    paths: Array.from({ length: 100 }, (_, page) => `/section${entry}/*/page-${page}*.pdf$`),
  }));
  write("large.json", JSON.stringify({ indexing }));
  const options = preloading(`process.on("exit", () => console.error(process.resourceUsage().maxRSS))`);
  const { stdout, stderr } = await run(cli, ["generate", "large.json", "--format", "nginx"], options);
  assert.match(stdout, /max-snippet:999/);
  const kilobytes = Number(stderr.trim().split("\n").at(-1));
  assert.ok(kilobytes < 400_000, `${kilobytes} KB`);
});

test("it answers while its input is still open, and Ctrl-C ends it", async () => {
  const child = start(cli, ["check", "robots.txt", "--urls", "-", "--format", "csv"], { cwd });
  child.stdin.write("/admin/\n".repeat(5000));
  await once(child.stdout, "readable");
  child.kill("SIGINT");
  assert.equal((await finish(child)).status, "SIGINT");
});

test("it ends at a fault in input that is still open", async () => {
  const child = start(cli, ["check", "robots.txt", "--urls", "-"], { cwd });
  child.stdin.on("error", () => {}).write(`${"/a\n".repeat(5000)}//oops\n`);
  assert.equal((await finish(child)).status, 2);
});

test("Ctrl-C while a file is written leaves it whole, and no other", async () => {
  const options = preloading(`const fs = require("node:fs"), { fsync } = fs;
    fs.fsync = (...args) => { process.kill(process.pid, "SIGINT"); fsync(...args); };`);
  const before = readdirSync(cwd);
  assert.equal((await run(cli, ["generate", "-o", "new.txt"], options)).status, "SIGINT");
  assert.deepEqual(readdirSync(cwd).sort(), [...before, "new.txt"].sort());
  assert.match(readFileSync(join(cwd, "new.txt"), "utf8"), /Disallow: \/private\/\n$/);
});

test("it ends in silence when its reader has gone", async () => {
  const child = start(cli, ["check", "robots.txt", "--urls", "-", "--format", "csv"], { cwd });
  child.stdout.destroy();
  child.stdin.on("error", () => {}).end("/admin/\n".repeat(5000));
  child.stderr.on("data", (text) => assert.fail(String(text)));
  assert.deepEqual(await once(child, "close"), [141, null]);
});

test("it loses nothing to a full pipe that does not block", async () => {
  const args = ["check", "robots.txt", "--urls", "-", "--format", "csv"];
  const input = "/admin/\n".repeat(50_000);
  const got = await run(cli, args, { ...preloading("process.stdout"), input });
  assert.deepEqual(got, await run(cli, args, { cwd, input }));
});

test("it colours for a terminal, unless NO_COLOR is set", () => {
  const line = [cli.command[0], "check", "robots.txt", "/"];
  const args = process.platform === "linux" ? ["-qec", line.join(" "), "/dev/null"] : ["-q", "/dev/null", ...line];
  const shown = (NO_COLOR) =>
    execFileSync("script", args, {
      cwd,
      env: { ...process.env, TERM: "xterm", NO_COLOR },
      stdio: ["ignore", "pipe", "pipe"],
    });
  assert.ok(shown("").includes("\x1b[32m"));
  assert.ok(!shown("1").includes("\x1b["));
});

test("HTTPS needs a certificate that Node trusts for the host", async () => {
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost";
  execFileSync("openssl", request.split(" "), { cwd, stdio: "pipe" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(cwd, name)));
  const { port } = new URL(
    await listen(
      (_, response) => response.end(robots),
      (handler) => createServer({ key, cert }, handler),
    ),
  );
  const imported = (host, env) => run(cli, ["import", `https://${host}:${port}`], { cwd, env });
  const trusting = { NODE_EXTRA_CA_CERTS: "cert.pem" };
  assert.match((await imported("localhost", trusting)).stdout, /\/admin\//);
  assert.match((await imported("localhost")).stderr, /self.signed certificate/);
  assert.match((await imported("127.0.0.1", trusting)).stderr, /does not match certificate/);
});

test("a public site cannot send it to a private address", async () => {
  let reached = 0;
  const inner = await listen((_, response) => response.end(robots, () => reached++));
  const outer = await listen((_, response) => response.writeHead(302, { location: `${inner}/robots.txt` }).end());
  // Both are on loopback, but Node reports a public address for the peer.
  const seemingPublic = preloading(`require("node:diagnostics_channel").subscribe("net.client.socket", ({ socket }) =>
    Object.defineProperty(socket, "remoteAddress", { value: "203.0.113.1" }));`);
  assert.match((await run(cli, ["import", outer], seemingPublic)).stderr, /refused: a private address/);
  assert.equal(reached, 0);
  assert.equal((await run(cli, ["import", outer], { cwd })).status, 0);
});

test("logs --verify tells a crawler's name from none, and from a DNS that fails", async (t) => {
  const labels = (name) =>
    Buffer.from(
      `${name}.`
        .split(".")
        .map((label) => String.fromCharCode(label.length) + label)
        .join(""),
    );
  const [found, serverFailure, noSuchName] = [0, 2, 3];
  const codes = {
    "1.2.0.192.in-addr": found,
    [`1.${"0.".repeat(23)}8.b.d.0.1.0.0.2.ip6`]: found,
    "2.2.0.192.in-addr": serverFailure,
  };
  const dns = createSocket("udp4", (query, { port, address }) => {
    const code = Object.entries(codes).find(([name]) => query.includes(labels(`${name}.arpa`)))?.[1] ?? noSuchName;
    const name = labels("spider.yandex.com");
    const answer = code === found ? [0xc0, 12, 0, 12, 0, 1, 0, 0, 0, 0, 0, name.length, ...name] : [];
    const header = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, answer.length && 1, 0, 0, 0, 0];
    dns.send(Buffer.from([...header, ...query.subarray(12, query.indexOf(0, 12) + 5), ...answer]), port, address);
  }).bind(0, "127.0.0.1");
  t.after(() => dns.close());
  await once(dns, "listening");
  // No other host has an address, so no list is fetched.
  const options = preloading(`const dns = require("node:dns/promises");
    dns.setServers(["127.0.0.1:${dns.address().port}"]);
    dns.lookup = async (host) => {
      if (host === "spider.yandex.com.") return [{ address: "192.0.2.1" }, { address: "2001:db8::1" }];
      throw Object.assign(new Error("no such host"), { code: "ENOTFOUND" });
    };`);
  const input = ["192.0.2.1", "2001:db8::1", "192.0.2.2", "192.0.2.3"]
    .map((ip) => `${ip} - - [01/Dec/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 1 "-" "YandexBot/3.0"\n`)
    .join("");
  const { stdout, stderr } = await run(cli, ["logs", "--verify", "--format", "json"], { ...options, input });
  const { verified, unchecked, unlisted } = JSON.parse(stdout);
  assert.deepEqual({ verified, unchecked, unlisted }, { verified: 2, unchecked: 1, unlisted: 1 }, stderr);
});

for (const platform of ["browser", "node"]) {
  test(`a bundle of the library for the ${platform} has none of it`, async () => {
    const stdin = { contents: `export * from "crawlrules";`, resolveDir: cwd };
    const { metafile, outputFiles } = await build({
      stdin,
      platform,
      bundle: true,
      format: "esm",
      metafile: true,
      write: false,
    });
    assert.deepEqual(
      Object.keys(metafile.inputs).filter((name) => name.includes("dist/cli/")),
      [],
    );
    assert.deepEqual([...new Set(outputFiles[0].text.match(/\w+\.wasm/g))], ["crawlrules.wasm"]);
  });
}
