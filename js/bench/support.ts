import type { Core } from "../src/index.js";
import { median } from "./table.js";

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
