import { discard, firstBytes } from "../bytes.js";
import { watchers } from "./cut.js";

const MAX_REDIRECTS = 5;
const MAX_FILE_BYTES = 500 << 10;
const REDIRECTS = [301, 302, 303, 307, 308];
const NOTHING = new Uint8Array();

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface Answer {
  /** 0 if no whole answer came. */
  status: number;
  body: Uint8Array;
  error?: unknown;
}

/** Gets an origin's robots.txt. It never rejects. */
export async function fetchRobots(fetch: Fetch, origin: string, init: RequestInit): Promise<Answer> {
  const endedWithConnection = new Set<string>();
  watchers.add(endedWithConnection);
  try {
    const response = await follow(fetch, `${origin}/robots.txt`, init);
    if (!response.ok) {
      discard(response.body);
      return { status: response.status, body: NOTHING };
    }
    const body = await firstBytes(response.body, MAX_FILE_BYTES);
    const isCut = endedWithConnection.has(response.url) && response.headers.has("transfer-encoding");
    if (isCut && body.length < MAX_FILE_BYTES) throw new TypeError("the connection closed before the last chunk");
    return { status: response.status, body };
  } catch (error) {
    // Part of a file could allow what the rest forbids.
    return { status: 0, body: NOTHING, error };
  } finally {
    watchers.delete(endedWithConnection);
  }
}

async function follow(fetch: Fetch, url: string, init: RequestInit, redirects = 0): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: "manual" });
  // A browser hides where a redirect leads, so it must follow them itself.
  if (response.type === "opaqueredirect") return fetch(url, init);
  const location = REDIRECTS.includes(response.status) && response.headers.get("location");
  if (!location || redirects === MAX_REDIRECTS) return response;
  discard(response.body);
  const next = new URL(location, url);
  if (!isHTTP(next)) throw new TypeError(`${url} redirects to ${next.protocol}, which is not HTTP`);
  return follow(fetch, next.href, init, redirects + 1);
}

export const isHTTP = ({ protocol }: URL): boolean => protocol === "https:" || protocol === "http:";
