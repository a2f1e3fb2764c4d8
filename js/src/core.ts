import { decode, type Guest, textOrBytes } from "./abi.js";
import { CrawlrulesError } from "./errors.js";
import { Handles } from "./handles.js";
import type { LogOptions } from "./log-types.js";
import { LogAnalysis } from "./logs.js";
import { href, Matcher } from "./matcher.js";
import { policyJSON } from "./policy-json.js";
import type * as types from "./types.js";

/** The crawlrules core. Every call is synchronous. */
export class Core {
  readonly #guest: Guest;
  readonly #handles: Handles;

  /** @internal Use `load`. */
  constructor(guest: Guest) {
    this.#guest = guest;
    this.#handles = new Handles(guest);
  }

  /** Writes the robots.txt that a policy describes, or throws a `PolicyError`. */
  generate(policy: types.Policy, options: types.GenerateOptions = {}): types.Generated {
    const { base = "", ...rest } = table(options) ?? {};
    return this.#guest.json("merge", policyJSON(policy), optionsJSON(rest), base);
  }

  /** Answers one question, and keeps nothing. For more URLs than one, `compile` is quicker. */
  allowed(robots: types.Robots, agent: string, url: string | URL, options?: types.MatchOptions): boolean {
    return this.#guest.call("allowed_once", robots, agent, options ? dialectOf(options) : "", href(url)) === 1;
  }

  /** Reads a file as one crawler does. `agent` is a product token or a whole User-Agent header. */
  compile(robots: types.Robots, agent: string, options?: types.MatchOptions): Matcher {
    return this.#matcher(robots, agent, options);
  }

  /** `compile` for the answer to a request for /robots.txt. The status is 0 if no whole answer came. */
  fromResponse(status: number, body: types.Robots, agent: string, options?: types.MatchOptions): Matcher {
    if (!Number.isInteger(status)) throw new CrawlrulesError("a status must be a whole number");
    return this.#matcher(body, agent, options, status);
  }

  /** @internal What the client needs besides the matcher. */
  readResponse(status: number, body: Uint8Array, agent: string, origin: string) {
    return this.#guest.json<{
      availability: "served" | "unavailable" | "unreachable";
      hints: { sitemaps: string[]; delay: number };
    }>("read_response", body, agent, origin, String(status));
  }

  #matcher(robots: types.Robots, agent: string, options?: types.MatchOptions, status?: number): Matcher {
    const source = textOrBytes(robots);
    return new Matcher(this.#handles, {
      // The caller may change its bytes before they are needed again.
      robots: typeof source === "string" ? source : new Uint8Array(source),
      agent,
      dialect: options ? dialectOf(options) : "",
      status,
      handle: undefined,
    });
  }

  /** Sitemaps, delays, signals and other records: all of them, or those that hold for an agent. */
  records(robots: types.Robots, agent = ""): types.RobotsRecord[] {
    return this.#guest.json("records", robots, agent);
  }

  /** Finds what will surprise a file's author. */
  lint(robots: types.Robots, options: types.LintOptions = {}): types.Finding[] {
    return this.#guest.json("lint", robots, optionsJSON(options, offsetsFor(robots)));
  }

  /** Applies every fix that changes no verdict. */
  fix(robots: string, options?: types.LintOptions): string;
  fix(robots: Uint8Array | ArrayBuffer, options?: types.LintOptions): Uint8Array;
  fix(robots: types.Robots, options: types.LintOptions = {}): string | Uint8Array {
    this.#guest.call("fix", robots, optionsJSON(options));
    return typeof robots === "string" ? decode(this.#guest.output()) : this.#guest.output().slice();
  }

  /** Tells which crawlers gain or lose what between two files. */
  diff(before: types.Robots, after: types.Robots, options: types.DiffOptions = {}): types.Difference {
    return this.#guest.json("diff", before, after, optionsJSON(options));
  }

  /** Turns a file into a policy that gives the same verdicts. */
  importPolicy(robots: types.Robots, options: types.ImportOptions = {}): types.Imported {
    return this.#guest.json("import_with", robots, optionsJSON(options));
  }

  /** Starts an analysis of access logs: who crawls, who disobeys, and what another file would change. */
  logs(options: LogOptions = {}): LogAnalysis {
    return new LogAnalysis(this.#guest, table(options));
  }

  /** The catalogue, or its entries for a name, a purpose or a User-Agent header. */
  bots(selector = ""): types.Bot[] {
    return this.#guest.json("bots", selector);
  }

  /** The catalogue's name that is closest to a misspelt one, or empty if none is close. */
  nearestBot(name: string): string {
    return this.#guest.json("nearest_bot", name);
  }

  purposes(): types.PurposeInfo[] {
    return this.#guest.json("purposes");
  }

  presets(): types.Preset[] {
    return this.#guest.json("presets");
  }

  /** What `lint` looks for. */
  checks(): types.Check[] {
    return this.#guest.json("checks");
  }

  /** For highlighting: of each line that crawlers read, its kind, then where its key and its value start and end. */
  lines(robots: types.Robots): Uint32Array {
    this.#guest.call("lines", robots, JSON.stringify(offsetsFor(robots)));
    return new Uint32Array(this.#guest.output().slice().buffer);
  }

  /** How much WebAssembly memory the core holds, in bytes. */
  get memorySize(): number {
    return this.#guest.exports.memory.buffer.byteLength;
  }
}

function table<Options>(options: Options): Options {
  if (typeof options !== "object") throw new CrawlrulesError(`options must be an object, not a ${typeof options}`);
  return options;
}

/** The core checks the names and types. */
function optionsJSON(options: object, added?: object): string {
  const all = { ...table(options), ...added };
  try {
    return JSON.stringify(all);
  } catch (cause) {
    throw new CrawlrulesError(`the options are not plain data: ${cause}`, { cause });
  }
}

/** A misspelt option would give another dialect's verdicts in silence. */
function dialectOf(options: types.MatchOptions): string {
  const unknown = Object.keys(table(options)).find((name) => name !== "dialect");
  if (unknown !== undefined) throw new CrawlrulesError(`options: ${JSON.stringify(unknown)} is unknown`);
  return options.dialect ?? "";
}

const offsetsFor = (robots: types.Robots) => ({ utf16: typeof robots === "string" });
