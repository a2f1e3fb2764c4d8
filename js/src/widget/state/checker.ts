import type { Fix } from "../../types.js";
import { FileEditor } from "../code/file-editor.js";
import type { Review } from "../engine/review.js";
import { encode, splice } from "../file-text.js";
import type { Message } from "../labels.js";
import { MAX_ROBOTS_BYTES } from "../limits.js";
import { Job } from "./job.js";
import type { Session } from "./session.js";

export const FINDINGS_AT_A_TIME = 30;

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

/** An existing robots.txt, and what is wrong with it. */
export class Checker {
  readonly editor: FileEditor;
  findingsShown = FINDINGS_AT_A_TIME;
  importing = false;
  readonly #review: Job<[Uint8Array], Review>;

  constructor(private readonly session: Session) {
    this.editor = new FileEditor({
      edited: () => session.edited(),
      overflowed: () => this.#overflowed(),
      fix: (fix) => this.applyFix(fix),
      fixLabel: () => session.t("check.fix"),
    });
    this.#review = new Job(
      session,
      (engine, file) => engine.review(file),
      (review, file) => file === this.file && this.editor.annotate(review),
    );
  }

  get file(): Uint8Array {
    return this.editor.file;
  }

  get empty(): boolean {
    return this.file.length === 0;
  }

  /** The last review, which lags behind while the user types. */
  get review(): Review | undefined {
    return this.#review.result;
  }

  /** Whether the review's offsets hold for the file as it is now. */
  get current(): boolean {
    return this.#review.current !== undefined;
  }

  get failed(): boolean {
    return this.#review.failed;
  }

  synchronise(): void {
    if (this.empty && this.review) {
      this.#review.forget();
      this.editor.annotate({ findings: [] });
    }
    if (!this.empty) this.#review.ask(this.file);
  }

  /** Takes a file from the page. */
  load(file: Uint8Array): void {
    // Later, since a policy that the page sets along with it clears the notice.
    if (file.length > MAX_ROBOTS_BYTES) queueMicrotask(() => this.#overflowed());
    else this.editor.load(new Uint8Array(file));
  }

  async open(file: File): Promise<void> {
    const values = { name: file.name, limit: MAX_ROBOTS_BYTES >> 20 };
    if (file.size > MAX_ROBOTS_BYTES) return this.session.tell({ key: "file.tooLarge", values, failure: true });
    try {
      this.editor.replace(new Uint8Array(await file.arrayBuffer()));
    } catch {
      this.session.tell({ key: "file.unreadable", values, failure: true });
    }
  }

  openExample(): void {
    this.editor.replace(encode(EXAMPLE));
  }

  applyFix({ edits, description }: Fix): void {
    this.synchronise();
    if (this.current) this.#fixed(splice(this.file, edits), { key: "check.fixed", values: { description } });
  }

  async applySafeFixes(): Promise<void> {
    const { file } = this;
    const fixed = await this.session.call((engine) => engine.fix(file));
    if (fixed && file === this.file) this.#fixed(fixed, { key: "check.fixedSafe" });
  }

  async importIntoBuilder(): Promise<void> {
    if (this.importing) return;
    this.importing = true;
    this.session.refresh();
    const report = await this.session.call((engine) => engine.importFile(this.file, this.session.builder.site));
    this.importing = false;
    if (!report) return;
    this.session.show("build");
    this.session.builder.adopt(report);
    this.session.host.focusOn("#import-report");
  }

  async openAsPolicy(): Promise<void> {
    this.session.goTo("build");
    await this.session.builder.open(new File([this.editor.text], this.session.t("take.policy.title")));
  }

  #overflowed(): void {
    this.session.tell({ key: "check.tooLarge", values: { limit: MAX_ROBOTS_BYTES >> 20 }, failure: true });
  }

  #fixed(file: Uint8Array, message: Message): void {
    this.editor.replace(file);
    this.session.tell({ ...message, undo: () => this.editor.undo() });
    // The button that was pressed goes with its finding.
    this.session.host.focusOn("#findings");
  }
}
