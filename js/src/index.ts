/// <reference lib="esnext.disposable" preserve="true" />
import { defaultBinary, read } from "#binary";
import { Guest } from "./abi.js";
import { Core } from "./core.js";
import { LoadError } from "./errors.js";

export type { Core } from "./core.js";
export { CrawlrulesError, LoadError, PolicyError } from "./errors.js";
export { LINE_KINDS } from "./line-kinds.js";
export type * from "./log-types.js";
export type { LogAnalysis } from "./logs.js";
export type { Matcher } from "./matcher.js";
export type * from "./types.js";

/** crawlrules.wasm, or where to find it. */
export type BinarySource = string | URL | Response | BufferSource | WebAssembly.Module;

let shared: Promise<Core> | undefined;

/**
 * Starts the core. Without an argument it uses the package's own binary, and every call gets the same core.
 * It rejects with a `LoadError`.
 */
export function load(source?: BinarySource): Promise<Core> {
  if (source !== undefined) return start(source);
  shared ??= start(defaultBinary()).catch((error: unknown) => {
    shared = undefined;
    throw error;
  });
  return shared;
}

async function start(source: BinarySource): Promise<Core> {
  try {
    return new Core(await Guest.start(await compile(source)));
  } catch (cause) {
    if (cause instanceof LoadError) throw cause;
    throw new LoadError(`could not load crawlrules.wasm: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

async function compile(source: BinarySource): Promise<WebAssembly.Module> {
  if (typeof source === "string" || source instanceof URL) return compile(await read(source));
  if (source instanceof WebAssembly.Module) return source;
  // Asking for the Response class would make Node load its whole HTTP client.
  if (!("ok" in source)) return WebAssembly.compile(source);
  if (!source.ok) throw new Error(`${source.url} answered ${source.status}`);
  // Not compileStreaming: many static hosts send the wrong media type, which it refuses.
  return WebAssembly.compile(await source.arrayBuffer());
}
