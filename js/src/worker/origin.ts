import { discard, firstBytes } from "../bytes.js";
import type { Bytes, Merging } from "./program.js";
import { hopHeader, hopMark } from "./upstream.js";

/** An origin's last answer to a request for /robots.txt. */
export interface OriginAnswer {
  status: number;
  contentType: string;
  body: Bytes;
}

export type Ask = (request: Request) => Response | Promise<Response>;

/**
 * Asks for a site's robots.txt, through `upstream` while on its host. Of a visitor's headers it sends only those in
 * `identity`. It rejects if no whole answer comes in time.
 */
export function askOrigin(site: string, upstream: Ask, settings: Merging, identity = {}): Promise<OriginAnswer> {
  const { agent, timeout, maxRedirects, maxBaseBytes } = settings;
  const signal = AbortSignal.timeout(timeout);
  async function follow(url: URL, redirects: number): Promise<OriginAnswer> {
    const sent = { "user-agent": agent, accept: "text/plain, */*", ...identity };
    const request = new Request(url, { headers: sent, redirect: "manual", signal });
    const elsewhere = url.host !== new URL(site).host;
    if (elsewhere) request.headers.set(hopHeader, hopMark(request)); // that host may have this Worker too
    const { status, headers, body } = await (elsewhere ? fetch(request) : upstream(request));
    const location = status >= 300 && status < 400 && redirects < maxRedirects && headers.get("Location");
    if (!location)
      return { status, contentType: headers.get("Content-Type") ?? "", body: await firstBytes(body, maxBaseBytes) };
    discard(body);
    return follow(new URL(location, url), redirects + 1);
  }
  return new Promise((resolve, reject) => {
    // A handler need not heed the signal.
    signal.addEventListener("abort", () => reject(new Error("the origin does not answer in time")));
    follow(new URL("/robots.txt", site), 0).then(resolve, reject);
  });
}

// The base is stored, not the merge, so that a new deployment's policy holds at once. The cache is apart from the
// zone's, so no visitor is served from it. Where there is none, or it fails, nothing is stored.
const storeName = "crawlrules";
const keyOf = (site: string) => `${site}/robots.txt?crawlrules-base`;

/** Keeps a site's base for other isolates, for the 30 days that Google would keep it. */
export async function storeBase(site: string, base: Bytes): Promise<void> {
  try {
    const response = new Response(base, { headers: { "Cache-Control": "max-age=2592000" } });
    await (await caches.open(storeName)).put(keyOf(site), response);
  } catch {}
}

export async function storedBase(site: string): Promise<OriginAnswer | undefined> {
  try {
    const stored = await (await caches.open(storeName)).match(keyOf(site));
    return stored && { status: 200, contentType: "", body: new Uint8Array(await stored.arrayBuffer()) };
  } catch {
    return undefined;
  }
}
