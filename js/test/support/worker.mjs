import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import workerd from "workerd";

export const browser =
  "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36";
export const googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
export const gptbot =
  "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)";

/** Miniflare's options for a bundle. No compatibility flag is set, as users need none. */
export const bundled = (scriptPath) => ({
  scriptPath,
  modules: true,
  modulesRoot: dirname(scriptPath),
  modulesRules: [{ type: "CompiledWasm", include: ["**/*.wasm"] }],
  compatibilityDate: "2026-04-01",
});

/** Bundles a Worker's source inside a project, which must be a temporary folder. */
export async function bundle(source, project) {
  const outfile = join(mkdtempSync(join(project, "bundle-")), "index.js");
  await build({
    stdin: { contents: source, resolveDir: project },
    outfile,
    bundle: true,
    format: "esm",
    conditions: ["workerd"],
    external: ["cloudflare:*"],
    loader: { ".wasm": "copy" },
  });
  return bundled(outfile);
}

/** Starts workerd with a socket straight to the Worker, so that miniflare changes and slows nothing. */
export async function startWorkerd(worker) {
  let log = "";
  const miniflare = new Miniflare({
    outboundService: () => new Response("no origin was set up", { status: 502 }),
    ...worker,
    cf: false,
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
    handleRuntimeStdio(...streams) {
      for (const stream of streams) stream.on("data", (text) => (log += text));
    },
  });
  let stopped;
  /** Gives all that workerd logged. Miniflare kills it first, so the rest of the clean-up is not worth a hang. */
  const stop = () => {
    stopped ??= Promise.race([
      miniflare.dispose().catch(() => {}), // which repeats a failure to start
      sleep(10_000, undefined, { ref: false }),
    ]);
    return stopped.then(() => log);
  };
  try {
    const port = Number((await miniflare.unsafeGetDirectURL()).port);
    return { port, stop, send: (url, options) => send(port, url, options) };
  } catch (cause) {
    throw new Error(`workerd did not start:\n${await stop()}`, { cause });
  }
}

/** Starts an origin on loopback. Its `outboundService` leads there, whatever host a Worker asks for. */
export async function startOrigin(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    server,
    outboundService: { external: { address: `127.0.0.1:${server.address().port}`, http: {} } },
    stop: () => server.close().closeAllConnections(),
  };
}

/** Starts a request to loopback for "host/path". Unlike fetch, it sets any Host and decodes nothing. */
export function open(port, url, { method = "GET", userAgent = browser, headers } = {}) {
  const [, host, path] = /^([^/]*)(.*)$/.exec(url);
  return request({
    host: "127.0.0.1",
    port,
    method,
    path,
    agent: false,
    headers: { host, "user-agent": userAgent, ...headers },
  });
}

export async function send(port, url, options) {
  const [response] = await once(open(port, url, options).end(options?.body), "response");
  const body = await buffer(response);
  return {
    status: response.statusCode,
    headers: response.headers,
    lines: response.headersDistinct,
    body,
    text: String(body),
  };
}

/** Starts workerd on a bundle without Miniflare, whose own Workers would run in the same process. */
export async function startBareWorkerd({ scriptPath, compatibilityDate }) {
  const folder = dirname(scriptPath);
  const binaries = readdirSync(folder).filter((name) => name.endsWith(".wasm"));
  const modules = binaries.map((name) => `(name = "${name}", wasm = embed "${name}")`);
  writeFileSync(
    join(folder, "config.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
      services = [(name = "main", worker = (compatibilityDate = "${compatibilityDate}",
        modules = [(name = "index.js", esModule = embed "index.js"), ${modules}]))]);`,
  );
  const stdio = ["ignore", "ignore", "inherit", "pipe"];
  const child = spawn(workerd.default, ["serve", "config.capnp", "--control-fd=3"], { cwd: folder, stdio });
  const { port } = JSON.parse((await once(child.stdio[3], "data"))[0]);
  return {
    port,
    send: (url, options) => send(port, url, options),
    /** The milliseconds that its main thread has spent on a CPU. Linux only. */
    cpu: () => Number(readFileSync(`/proc/${child.pid}/schedstat`, "utf8").split(" ")[0]) / 1e6,
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}
