// The Worker's start, first request and rates, for policies of three sizes. Needs `make js`.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { WorkerOptions } from "miniflare";
import { bundle, startWorkerd } from "../test/support/worker.mjs";
import { pathsOf, SIZES, type Size } from "./sites.js";
import { median, report } from "./table.js";
import { agents, go, load, megabytesOf, type Sample, scratch, workerFor } from "./worker-rig.js";

const ROUNDS = 9;
const robots = { target: "/robots.txt" };

// No path or User-Agent repeats, so every decision is made afresh.
const decisions = pathsOf(50).flatMap((path) => [
  { target: `${path}{n}`, userAgent: agents.google },
  { target: `${path}{n}`, userAgent: agents.gpt },
  { target: `${path}{n}`, userAgent: agents.browser },
  { target: "/admin/{n}", userAgent: agents.google },
]);

/** syumai/workers behind its own entry, which boots Go for each request. */
function stockWorker(): Promise<WorkerOptions> {
  const library = go(["list", "-m", "-f", "{{.Dir}}", "github.com/syumai/workers"]);
  const assets = {
    "common/worker.mjs": "worker.mjs",
    "runtime/cloudflare.mjs": "runtime.mjs",
    "wasm_exec_go.js": "wasm_exec.js",
  };
  for (const [from, to] of Object.entries(assets)) {
    cpSync(join(library, "cmd/workers-assets-gen/assets", from), join(scratch, to));
  }
  go(["build", "-ldflags=-s -w", "-o", join(scratch, "app.wasm"), "./cmd/bench/load/stock"], {
    GOOS: "js",
    GOARCH: "wasm",
  });
  return bundle(`export { default } from "./worker.mjs";`, scratch);
}

/** Milliseconds for the slowest of the first requests to a new workerd. */
async function firstRequests(worker: WorkerOptions, requests: Sample[]): Promise<number> {
  const times: number[] = [];
  for (let i = 0; i < 5; i++) {
    const { port, stop } = await startWorkerd(worker);
    const each = requests.map((request) => load(port, { total: 1, connections: 1, requests: [request] }).seconds);
    times.push(1000 * Math.max(...each));
    await stop();
  }
  return median(times);
}

/** The rates of several servers. Short turns, each compared with its neighbour, cancel out other load on the machine. */
function takeTurns(turns: { port: number; total: number; requests: Sample[]; statuses: string[] }[]): number[][] {
  return Array.from({ length: ROUNDS }, (_, round) =>
    turns.map(({ port, total, requests, statuses }) => {
      const result = load(port, { total, requests, distinct: 1_000_000, first: round * total });
      assert.deepEqual(Object.keys(result.statuses), statuses);
      return total / result.seconds;
    }),
  );
}

const stock = await startWorkerd(await stockWorker());

async function measure({ policy }: Size) {
  const worker = await workerFor(policy);
  const ours = await startWorkerd(worker);
  const { text } = await ours.send("example.com/robots.txt");
  const constant = await startWorkerd(
    await bundle(`export default { fetch: () => new Response(${JSON.stringify(text)}) };`, scratch),
  );
  const files = Math.min(8000, Math.ceil(1e8 / text.length));
  const rounds = takeTurns([
    { port: constant.port, total: files, requests: [robots], statuses: ["200"] },
    { port: ours.port, total: files, requests: [robots], statuses: ["200"] },
    { port: stock.port, total: 48, requests: [robots], statuses: ["200"] },
    { port: ours.port, total: 6000, requests: decisions, statuses: ["200", "403"] },
    { port: bare.port, total: 6000, requests: decisions, statuses: ["200"] },
  ]);
  const ratio = (of: number, to: number) => median(rounds.map((rates) => Number(rates[of]) / Number(rates[to])));
  const megabytes = await megabytesOf(ours);
  await Promise.all([ours.stop(), constant.stop()]);

  // A Worker's clock stands still in global scope, so the start is timed inside a request.
  const late = `import { robotsWorker } from "crawlrules/worker";
    export default { fetch: (request) => robotsWorker(${JSON.stringify(policy)}).fetch(request) };`;
  return {
    kibibytes: text.length / 1024,
    megabytes,
    start: await firstRequests(await bundle(late, scratch), [robots]),
    firstFile: await firstRequests(worker, [robots]),
    firstStaging: await firstRequests(worker, [{ ...robots, host: "a.staging.example.com", ifNoneMatch: '"old"' }]),
    // A matcher builds its index after a few questions.
    firstDecisions: await firstRequests(worker, decisions.slice(0, 16)),
    longURL: await firstRequests(worker, [{ target: pathsOf(1000).join("").slice(0, 16_000) }]),
    rate: median(rounds.map(([, rate]) => Number(rate))),
    fileToConstant: ratio(1, 0),
    fileToStock: ratio(1, 2),
    decisionToBare: ratio(3, 4),
  };
}

const bare = await startWorkerd(await bundle(`export default { fetch: () => new Response("page") };`, scratch));
const results: Awaited<ReturnType<typeof measure>>[] = [];
for (const size of SIZES) results.push(await measure(size));
await Promise.all([stock.stop(), bare.stop()]);

function row(
  name: string,
  key: keyof (typeof results)[number],
  digits: number,
  target = "",
  meets = (_: number) => true,
) {
  const values = results.map((result) => result[key]);
  report(
    name,
    values.map((value) => value.toFixed(digits)),
    target,
    values.every(meets),
  );
}
report(
  "Worker",
  SIZES.map(({ name }) => name),
);
row("robots.txt, KiB", "kibibytes", 0);
row("start, ms", "start", 0, "under 1,000", (ms) => ms < 1000);
row("WebAssembly memory, MB", "megabytes", 0, "under 64", (size) => size < 64);
row("first /robots.txt, ms", "firstFile", 1, "under 10", (ms) => ms < 10);
row("the same on staging, with an old ETag", "firstStaging", 1, "under 10", (ms) => ms < 10);
row("slowest of the first 16 decisions", "firstDecisions", 1, "under 10", (ms) => ms < 10);
row("a first decision on a URL of 16 KB", "longURL", 1);
row("/robots.txt, requests a second", "rate", 0);
row("against a Worker that returns that text", "fileToConstant", 2, "at least 0.9", (ratio) => ratio >= 0.9);
report(
  "against syumai/workers' own entry",
  [Number(results[0]?.fileToStock).toFixed(0)],
  "at least 100",
  Number(results[0]?.fileToStock) >= 100,
);
row("decisions, against the bare handler", "decisionToBare", 2, "at least 0.5", (ratio) => ratio >= 0.5);
