// What origin: "merge" costs the Worker, on a usual base and on the largest.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { startWorkerd, type Workerd } from "../test/support/worker.mjs";
import { robotsOf } from "./sites.js";
import { median, reportColumns } from "./table.js";
import { agents, measureFile, whenNew, workerOf } from "./worker-rig.js";

const policy = { presets: ["block-ai-training"], disallow: ["/drafts/"], enforce: true };

/** The time that the main thread of this process's workerd has spent on a CPU, in milliseconds. Linux only. */
function cpuOfWorkerd(): number {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim().split(" ");
  const workerd = children.findLast((pid) => readFileSync(`/proc/${pid}/comm`, "utf8").startsWith("workerd"));
  return Number(readFileSync(`/proc/${workerd}/schedstat`, "utf8").split(" ")[0]) / 1e6;
}

async function cpuFor({ send }: Workerd, url: string, userAgent = agents.browser): Promise<number> {
  const before = cpuOfWorkerd();
  assert.equal((await send(url, { userAgent })).status, 200);
  return cpuOfWorkerd() - before;
}

async function measure(bytes: number) {
  const worker = await workerOf(`const base = new TextEncoder().encode(${JSON.stringify(robotsOf(bytes))});
    // Miniflare's cache is a Worker in the same thread, whose time would count as ours.
    Object.defineProperty(globalThis, "caches", { value: undefined });
    const handler = ({ url }) => new Response(url.endsWith("/robots.txt") ? base : "page");
    export default robotsWorker(${JSON.stringify(policy)}, { origin: "merge", handler });`);
  const [later, decision]: [number[], number[]] = [[], []];
  const first = await whenNew(worker, async (server) => {
    await cpuFor(server, "example.com/"); // workerd's own first request
    const cpu = await cpuFor(server, "example.com/robots.txt");
    decision.push(await cpuFor(server, "example.com/", agents.google));
    for (const host of ["a.test", "b.test", "c.test"]) later.push(await cpuFor(server, `${host}/robots.txt`));
    return cpu;
  });
  const ours = await startWorkerd(worker);
  const { ratio } = await measureFile(ours);
  await ours.stop();
  return {
    "an isolate's first merge, ms of CPU": first,
    "a later merge": median(later),
    "a first decision by the merged file": median(decision),
    "cached, against a constant Worker": ratio,
  };
}

reportColumns("Worker that merges", { "usual base": await measure(5 << 10), "500 KiB base": await measure(490 << 10) });
