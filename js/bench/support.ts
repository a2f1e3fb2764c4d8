import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Core } from "../src/index.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), "crawlrules-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const go = (args: string[], env = {}): string =>
  execFileSync("go", args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" }).trim();

/** Writes a file in the scratch folder, and returns its path. */
export function saved(name: string, text: string | Uint8Array): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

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

export const numbered = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Prints columns that have the same rows. Numbers get three significant digits. */
export function printColumns(columns: Record<string, Record<string, number | string>>): void {
  const rows: Record<string, object> = {};
  for (const [column, cells] of Object.entries(columns)) {
    for (const [row, cell] of Object.entries(cells)) {
      rows[row] = { ...rows[row], [column]: typeof cell === "number" ? Number(cell.toPrecision(3)) : cell };
    }
  }
  console.table(rows);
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
