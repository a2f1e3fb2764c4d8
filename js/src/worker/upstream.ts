import type { Decision } from "./program.js";

/** A Worker's `fetch` function. */
export type Fetch<Env, Context> = (request: Request, env: Env, ctx: Context) => Response | Promise<Response>;

/** A function, an object with `fetch`, or the name of a binding such as `"ASSETS"`. */
export type Handler<Env, Context> = Fetch<Env, Context> | { fetch: Fetch<Env, Context> } | string;

export function upstreamOf<Env, Context>(handler: Handler<Env, Context> | undefined): Fetch<Env, Context> {
  if (handler === undefined) return fetchOrigin;
  if (typeof handler === "string") return (request, env) => bindingNamed(handler, env).fetch(request);
  if (typeof handler === "function") return handler;
  if (typeof handler?.fetch === "function") return (request, env, ctx) => handler.fetch(request, env, ctx);
  throw new TypeError("robotsWorker: handler must be a function, an object with fetch, or the name of a binding");
}

function bindingNamed(name: string, env: unknown): { fetch: typeof fetch } {
  const binding = (env as Record<string, { fetch: typeof fetch }> | undefined)?.[name];
  if (!binding) throw new TypeError(`robotsWorker: handler is "${name}", but this Worker has no such binding`);
  return binding;
}

export const isFetch = ({ method }: Request): boolean => method === "GET" || method === "HEAD";

export const hopHeader = "X-Crawlrules-Hop";

/** The mark names the URL, as an origin may copy the header into a request for another of its pages. */
export const hopMark = (request: Request): string => request.url.slice(-200);

function fetchOrigin(request: Request): Response | Promise<Response> {
  const mark = hopMark(request);
  if (request.headers.get(hopHeader) === mark) {
    return new Response("Not found: this Worker has no origin on this host, and no handler.\n", {
      status: 404,
      headers: { "Cache-Control": "no-store" },
    });
  }
  const onward = new Request(request, { redirect: "manual" });
  onward.headers.set(hopHeader, mark);
  return fetch(onward);
}

const tagHeader = "X-Robots-Tag";

/** A Worker's own cache leaves the host out of its key, so it would give one host what it stored for another. */
export const notForOtherHosts = { "Cloudflare-CDN-Cache-Control": "no-store" };

/** Keeps caches from storing a robots.txt that is not the host's settled one. */
export function unstored(response: Response): Response {
  const copy = new Response(response.body, response);
  for (const [name, value] of Object.entries({ ...notForOtherHosts, "Cache-Control": "no-store" }))
    copy.headers.set(name, value);
  return copy;
}

/** Copies a response, whose headers may be immutable, without reading its body. */
export function withTags(response: Response, decision: Decision, staging: boolean): Response {
  // An origin may send a status that no new Response can have, such as 101 or 999.
  if (response.status < 200 || response.status > 599) return response;
  const tagged = new Response(response.body, response);
  if (staging) for (const [name, value] of Object.entries(notForOtherHosts)) tagged.headers.set(name, value);
  let first = linesOf(`${decision.noindex ? "noindex\n" : ""}${decision.forAll ?? ""}`);
  const own = first.length > 0 && separateLines(response.headers.get(tagHeader));
  if (own) {
    // Ours go first, so that a proxy which joins lines cannot make "googlebot: nofollow, noindex".
    tagged.headers.delete(tagHeader);
    first = [...first, ...own];
  }
  for (const line of [...first, ...linesOf(decision.forNamed ?? "")]) tagged.headers.append(tagHeader, line);
  return tagged;
}

const linesOf = (text: string) => text.split("\n").slice(0, -1);

const crawlerName = /^\s*(?!max-|unavailable_after|ai-(?:training|grounding)\s*:)[a-z_][^:]*:/i;

/**
 * Splits the origin's X-Robots-Tag, which Headers gives only joined, before each crawler's name. It gives nothing
 * for "googlebot: nofollow, noarchive", which may have been one line or two: only leaving it in place keeps its meaning.
 */
function separateLines(joined: string | null): string[] | undefined {
  const parts = joined?.split(",") ?? [];
  const firstNamed = parts.findIndex((part) => crawlerName.test(part));
  const named = firstNamed < 0 ? [] : parts.splice(firstNamed);
  if (!named.every((part) => crawlerName.test(part))) return undefined;
  return parts.length > 0 ? [parts.join(","), ...named] : named;
}
