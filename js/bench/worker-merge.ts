// What origin: "merge" costs the Worker, on a usual base and on the largest.
import assert from "node:assert/strict";
import { type BareWorkerd, startBareWorkerd } from "../test/support/worker.mjs";
import { robotsOf } from "./sites.js";
import { median, printColumns } from "./support.js";
import { agents, measureFile, whenNew, workerOf } from "./worker-rig.js";

const policy = { presets: ["block-ai-training"], disallow: ["/drafts/"], enforce: true };

async function cpuFor({ send, cpu }: BareWorkerd, url: string, userAgent = agents.browser): Promise<number> {
  const before = cpu();
  assert.equal((await send(url, { userAgent })).status, 200);
  return cpu() - before;
}

async function measure(bytes: number) {
  const worker = await workerOf(`const base = new TextEncoder().encode(${JSON.stringify(robotsOf(bytes))});
    const handler = ({ url }) => new Response(url.endsWith("/robots.txt") ? base : "page");
    export default robotsWorker(${JSON.stringify(policy)}, { origin: "merge", handler });`);
  const [later, decision]: [number[], number[]] = [[], []];
  // Under Miniflare, V8 compiles anew in the first request what it had compiled at start-up.
  const start = () => startBareWorkerd(worker);
  const first = await whenNew(start, async (server) => {
    await cpuFor(server, "example.com/"); // workerd's own first request
    const cpu = await cpuFor(server, "example.com/robots.txt");
    decision.push(await cpuFor(server, "example.com/", agents.google));
    for (const host of ["a.test", "b.test", "c.test"]) later.push(await cpuFor(server, `${host}/robots.txt`));
    return cpu;
  });
  const ours = await start();
  const { ratio } = await measureFile(ours);
  await ours.stop();
  return {
    "an isolate's first merge, ms of CPU": first,
    "a later merge": median(later),
    "a first decision by the merged file": median(decision),
    "cached, against a constant Worker": ratio,
  };
}

printColumns({ "usual base": await measure(5 << 10), "500 KiB base": await measure(490 << 10) });
