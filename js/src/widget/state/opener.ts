import { encode } from "../file-text.js";
import { POLICY_NAME } from "../keypath.js";
import { MAX_ROBOTS_BYTES } from "../limits.js";
import { Part } from "./part.js";
import type { Work } from "./work.js";

const SERVED_NAME = /\.(txt|html?)$|^[^.]*$/i;

const EXAMPLE = `User-agent: *
Disallow: /cart/
Dissallow: /checkout/
Disallow: https://example.com/drafts/
Disallow: /js/

User-agent: bingbot
Crawl-delay: 5

User-agent: GPTBot
Disallow: /

Sitemap: /sitemap.xml
`;

const openedNotice = (name: string) => ({ key: "policy.opened", values: { name } }) as const;

/** Opens a robots.txt or a policy, in any view. What is refused leaves the work as it was. */
export class Opener extends Part {
  async open(file: File): Promise<void> {
    if (POLICY_NAME.test(file.name)) return this.#openPolicy(file);
    const { store } = this;
    const values = { name: file.name, limit: MAX_ROBOTS_BYTES >> 20 };
    if (file.size > MAX_ROBOTS_BYTES) return store.tell({ key: "file.tooLarge", values, failure: true });
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) return store.tell({ key: "file.unreadable", values, failure: true });
    const text = new TextDecoder().decode(content);
    if (text.trim() === "") return store.tell({ key: "file.empty", values, failure: true });
    // Check takes whatever a site might serve in a robots.txt's place, since telling what is wrong with it is its job.
    const isRobots =
      /^robots/i.test(file.name) ||
      /^[ \t]*user-agent[ \t]*:/im.test(text) ||
      (store.view === "check" && SERVED_NAME.test(file.name));
    return isRobots ? this.openRobots(new Uint8Array(content), file.name) : this.#openPolicy(file);
  }

  /** Text that was pasted has no name. */
  openRobots(bytes: Uint8Array, name = ""): void {
    const notice = name ? openedNotice(name) : undefined;
    this.store.edit(
      "open",
      { current: "file", file: bytes, fileFromPolicy: false, original: { name, bytes } },
      { notice },
    );
  }

  /** Goes back to the policy, or to the hand-written file, that the current file took the place of. */
  switchTo(current: Work["current"]): void {
    const key = current === "file" ? "switch.toFileDone" : "switch.toPolicyDone";
    this.store.edit("switch", { current }, { notice: { key } });
  }

  openExample(): void {
    this.openRobots(encode(EXAMPLE), "example-robots.txt");
  }

  async #openPolicy(file: File): Promise<void> {
    const source = await this.store.call((engine) => engine.readPolicyFile(file));
    if (!source) return;
    this.current.forgetLastGood();
    this.store.edit(
      "open",
      { ...source, current: "policy", policyFrom: file.name },
      { notice: openedNotice(file.name) },
    );
  }

  /** Opens the policy that was pasted in a robots.txt's place. */
  async openPastedPolicy(): Promise<void> {
    const { store } = this;
    const source = await store.call((engine) => engine.readPolicyFile(new File([store.work.file as BlobPart], "")));
    if (!source) return;
    store.edit("open", { ...source, current: "policy", policyFrom: "", file: new Uint8Array(), original: undefined });
    store.goTo("build");
  }
}
