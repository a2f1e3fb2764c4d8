import type { Answer, Bytes, EditionData, Merge } from "./program.js";
import { notForOtherHosts } from "./upstream.js";

/** Parses an answer once. The function that it returns only copies it. */
export function responder({ status, headers, body }: Answer, bytes?: Bytes): () => Response {
  const content = bytes ?? (body === undefined ? null : new TextEncoder().encode(body));
  // workerd copies another response's status and headers faster than it reads an object.
  const init = new Response(null, { status, headers });
  return () => new Response(content, init);
}

/** A site as its production hosts, its staging hosts, or one host with a file of its own present it. */
export class Edition {
  readonly file: () => Response;
  readonly #head: () => Response;
  readonly #unchanged: () => Response;

  constructor(
    readonly data: EditionData,
    file: Bytes,
    hostMatters: boolean,
    readonly merge: Merge | null = null,
  ) {
    const own = { ETag: data.etag, ...(hostMatters && notForOtherHosts) };
    const headers = { ...data.headers, ...own };
    this.file = responder({ status: 200, headers }, file);
    this.#head = responder({ status: 200, headers: { ...headers, "Content-Length": String(file.length) } });
    this.#unchanged = responder({ status: 304, headers: { ...data.unchanged, ...own } });
  }

  /** Answers a GET or HEAD of /robots.txt. */
  robots({ method, headers }: Request): Response {
    const tags = headers.get("If-None-Match");
    // Cloudflare weakens the tag of a response that it compresses.
    const isCurrent = (tag: string) => tag.trim().replace(/^W\//, "") === this.data.etag;
    if (tags === "*" || tags?.split(",").some(isCurrent)) return this.#unchanged();
    return method === "HEAD" ? this.#head() : this.file();
  }
}
