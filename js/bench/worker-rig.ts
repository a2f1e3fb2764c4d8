// What the Worker's benchmarks share. They need `make js`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { WorkerOptions } from "miniflare";
import type { Policy } from "../src/index.js";
import { bundle, startWorkerd, type Workerd } from "../test/support/worker.mjs";
import { builtWithGo, median, numbered, root, scratch } from "./support.js";

// In the scratch folder, `crawlrules` is the package built in this checkout.
mkdirSync(join(scratch, "node_modules"));
symlinkSync(join(root, "js"), join(scratch, "node_modules/crawlrules"));

const generator = builtWithGo("./cmd/bench/load");

export const agents = {
  browser: "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.{n} Safari/537.36",
  google: "Mozilla/5.0 (compatible; Googlebot/2.{n}; +http://www.google.com/bot.html)",
  gpt: "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.{n}; +https://openai.com/gptbot)",
};

export type Sample = { target: string } & Partial<Record<"method" | "host" | "userAgent" | "ifNoneMatch", string>>;

export const robots: Sample = { target: "/robots.txt" };

/** cmd/bench/load describes these. */
type Plan = { total: number; requests: Sample[] } & Partial<Record<"connections" | "first" | "distinct", number>>;

export function load({ port }: Workerd, plan: Plan): { seconds: number; statuses: Record<string, number> } {
  const requests = plan.requests.map((r) => ({ method: "GET", host: "example.com", userAgent: agents.google, ...r }));
  const input = JSON.stringify({ port, connections: 16, ...plan, requests });
  return JSON.parse(execFileSync(generator, { input, encoding: "utf8" }));
}

export const workerOf = (source: string): Promise<WorkerOptions> =>
  bundle(`import { robotsWorker } from "crawlrules/worker"; ${source}`, scratch);

/** Its handler answers "/memory" with the bytes of WebAssembly memory, and any other path at once. */
export const workerFor = (policy: Policy): Promise<WorkerOptions> =>
  workerOf(`let memory;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...args) { super(...args); memory = this.exports.mem; }
    };
    export default robotsWorker(${JSON.stringify(policy)}, {
      handler: ({ url }) => new Response(url.endsWith("/memory") ? String(memory.buffer.byteLength) : "page"),
    });`);

export const megabytesOf = async ({ send }: Workerd): Promise<number> =>
  Number((await send("example.com/memory")).text) / 2 ** 20;

export const startConstant = async (text: string): Promise<Workerd> =>
  startWorkerd(await bundle(`export default { fetch: () => new Response(${JSON.stringify(text)}) };`, scratch));

/** The median of a measurement, taken on five new instances of workerd. */
export async function whenNew<S extends Workerd>(
  start: () => Promise<S>,
  measure: (server: S) => number | Promise<number>,
) {
  const values: number[] = [];
  while (values.length < 5) {
    const server = await start();
    values.push(await measure(server));
    await server.stop();
  }
  return median(values);
}

let sent = 0;

/** Requests a second. No number in a request repeats, so every decision is made afresh. */
export function rateOf(server: Workerd, total: number, requests = [robots], statuses = ["200"]): number {
  const result = load(server, { total, requests, distinct: 1_000_000, first: sent });
  sent += total;
  assert.deepEqual(Object.keys(result.statuses), statuses);
  return total / result.seconds;
}

/** Short turns, each compared with its neighbour, cancel out other load on the machine. */
export const overTurns = (turn: () => number): number => median(numbered(9, turn));

/** How a Worker serves /robots.txt, alone and against a Worker that only returns that text. */
export async function measureFile(ours: Workerd) {
  const { text } = await ours.send("example.com/robots.txt");
  const [constant, total] = [await startConstant(text), Math.min(8000, Math.ceil(1e8 / text.length))];
  const ratio = overTurns(() => rateOf(ours, total) / rateOf(constant, total));
  await constant.stop();
  return { kibibytes: text.length / 1024, total, rate: overTurns(() => rateOf(ours, total)), ratio };
}
