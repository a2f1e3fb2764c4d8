import { encode } from "../file-text.js";
import { POLICY_NAME } from "../keypath.js";
import { MAX_ROBOTS_BYTES } from "../limits.js";
import type { CurrentFile } from "./current-file.js";
import type { Store } from "./store.js";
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

/** Opens a robots.txt or a policy, in any view. What is refused leaves the work as it was. */
export class Opener {
  constructor(
    private readonly store: Store,
    private readonly current: CurrentFile,
  ) {}

  async open(file: File): Promise<void> {
    if (POLICY_NAME.test(file.name)) return this.openPolicy(file);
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
    return isRobots ? this.openRobots(new Uint8Array(content), file.name) : this.openPolicy(file);
  }

  /** Text that was pasted has no name. */
  openRobots(bytes: Uint8Array, name = ""): void {
    this.store.edit(
      "open",
      { current: "file", file: bytes, fileFromPolicy: false, original: { name, bytes } },
      { notice: name ? { key: "policy.opened", values: { name } } : undefined },
    );
  }

  /** Goes back to the policy, or to the hand-written file, that the current file took the place of. */
  switchTo(current: Work["current"]): void {
    this.store.edit(
      "switch",
      { current },
      { notice: { key: current === "file" ? "switch.toFileDone" : "switch.toPolicyDone" } },
    );
  }

  openExample(): void {
    this.openRobots(encode(EXAMPLE), "example-robots.txt");
  }

  async openPolicy(file: File): Promise<void> {
    const read = await this.store.call((engine) => engine.readPolicyFile(file));
    if (read?.refusal) this.store.tell({ ...read.refusal, failure: true });
    if (!read?.opened) return;
    const { name } = file;
    this.current.forgetLastGood();
    this.store.edit(
      "open",
      { ...read.opened, current: "policy", policyFrom: name },
      { notice: { key: "policy.opened", values: { name } } },
    );
  }

  /** Opens the policy that was pasted in a robots.txt's place. */
  async openPastedPolicy(): Promise<void> {
    const { store } = this;
    const read = await store.call((engine) => engine.readPolicyFile(new File([store.work.file as BlobPart], "")));
    if (!read?.opened) return;
    store.edit("open", {
      ...read.opened,
      current: "policy",
      policyFrom: "",
      file: new Uint8Array(),
      original: undefined,
    });
    store.goTo("build");
  }
}
