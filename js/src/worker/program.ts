import binary from "#worker-binary";
import { LoadError, PolicyError } from "../errors.js";
import type { Problem } from "../types.js";
import newGo from "./wasm-exec.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body?: string;
}

export interface Decision {
  refuse: boolean;
  noindex: boolean;
  /** Further lines of X-Robots-Tag, each ended by a line feed: for every crawler, and for named ones. */
  forAll?: string;
  forNamed?: string;
}

/** An edition, but for its file. */
export interface EditionData {
  etag: string;
  /** Of the file, and of a 304. */
  headers: Record<string, string>;
  unchanged: Record<string, string>;
  staging: boolean;
  /** Whether any request is refused or tagged, other than by staging's noindex. */
  varies: boolean;
}

export interface Prepared {
  production: EditionData;
  staging: EditionData | null;
  decisions: Decision[];
  refusal: Answer;
  unavailable: Answer;
  /** In lower case. */
  stagingEnvironments: string[];
  /** Whether some hosts are staging. */
  hostMatters: boolean;
  merging: Merging;
}

/** How to ask an origin, and keep its answers: wasm/serve/origin.go explains each. Times are in milliseconds. */
export type Merging = { agent: string; identityHeaders: string[] } & Record<
  "refreshAfter" | "waitAfter" | "retryAfter" | "timeout" | "maxRedirects" | "maxBaseBytes" | "maxHosts" | "maxBytes",
  number
>;

/** A merged file, and the origin's own, which is empty if it has none. */
export interface Merge {
  file: Bytes;
  base: Bytes;
}

export interface MergeFailure {
  failure: string;
  /** It is an ordinary page, which many sites send in place of a 404. */
  isPage?: boolean;
}

type MergeOutcome = MergeFailure | { file: Bytes; etag: string; hasBase: boolean; warnings: string[] };

export const needsMerge = -1;

/** What wasm/serve/worker_js.go exports. It keeps no merge, so a new instance can take over at any time. */
export interface Program {
  /** `Prepared`, in JSON. */
  prepared: string;
  file(staging: boolean): Bytes;
  /** Moves to an environment, and logs any warning about it. */
  enter(environment: string): true;
  isStaging(host: string): boolean;
  /**
   * Gives a position in `Prepared.decisions`, or else the decision in JSON. `request` is the method, the target and the
   * User-Agent, a line each, as one string is cheaper to hand over than three. If `merge` is null the policy's own file decides.
   * If it is undefined and would matter, the answer is `needsMerge`.
   */
  decide(staging: boolean, request: string, merge?: Merge | null): number | string;
  /** Adds the policy to an origin's answer. */
  merge(status: number, contentType: string, body: Bytes): MergeOutcome;
  /** The http.Handler for /robots.txt. */
  handleRequest(request: Request): Promise<Response>;
}

/** What cmd/worker is started with. */
export interface Settings {
  /** In JSON. */
  policy: string;
  environment: string;
  merge: boolean;
}

/** Starts a Go instance that stays resident. It is synchronous, and safe in a Worker's global scope. */
export function start(settings: Settings): Program {
  const binding: Partial<Program> & { rejection?: string } = {};
  let ready = false;
  const warn = (message: string) => console.warn(`crawlrules: ${message}`);
  const go = newGo(sandbox({ ...settings, binding, warn }));
  const workers = {
    ready() {
      ready = true;
    },
  };
  go.run(new WebAssembly.Instance(binary, { ...go.importObject, workers })).catch(console.error);
  if (binding.rejection) {
    const { problems, unmet }: { problems: Problem[]; unmet: boolean } = JSON.parse(binding.rejection);
    throw new PolicyError(problems, unmet);
  }
  if (!ready) throw new LoadError("worker.wasm did not start");
  return binding as Program;
}

/** The global object that Go sees, which keeps its additions out of the real one. */
function sandbox(context: object): object {
  let ticks = 0;
  return {
    context,
    ...{ Array, Date, Error, Headers, Object, Promise, Response, TextDecoder, TextEncoder, Uint8Array },
    // In global scope workerd refuses random numbers, which only seed Go's maps,
    crypto: { getRandomValues: (bytes: Uint8Array) => bytes.set(bytes.map(() => Math.random() * 256)) },
    // its clock reads zero, at which Go aborts,
    performance: { now: () => ++ticks / 1000 },
    // and it refuses timers. Only the runtime's housekeeping sets any, and that runs on a later call.
    setTimeout() {},
    clearTimeout() {},
  };
}
