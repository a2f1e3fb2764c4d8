import type { Difference, Policy, Problem } from "../../types.js";
import type { Built, ImportedPolicy, Output } from "../engine/build.js";
import type { Highlights } from "../engine/highlights.js";
import { sameBytes } from "../file-text.js";
import type { Message } from "../labels.js";
import { Job } from "./job.js";
import type { Store } from "./store.js";
import type { Work } from "./work.js";

/** The one robots.txt that every view shows, and what follows from it. */
export class CurrentFile {
  /** The last file that the policy wrote, also when the policy has since gone wrong. */
  lastGood?: Output;
  readonly #build: Job<[Policy], Built>;
  readonly #import: Job<[Uint8Array, Policy], ImportedPolicy>;
  readonly #highlights: Job<[Uint8Array], Highlights>;
  readonly #difference: Job<[Uint8Array, Uint8Array], Difference>;

  constructor(private readonly store: Store) {
    this.#build = new Job(
      store,
      (engine, policy) => engine.build(policy),
      (built, policy) => this.#built(built, policy),
    );
    this.#import = new Job(store, (engine, file, policy) => engine.importFile(file, policy));
    this.#highlights = new Job(store, (engine, file) => engine.highlight(file));
    this.#difference = new Job(store, (engine, before, after) => engine.diff(before, after));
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

  /** Of the hand-written file, once `askForHighlights` has been answered. */
  get highlights(): Highlights | undefined {
    return this.#highlights.resultFor(this.store.work.file);
  }

  get problems(): readonly Problem[] {
    return this.#build.result?.problems ?? [];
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
    return this.#difference.result;
  }

  /** Whether `difference` is of the two files as they are now. */
  get compared(): boolean {
    const { original } = this.store.work;
    return Boolean(original && this.bytes && this.#difference.resultFor(original.bytes, this.bytes));
  }

  /** The hand-written file as a policy, once `askForImport` has been answered. */
  get imported(): ImportedPolicy | undefined {
    return this.#import.resultFor(this.store.work.file, this.store.work.policy);
  }

  /** The changes to the work that put an import in the hand-written file's place. */
  adopting({ policy, comments }: ImportedPolicy): Pick<Work, "policy" | "comments"> & Partial<Work> {
    const { work } = this.store;
    if (work.fileFromPolicy) {
      // Comments beside rules are not written to the file, so they could not come back from it.
      return { current: "policy", policy, comments: [...work.comments, ...comments] };
    }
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

  askForHighlights(): void {
    if (!this.isBuilt) this.#highlights.ask(this.store.work.file);
  }

  askForImport(): void {
    this.#import.ask(this.store.work.file, this.store.work.policy);
  }

  compare(): void {
    const { original } = this.store.work;
    if (!original) this.#difference.forget();
    else if (this.bytes) this.#difference.ask(original.bytes, this.bytes);
  }

  #built({ output, problems }: Built, policy: Policy): void {
    const { store } = this;
    this.lastGood = output ?? this.lastGood;
    if (policy !== store.work.policy || !store.changeIsDue) return;
    store.changeIsDue = false;
    store.host.changed({ policy: structuredClone(policy), output: output?.text ?? null, problems });
  }
}
