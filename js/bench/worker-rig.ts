import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { WorkerOptions } from "miniflare";
import type { Policy } from "../src/index.js";
import { bundle, type Workerd } from "../test/support/worker.mjs";

const root = fileURLToPath(new URL("../../", import.meta.url));

/** A project in which `crawlrules` is the package built in this checkout. */
export const scratch = mkdtempSync(join(tmpdir(), "crawlrules-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
mkdirSync(join(scratch, "node_modules"));
symlinkSync(join(root, "js"), join(scratch, "node_modules/crawlrules"));

export const go = (args: string[], env = {}): string =>
  execFileSync("go", args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" }).trim();

const generator = join(scratch, "load");
go(["build", "-o", generator, "./cmd/bench/load"]);

export const agents = {
  browser: "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.{n} Safari/537.36",
  google: "Mozilla/5.0 (compatible; Googlebot/2.{n}; +http://www.google.com/bot.html)",
  gpt: "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.{n}; +https://openai.com/gptbot)",
};

export interface Sample {
  target: string;
  method?: string;
  host?: string;
  userAgent?: string;
  ifNoneMatch?: string;
}

/** cmd/bench/load describes these. */
export interface Plan {
  total: number;
  requests: Sample[];
  connections?: number;
  first?: number;
  distinct?: number;
}

export function load(port: number, plan: Plan): { seconds: number; statuses: Record<string, number> } {
  const requests = plan.requests.map((r) => ({ method: "GET", host: "example.com", userAgent: agents.google, ...r }));
  const input = JSON.stringify({ port, connections: 16, ...plan, requests });
  return JSON.parse(execFileSync(generator, { input, encoding: "utf8" }));
}

/** A Worker for a policy. Its handler answers "/memory" with the bytes of WebAssembly memory, and any other path at once. */
export const workerFor = (policy: Policy): Promise<WorkerOptions> =>
  bundle(
    `import { robotsWorker } from "crawlrules/worker";
    let memory;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...args) { super(...args); memory = this.exports.mem; }
    };
    export default robotsWorker(${JSON.stringify(policy)}, {
      handler: ({ url }) => new Response(url.endsWith("/memory") ? String(memory.buffer.byteLength) : "page"),
    });`,
    scratch,
  );

export const megabytesOf = async ({ send }: Workerd): Promise<number> =>
  Number((await send("example.com/memory")).text) / 2 ** 20;
