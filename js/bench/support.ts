import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Core } from "../src/index.js";
import { median } from "./table.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), "crawlrules-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const go = (args: string[], env = {}): string =>
  execFileSync("go", args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" }).trim();

/** Returns the path of a program of this checkout. */
export function builtWithGo(folder: string, env = {}): string {
  const program = join(scratch, basename(folder));
  go(["build", "-ldflags=-s -w", "-o", program, folder], env);
  return program;
}

/** The core as `make dist` built it. */
export async function loadBuilt(): Promise<Core> {
  const built: typeof import("../src/index.js") = await import(new URL("../dist/index.js", import.meta.url).href);
  return built.load();
}

/** Repeats some work for a time, and at least three times. */
export function medianMs(work: () => unknown, budgetMs = 1000): number {
  const times: number[] = [];
  for (const began = performance.now(); times.length < 3 || performance.now() - began < budgetMs; ) {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  }
  return median(times);
}
