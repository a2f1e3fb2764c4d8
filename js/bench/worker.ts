// The Worker's start, first request and rates, for policies of three sizes.
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { WorkerOptions } from "miniflare";
import { bundle, startWorkerd } from "../test/support/worker.mjs";
import { pathsOf, SIZES, type Size } from "./sites.js";
import { builtWithGo, go, printColumns, scratch } from "./support.js";
import * as rig from "./worker-rig.js";

const { agents, robots, rateOf } = rig;

const decisions = pathsOf(50).flatMap((path) => [
  ...[agents.google, agents.gpt, agents.browser].map((userAgent) => ({ target: `${path}{n}`, userAgent })),
  { target: "/admin/{n}" },
]);

/** syumai/workers behind its own entry, which boots Go for each request. */
function stockWorker(): Promise<WorkerOptions> {
  const assets = join(
    go(["list", "-m", "-f", "{{.Dir}}", "github.com/syumai/workers"]),
    "cmd/workers-assets-gen/assets",
  );
  cpSync(join(assets, "common/worker.mjs"), join(scratch, "worker.mjs"));
  cpSync(join(assets, "runtime/cloudflare.mjs"), join(scratch, "runtime.mjs"));
  cpSync(join(assets, "wasm_exec_go.js"), join(scratch, "wasm_exec.js"));
  cpSync(builtWithGo("./cmd/bench/load/stock", { GOOS: "js", GOARCH: "wasm" }), join(scratch, "app.wasm"));
  return bundle(`export { default } from "./worker.mjs";`, scratch);
}

/** Milliseconds for the slowest of the first requests to a new workerd. */
const first = (worker: WorkerOptions, ...requests: rig.Sample[]) =>
  rig.whenNew(
    () => startWorkerd(worker),
    (server) => {
      const each = requests.map(
        (request) => rig.load(server, { total: 1, connections: 1, requests: [request] }).seconds,
      );
      return 1000 * Math.max(...each);
    },
  );

const stock = await startWorkerd(await stockWorker());
const bare = await rig.startConstant("page");

async function measure({ policy }: Size) {
  const worker = await rig.workerFor(policy);
  const ours = await startWorkerd(worker);
  const file = await rig.measureFile(ours);
  const toStock = rig.overTurns(() => rateOf(ours, file.total) / rateOf(stock, 48));
  const toBare = rig.overTurns(() => rateOf(ours, 6000, decisions, ["200", "403"]) / rateOf(bare, 6000, decisions));
  const megabytes = await rig.megabytesOf(ours);
  await ours.stop();

  // A Worker's clock stands still in global scope, so the start is timed inside a request.
  const late = `export default { fetch: (request) => robotsWorker(${JSON.stringify(policy)}).fetch(request) };`;
  const onStaging = { ...robots, host: "a.staging.example.com", ifNoneMatch: '"old"' };
  return {
    "robots.txt, KiB": file.kibibytes,
    "start, ms": await first(await rig.workerOf(late), robots),
    "WebAssembly memory, MB": megabytes,
    "first /robots.txt, ms": await first(worker, robots),
    "the same on staging, with an old ETag": await first(worker, onStaging),
    // A matcher builds its index after a few questions.
    "slowest of the first 16 decisions": await first(worker, ...decisions.slice(0, 16)),
    "a first decision on a URL of 16 KB": await first(worker, { target: pathsOf(1000).join("").slice(0, 16_000) }),
    "/robots.txt, requests a second": file.rate,
    "against a Worker that returns that text": file.ratio,
    "against syumai/workers' own entry": toStock,
    "decisions, against the bare handler": toBare,
  };
}

const columns: Record<string, Record<string, number>> = {};
for (const size of SIZES) columns[size.name] = await measure(size);
await Promise.all([stock.stop(), bare.stop()]);
printColumns(columns);
