import type { Format, Serialised } from "../engine/formats.js";
import { decode } from "../file-text.js";
import { copy, download } from "./hand-over.js";
import { Job } from "./job.js";
import { Part } from "./part.js";

export const FILE_NAMES: Record<Format | "robots", string> = {
  robots: "robots.txt",
  toml: "crawlrules.toml",
  yaml: "crawlrules.yaml",
  json: "crawlrules.json",
  hugo: "hugo.toml",
  worker: "worker.js",
  merge: "worker.js",
  nginx: "crawlrules.conf",
  apache: "crawlrules.conf",
  caddy: "crawlrules.caddy",
  haproxy: "crawlrules.cfg",
};

/** Copies and downloads of the current file, as it is or in another format. */
export class Takeaway extends Part {
  readonly #text = new Job(this.store, "serialise");

  get format(): Format | "robots" {
    const { product, policyFormat, server } = this.store.display;
    return product === "policy" ? policyFormat : product === "server" ? server : product;
  }

  /** Whether the current file's policy has problems. That of a hand-written file is its import. */
  get blocked(): boolean {
    const { current } = this;
    return current.isBuilt ? current.stale : this.format !== "robots" && Boolean(current.imported?.problems.length);
  }

  /** The current file in the chosen format, unless that is robots.txt itself. */
  get text(): string | undefined {
    return this.serialised?.text;
  }

  get serialised(): Serialised | undefined {
    const { current, format } = this;
    if (format === "robots" || this.blocked || !current.bytes || !current.source) return undefined;
    return this.#text.ask(current.source.policy, current.source.comments, format);
  }

  copy(format: Format | "robots"): Promise<void> {
    const text = format === "robots" ? this.#robots().then((file) => file && decode(file)) : Promise.resolve(this.text);
    return copy(this.store, FILE_NAMES[format], text);
  }

  async download(format: Format | "robots"): Promise<void> {
    const content = format === "robots" ? await this.#robots() : this.text;
    if (content !== undefined) download(this.store, FILE_NAMES[format], content as BlobPart);
  }

  /** A click may come before the last edit's file has. */
  async #robots(): Promise<Uint8Array | undefined> {
    const { policy } = this.store.work;
    return this.current.bytes ?? (await this.store.call((engine) => engine.build(policy)))?.output?.bytes;
  }
}
