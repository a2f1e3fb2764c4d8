import type { Fix } from "../../types.js";
import type { Review } from "../engine/review.js";
import { splice } from "../file-text.js";
import { MAX_ROBOTS_BYTES } from "../limits.js";
import { Job } from "./job.js";
import { Part } from "./part.js";
import type { Notice } from "./store.js";
import { isEmptyPolicy, type Work } from "./work.js";

const NO_FILE = new Uint8Array();

/** The current file as text to edit, and what is wrong with it. */
export class Checker extends Part {
  readonly #review = new Job(this.store, "review");

  /** Until there is some work, the editor is empty and invites a file. */
  get file(): Uint8Array {
    return this.#blank ? NO_FILE : (this.current.shown ?? NO_FILE);
  }

  get empty(): boolean {
    return this.file.length === 0;
  }

  /** The text is not that of the policy as it is now, so editing it would lose some of the policy. */
  get locked(): boolean {
    return !this.#blank && !this.current.bytes;
  }

  /** The last review, which lags behind while the user types. */
  get review(): Review | undefined {
    return this.exactReview ?? this.#review.latest;
  }

  /** The review, if its offsets hold for the file as it is now. */
  get exactReview(): Review | undefined {
    if (!this.empty) return this.#review.ask(this.file);
    this.#review.forget();
    return undefined;
  }

  get failed(): boolean {
    return this.#review.failed;
  }

  get #blank(): boolean {
    return this.current.isBuilt && isEmptyPolicy(this.store.work.policy);
  }

  type(file: Uint8Array): void {
    this.store.edit("file", this.#editedTo(file), { field: "file" });
  }

  applyFix({ edits, wording, description: message }: Fix): void {
    const description = { wording, message };
    if (this.exactReview) this.#fixed(splice(this.file, edits), { key: "check.fixed", values: { description } });
  }

  async applySafeFixes(): Promise<void> {
    const { file } = this;
    const fixed = await this.store.call((engine) => engine.fix(file));
    if (fixed && file === this.file) this.#fixed(fixed, { key: "check.fixedSafe" });
  }

  refuseAsTooLarge(): void {
    this.store.tell({ key: "check.tooLarge", values: { limit: MAX_ROBOTS_BYTES >> 20 }, failure: true });
  }

  #editedTo(file: Uint8Array): Partial<Work> {
    return this.current.isBuilt ? { file, current: "file", fileFromPolicy: !this.#blank } : { file };
  }

  #fixed(file: Uint8Array, notice: Notice): void {
    if (this.locked) return;
    this.store.edit("fix", this.#editedTo(file), { notice });
    // The button that was pressed goes with its finding.
    this.store.host.focusOn("#findings");
  }
}
