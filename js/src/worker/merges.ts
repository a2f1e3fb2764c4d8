import { sameBytes } from "../bytes.js";
import type { Edition } from "./edition.js";
import { type Ask, askOrigin, type OriginAnswer, storeBase, storedBase } from "./origin.js";
import type { Merge } from "./program.js";
import type { Merged, Site } from "./site.js";

interface Host {
  /** None until a merge succeeds. It is the site's production edition while the origin only seems to have no file. */
  edition?: Edition | undefined;
  /** When the origin is next asked. */
  due: number;
  /** While it is being asked: when another request may take over, should the one that asks be cancelled. */
  askingUntil: number;
  /** The last that was logged. */
  failure?: string | undefined;
}

const SAMPLE_BASE = "User-agent: *\nDisallow: /*?a=\nAllow: /b/\n\nUser-agent: GPTBot\nDisallow: /c$\nSitemap: /d\n";

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The merged edition of each site, such as "https://example.com". */
export class Merges {
  readonly #hosts = new Map<string, Host>();

  constructor(readonly site: Site) {
    // V8 compiles a function at its first call, and global scope has far more CPU time for that than a request.
    site.merge({ status: 200, contentType: "", body: new TextEncoder().encode(SAMPLE_BASE) });
  }

  /** Gives an edition only if the origin need not be asked yet. */
  fresh(name: string): Edition | undefined {
    const host = this.#hosts.get(name);
    return host && Date.now() < host.due ? host.edition : undefined;
  }

  /** Gives none if the origin fails, and there is no earlier merge. It never rejects. */
  async get(name: string, upstream: Ask, ctx: unknown): Promise<Edition | undefined> {
    const { timeout, waitAfter, refreshAfter } = this.site.prepared.merging;
    const context = ctx as { waitUntil?(work: Promise<unknown>): void } | undefined;
    const host = this.#hosts.get(name) ?? { due: 0, askingUntil: 0 };
    this.#hosts.set(name, host);
    for (let pause = 2; Date.now() >= host.due; pause = Math.min(2 * pause, 100)) {
      const usable = host.edition && Date.now() - host.due < waitAfter - refreshAfter;
      if (Date.now() >= host.askingUntil) {
        host.askingUntil = Date.now() + timeout + 1000;
        const refreshed = this.#refresh(name, host, upstream);
        context?.waitUntil?.(refreshed);
        if (!usable || !context?.waitUntil) await refreshed;
        break;
      }
      if (usable) break;
      // Not the other request's promise, which never settles if workerd cancels that request's I/O.
      await sleep(pause);
    }
    return host.edition;
  }

  /**
   * The origin may show the Worker a challenge that looks like an ordinary page, and show a crawler the file. So while
   * it only seems to have none, each visitor gets what the origin gives that visitor, and no one else does.
   */
  async askAs({ headers }: Request, name: string, upstream: Ask): Promise<Edition | undefined> {
    const { merging } = this.site.prepared;
    const identity = Object.fromEntries([...headers].filter(([header]) => merging.identityHeaders.includes(header)));
    const answer = await askOrigin(name, upstream, merging, identity).catch(() => undefined);
    const merged = answer && this.site.merge(answer);
    return merged?.isPage ? this.site.production : merged?.edition;
  }

  async #refresh(name: string, host: Host, upstream: Ask): Promise<void> {
    let { edition, failure, isPage } = await askOrigin(name, upstream, this.site.prepared.merging).then(
      (answer) => this.#merge(name, answer, host.edition),
      (error): Merged => ({ failure: String(error?.message ?? error) }),
    );
    const confirmed = edition?.merge?.base;
    if (failure) {
      const stored = !host.edition?.merge && (await storedBase(name));
      edition = stored ? this.#merge(name, stored).edition : host.edition;
      if (isPage && !hasBase(edition)) [edition, failure] = [this.site.production, undefined];
    }
    if (failure && failure !== host.failure) {
      const served = edition ? "The last good file is served." : "/robots.txt answers 503.";
      console.error(`crawlrules: the robots.txt of ${name} is not merged: ${failure}. ${served}`);
    }
    const { retryAfter, refreshAfter } = this.site.prepared.merging;
    Object.assign(host, { edition, failure, askingUntil: 0, due: Date.now() + (failure ? retryAfter : refreshAfter) });
    this.#keep(name, host);
    if (confirmed) await storeBase(name, confirmed);
  }

  #merge(name: string, answer: OriginAnswer, before?: Edition): Merged {
    if (answer.status === 200 && hasBase(before) && sameBytes(before.merge.base, answer.body))
      return { edition: before };
    const merged = this.site.merge(answer);
    for (const warning of merged.warnings ?? []) console.warn(`crawlrules: ${name}: ${warning}`);
    return merged;
  }

  /** Past the bounds, hosts without a file of their own go first, since clients can make those up. */
  #keep(name: string, host: Host): void {
    this.#hosts.delete(name);
    this.#hosts.set(name, host);
    const { maxHosts, maxBytes } = this.site.prepared.merging;
    let bytes = 0;
    for (const { edition } of this.#hosts.values()) bytes += edition?.merge?.file.length ?? 0;
    for (const withBase of [false, true]) {
      for (const [oldest, { edition }] of this.#hosts) {
        if (this.#hosts.size <= maxHosts && bytes <= maxBytes) return;
        if (oldest === name || (hasBase(edition) && !withBase)) continue;
        bytes -= edition?.merge?.file.length ?? 0;
        this.#hosts.delete(oldest);
      }
    }
  }
}

const hasBase = (edition?: Edition): edition is Edition & { merge: Merge } => Boolean(edition?.merge?.base.length);
