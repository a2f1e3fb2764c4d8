import { CrawlrulesError, LoadError, PolicyError } from "./errors.js";
import type { Problem, Robots } from "./types.js";
import { wasiImports } from "./wasi.js";

const ABI_VERSION = 1;
const FIRST_INPUT_BYTES = 1 << 16;

/** Each takes the sizes of its arguments. */
type Operation =
  | "compile"
  | "allowed_once"
  | "from_response"
  | "read_response"
  | "merge"
  | "lint"
  | "fix"
  | "diff"
  | "import_with"
  | "records"
  | "lines"
  | "bots"
  | "nearest_bot"
  | "purposes"
  | "presets"
  | "checks"
  | "logs_start";

/** Each takes a handle, and the size of at most one argument. */
type MatcherOperation = "allowed" | "allowed_many" | "explain" | "wording" | "release";
type LogOperation = "logs_write" | "logs_end_file" | "logs_report" | "logs_report_for" | "logs_release";

/** docs/abi.md describes each of these. An operation gives a negative number on failure. */
interface Exports extends Record<Operation | MatcherOperation | LogOperation, (...numbers: number[]) => number> {
  memory: WebAssembly.Memory;
  _initialize(): void;
  abi_version(): number;
  input(size: number): number;
  output(): number;
  output_size(): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Gives binary input one type, and refuses what is neither text nor bytes. */
export function textOrBytes(value: Robots): string | Uint8Array {
  if (typeof value === "string" || value instanceof Uint8Array) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw new CrawlrulesError(
    `expected a string, Uint8Array or ArrayBuffer, not ${value === null ? null : typeof value}`,
  );
}

/** One running binary. This is the only code that touches its memory. */
export class Guest {
  #address = 0;
  #capacity = 0;
  #view = new Uint8Array();

  private constructor(readonly exports: Exports) {
    this.#reserve(FIRST_INPUT_BYTES);
  }

  static async start(module: WebAssembly.Module): Promise<Guest> {
    const imports = wasiImports(module, () => exports.memory);
    const exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
    if (!exports.abi_version) throw new LoadError("this binary is not crawlrules.wasm");
    exports._initialize();
    const version = exports.abi_version();
    if (version !== ABI_VERSION) {
      throw new LoadError(`this binary has ABI version ${version}, but the package needs version ${ABI_VERSION}`);
    }
    return new Guest(exports);
  }

  /** Calls an operation, and returns its status or throws its error. */
  call(operation: Operation, ...values: Robots[]): number {
    let end = 0;
    const sizes = values.map((value) => {
      const size = value === "" ? 0 : this.write(value, end);
      end += size;
      return size;
    });
    return this.checked(this.exports[operation](...sizes));
  }

  json<Result>(operation: Operation, ...values: Robots[]): Result {
    this.call(operation, ...values);
    return JSON.parse(decode(this.output()));
  }

  /** Puts a value in the input buffer, and returns its size. */
  write(input: Robots, offset = 0): number {
    const value = textOrBytes(input);
    if (offset + value.length > this.#capacity) this.#reserve(offset + value.length, offset);
    if (typeof value !== "string") {
      this.#input().set(value, offset);
      return value.length;
    }
    const { read, written } = encoder.encodeInto(value, offset ? this.#input().subarray(offset) : this.#input());
    if (read === value.length) return written;
    this.#reserve(offset + written + 3 * (value.length - read), offset);
    return this.write(value, offset);
  }

  /** The last result. The view holds until the next call. */
  output(): Uint8Array {
    const address = this.exports.output() >>> 0;
    return new Uint8Array(this.exports.memory.buffer, address, this.exports.output_size());
  }

  checked(status: number): number {
    if (status >= 0) return status;
    const failure: { message: string; problems?: Problem[]; unmet?: boolean } = JSON.parse(decode(this.output()));
    throw failure.problems ? new PolicyError(failure.problems, failure.unmet) : new CrawlrulesError(failure.message);
  }

  #input(): Uint8Array {
    // A view empties when the memory grows.
    if (this.#view.length === 0) this.#view = new Uint8Array(this.exports.memory.buffer, this.#address, this.#capacity);
    return this.#view;
  }

  #reserve(size: number, bytesToKeep = 0): void {
    const kept = this.#input().slice(0, bytesToKeep);
    const capacity = 2 ** Math.ceil(Math.log2(size));
    const address = this.exports.input(capacity) >>> 0;
    if (address === 0) this.checked(-1);
    [this.#address, this.#capacity, this.#view] = [address, capacity, new Uint8Array()];
    this.#input().set(kept);
  }
}
