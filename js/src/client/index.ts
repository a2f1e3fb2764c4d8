import type { Core } from "../core.js";
import { CrawlrulesError } from "../errors.js";
import { load } from "../index.js";
import type { Verdict } from "../types.js";
import { Cache } from "./cache.js";
import { answerReader, type Entry, type SiteRobots } from "./entry.js";
import { type Fetch, fetchRobots, isHTTP } from "./fetch.js";

export type { RobotsClient, SiteRobots };

export interface ClientOptions {
  /** Makes every request. It must heed `redirect` and `signal`. */
  fetch?: Fetch;
  /** The header of its requests. The default is the agent. A browser sends its own. */
  userAgent?: string;
  /** Seconds for one fetch, with its redirects and body. The default is 30. */
  timeout?: number;
  /** How many origins it remembers; those that it used longest ago go first. The default is 10,000. */
  maxOrigins?: number;
  /** Likewise for the size of their files. The default is 64 MiB. */
  maxBytes?: number;
  /** The default is that of `load()`. */
  core?: Core;
  /** Replaces the system's for the cache and for `wait`, in tests. */
  clock?: Clock;
}

/** In milliseconds. `sleep` may end early. */
export interface Clock {
  now(): number;
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void>;
}

export interface CallOptions {
  signal?: AbortSignal;
}

const LONGEST_TIMER = 2 ** 31 - 1; // a longer one fires at once

/** Settles as `promise` does, or gives undefined after a time, or rejects when the signal aborts. */
function within<T>(milliseconds: number, signal?: AbortSignal, promise?: Promise<T>): Promise<T | undefined> {
  let end = () => {};
  return new Promise<T | undefined>((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    const timer = setTimeout(resolve, Math.min(milliseconds, LONGEST_TIMER));
    signal?.addEventListener("abort", abort);
    end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    };
    promise?.then(resolve, reject);
  }).finally(end);
}

const systemClock: Clock = { now: () => Date.now(), sleep: within };

/** Goes on for as long as any caller waits for it. */
interface SharedFetch {
  callers: number;
  controller: AbortController;
  entry: Promise<Entry>;
}

/**
 * Answers for one crawler. Its methods reject only if the URL is not a whole http(s) one, the signal aborts, or the
 * core cannot load: a site's failure is a verdict.
 */
class RobotsClient {
  readonly #readAnswer: ReturnType<typeof answerReader>;
  readonly #options: ClientOptions;
  readonly #clock: Clock;
  readonly #headers: Record<string, string>;
  readonly #origins: Cache<Entry>;
  /** When `wait` last ended, by host name. */
  readonly #visits: Cache<number>;
  readonly #fetching = new Map<string, SharedFetch>();

  /** @internal Use `robotsClient`. */
  constructor(agent: string, options: ClientOptions) {
    const { userAgent = agent, maxOrigins = 10_000, maxBytes = 64 << 20, clock = systemClock } = options;
    this.#readAnswer = answerReader(agent);
    this.#options = options;
    this.#clock = clock;
    // In a browser, the header would need each site's permission by CORS.
    this.#headers = "isSecureContext" in globalThis ? {} : { "user-agent": userAgent };
    this.#origins = new Cache(maxOrigins, maxBytes);
    this.#visits = new Cache(maxOrigins);
  }

  /** Whether the crawler may fetch a URL. */
  async allowed(url: string | URL, options?: CallOptions): Promise<boolean> {
    const address = wholeURL(url);
    return (await this.robots(address, options)).matcher.allowed(address);
  }

  /** The verdict, with the rule and group that decide it. */
  async explain(url: string | URL, options?: CallOptions): Promise<Verdict> {
    const address = wholeURL(url);
    return (await this.robots(address, options)).matcher.explain(address);
  }

  /** What holds on the origin of a URL. */
  async robots(url: string | URL, { signal }: CallOptions = {}): Promise<SiteRobots> {
    const { origin } = wholeURL(url);
    const core = this.#options.core ?? (await load());
    for (;;) {
      signal?.throwIfAborted();
      const known = this.#origins.get(origin);
      const entry = known && this.#clock.now() < known.expires ? known : await this.#join(core, origin, known, signal);
      if (entry) return entry.robots;
    }
  }

  /**
   * Ends once the site's delay has passed since it last ended for the URL's host. Concurrent callers are let through
   * one at a time, in no set order.
   */
  async wait(url: string | URL, options: CallOptions = {}): Promise<void> {
    const address = wholeURL(url);
    const { delay } = await this.robots(address, options);
    while (delay > 0) {
      const now = this.#clock.now();
      const rest = (this.#visits.get(address.hostname) ?? -Infinity) + delay * 1000 - now;
      if (!(rest > 0)) return this.#visits.set(address.hostname, now);
      await this.#clock.sleep(rest, options.signal);
    }
  }

  /** Gives undefined if the fetch was lost, as in workerd when the request that began it has ended. */
  async #join(core: Core, origin: string, known?: Entry, signal?: AbortSignal): Promise<Entry | undefined> {
    const timeout = (this.#options.timeout ?? 30) * 1000;
    const running = this.#fetching.get(origin);
    const shared = running ?? this.#start(core, origin, timeout, known);
    shared.callers++;
    try {
      const entry = await within(running ? timeout + 1000 : Infinity, signal, shared.entry);
      if (!entry) this.#end(origin, shared.controller);
      return entry;
    } finally {
      if (--shared.callers === 0 && this.#end(origin, shared.controller)) shared.controller.abort();
    }
  }

  #start(core: Core, origin: string, timeout: number, previous?: Entry): SharedFetch {
    const controller = new AbortController();
    const giveUp = () => controller.abort(new DOMException("no whole answer came in time", "TimeoutError"));
    const timer = setTimeout(giveUp, Math.min(timeout, LONGEST_TIMER));
    const init: RequestInit = { headers: this.#headers, signal: controller.signal };
    const entry = fetchRobots(this.#options.fetch ?? fetch, origin, init).then((answer) => {
      clearTimeout(timer);
      const fetched = this.#readAnswer(core, origin, answer, this.#clock.now(), previous);
      // A fetch that all its callers gave up says nothing about the site.
      if (this.#end(origin, controller)) this.#origins.set(origin, fetched, fetched.bytes);
      return fetched;
    });
    const shared = { callers: 0, controller, entry };
    this.#fetching.set(origin, shared);
    return shared;
  }

  /** Lets no more callers join a fetch, and tells whether any still could. */
  #end(origin: string, controller: AbortController): boolean {
    return this.#fetching.get(origin)?.controller === controller && this.#fetching.delete(origin);
  }
}

function wholeURL(url: string | URL): URL {
  const parsed = url instanceof URL ? url : URL.canParse(url) && new URL(url);
  if (parsed && isHTTP(parsed)) return parsed;
  throw new CrawlrulesError(`${JSON.stringify(String(url).slice(0, 80))} is not a whole http or https URL`);
}

const OPTIONS = ["fetch", "userAgent", "timeout", "maxOrigins", "maxBytes", "core", "clock"];

/** A client that fetches, keeps and obeys robots.txt. `agent` is a product token or a whole User-Agent header. */
export function robotsClient(agent: string, options: ClientOptions = {}): RobotsClient {
  if (typeof agent !== "string" || !agent) throw new CrawlrulesError("robotsClient needs the crawler's name");
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) throw new CrawlrulesError(`options: ${JSON.stringify(unknown)} is unknown`);
  return new RobotsClient(agent, options);
}
