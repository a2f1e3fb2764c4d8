import { sameBytes } from "../../bytes.js";
import type { Difference, Problem } from "../../types.js";
import type { Built, ImportedPolicy, Output } from "../engine/build.js";
import type { Message } from "../labels.js";
import { Job } from "./job.js";
import type { Store } from "./store.js";
import type { PolicySource, Work } from "./work.js";

/** The one robots.txt that every view shows, and what follows from it. */
export class CurrentFile {
  /** The last file that the policy wrote, also when the policy has since gone wrong. */
  lastGood?: Output;
  readonly #build: Job<"build">;
  readonly #import: Job<"importFile">;
  readonly #highlights: Job<"highlight">;
  readonly #difference: Job<"diff">;
  /** What the import that became the policy could not carry over, and the file that it was of. */
  lastImport?: Pick<ImportedPolicy, "notes"> & { file: Uint8Array };

  constructor(private readonly store: Store) {
    this.#build = new Job(store, "build", (built) => this.#built(built));
    this.#import = new Job(store, "importFile");
    this.#highlights = new Job(store, "highlight");
    this.#difference = new Job(store, "diff");
  }

  /** Whether it is written from the policy, and not by hand. */
  get isBuilt(): boolean {
    return this.store.work.current === "policy";
  }

  /** What views show. It lags behind a policy that is being written or has problems. */
  get shown(): Uint8Array | undefined {
    return this.isBuilt ? this.lastGood?.bytes : this.store.work.file;
  }

  /** The file, unless it is being written or the policy has problems. */
  get bytes(): Uint8Array | undefined {
    return this.isBuilt ? this.output?.bytes : this.store.work.file;
  }

  /** The file of the policy as it is now, whether or not that is the current file. */
  get output(): Output | undefined {
    return this.#build.resultFor(this.store.work.policy)?.output;
  }

  /** Of `shown`. */
  get highlights(): Uint32Array | undefined {
    return this.isBuilt ? this.lastGood?.highlights : this.#highlights.ask(this.store.work.file);
  }

  get problems(): readonly Problem[] {
    return this.#build.latest?.problems ?? [];
  }

  /** The policy's problems keep it from being written. */
  get stale(): boolean {
    return this.isBuilt && this.problems.length > 0;
  }

  /** Where it came from. */
  get origin(): Message {
    const { policyFrom, file, fileFromPolicy, original } = this.store.work;
    if (this.isBuilt) return { key: policyFrom ? "origin.builtFrom" : "origin.built", values: { name: policyFrom } };
    if (fileFromPolicy) return { key: "origin.builtThenEdited" };
    const untouched = original && sameBytes(original.bytes, file);
    if (!original?.name) return { key: untouched ? "origin.given" : "origin.typed" };
    return { key: untouched ? "origin.opened" : "origin.edited", values: { name: original.name } };
  }

  /** From the file that was opened to this one. */
  get difference(): Difference | undefined {
    return this.#difference.latest;
  }

  /** Whether `difference` is of the two files as they are now. */
  get compared(): boolean {
    const { original } = this.store.work;
    return Boolean(original && this.bytes && this.#difference.resultFor(original.bytes, this.bytes));
  }

  /** A hand-written file as a policy, once the engine has answered. */
  get imported(): ImportedPolicy | undefined {
    return this.isBuilt ? undefined : this.#import.ask(this.store.work.file, this.store.work.policy);
  }

  /** The policy that it is written from, or else its import. */
  get source(): PolicySource | undefined {
    return this.isBuilt ? this.store.work : this.imported;
  }

  /** Makes an import of the hand-written file the policy, in a step of its own. */
  adopt(imported: ImportedPolicy): void {
    this.forgetLastGood();
    this.store.edit("import", this.adopting(imported), { notice: { key: "import.done" } });
  }

  /** Keeps an import's notes, and gives the changes to the work that put it in the hand-written file's place. */
  adopting({ policy, comments, notes }: ImportedPolicy): Partial<Work> {
    const { work } = this.store;
    this.lastImport = { file: work.file, notes };
    // Comments beside rules are not written to the file, so they could not come back from it.
    if (work.fileFromPolicy) return { current: "policy", policy, comments: [...work.comments, ...comments] };
    const original = work.original ?? { name: "", bytes: work.file };
    return { current: "policy", policy, comments, original, policyFrom: original.name || "robots.txt" };
  }

  build(): void {
    this.#build.ask(this.store.work.policy);
  }

  /** For when another policy comes, so that the file of the one before never stands in for it. */
  forgetLastGood(): void {
    this.lastGood = undefined;
    this.#build.forget();
  }

  compare(): void {
    const { original } = this.store.work;
    if (!original) this.#difference.forget();
    else if (this.bytes) this.#difference.ask(original.bytes, this.bytes);
  }

  #built({ output, problems }: Built): void {
    const { store } = this;
    const { policy } = store.work;
    this.lastGood = output ?? this.lastGood;
    if (!store.changeIsDue || !this.#build.resultFor(policy)) return;
    store.changeIsDue = false;
    store.emit("change", { policy: structuredClone(policy), output: output?.text ?? null, problems });
  }
}
