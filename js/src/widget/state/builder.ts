import type { ImportNote, Policy, Preset, Problem, Purpose } from "../../types.js";
import { type Crawler, MAIN_CRAWLERS } from "../catalogue.js";
import { withoutEntry } from "../comments.js";
import type { ImportedPolicy } from "../engine/build.js";
import { IMPORTED_KEYS, type KeyPath, keyOf, read, readEntries, readList, write } from "../keypath.js";
import { CrawlerList } from "./crawler-list.js";
import { Job } from "./job.js";
import { Part } from "./part.js";
import type { Notice } from "./store.js";
import { Switches, switchesOf } from "./switches.js";
import type { KeptComment } from "./work.js";

/** The keys of a policy that list tables. */
export type TableList = "groups" | "expect" | "indexing";

interface Edit {
  field?: string;
  notice?: Notice;
  comments?: readonly KeptComment[];
}

/** The form. Any change in it makes the policy's file the current one. */
export class Builder extends Part {
  readonly crawlers = new CrawlerList(this.store);
  importing = false;
  /** Of each list, the entry that was opened, added or led to by a problem. It shows however far down it is. */
  readonly #chosen: Partial<Record<TableList, number>> = {};
  /** Each field's text as it was typed, with blank lines and all. It holds only for the policy that it led to. */
  #typed = { policy: {} as Policy, texts: new Map<string, string>() };
  readonly #mainAccess = new Job(this.store, "homePageAccess");
  readonly #listedAccess = new Job(this.store, "homePageAccess");

  /** The current file is hand-written, and the form shows it as a policy. It does unless it holds other work. */
  get showsImport(): boolean {
    const { policy, fileFromPolicy } = this.store.work;
    if (this.current.isBuilt) return false;
    return fileFromPolicy || IMPORTED_KEYS.every((key) => key === "site" || read(policy, [key]) === undefined);
  }

  /** False while the form waits for that import. */
  get ready(): boolean {
    return !this.showsImport || this.#draft !== undefined;
  }

  get policy(): Policy {
    return (this.#draft ?? this.store.work).policy;
  }

  get switches(): Switches {
    return switchesOf(this.policy);
  }

  get problems(): readonly Problem[] {
    return (this.#draft ?? this.current).problems;
  }

  /** What the import behind the form could not carry over. */
  get importNotes(): readonly ImportNote[] {
    const { isBuilt, lastImport } = this.current;
    return (isBuilt && lastImport?.file === this.store.work.file ? lastImport : this.#draft)?.notes ?? [];
  }

  get #draft(): ImportedPolicy | undefined {
    return this.showsImport ? this.current.imported : undefined;
  }

  /** Whether each main crawler may fetch the home page. It may be of an earlier file. */
  get homePageAccess(): Map<string, boolean> | undefined {
    if (this.current.bytes) this.#mainAccess.ask(this.current.bytes, MAIN_CRAWLERS);
    return this.#mainAccess.latest;
  }

  /** The same for other crawlers, but only of the current file. */
  homePageAccessOf(crawlers: readonly Crawler[]): Map<string, boolean> | undefined {
    const tokens = crawlers.map(({ token }) => token);
    return this.current.bytes && this.#listedAccess.ask(this.current.bytes, tokens);
  }

  /** Puts a policy in the hand-written file's place. */
  async importFile(): Promise<void> {
    const { store } = this;
    const { work } = store;
    if (this.importing) return;
    this.importing = true;
    store.refresh();
    const imported = await store.call((engine) => engine.importFile(work.file, work.policy));
    this.importing = false;
    store.refresh();
    if (!imported || work !== store.work) return;
    store.goTo("build");
    this.choose("groups", undefined);
    this.current.adopt(imported);
  }

  dismissNotes(): void {
    this.current.lastImport = undefined;
    this.store.goTo("build");
  }

  /** What a field shows: the text as it was typed, or else the policy's value. */
  textOf(path: KeyPath): string {
    const typed = this.#typed.policy === this.policy ? this.#typed.texts.get(keyOf(path)) : undefined;
    return typed ?? readList(this.policy, path).join("\n");
  }

  type(path: KeyPath, text: string, value: unknown): void {
    const field = keyOf(path);
    const texts = this.#typed.policy === this.policy ? this.#typed.texts : new Map();
    const policy = write(this.policy, path, value);
    this.#typed = { policy, texts: texts.set(field, text) };
    this.#edit(policy, { field });
  }

  set(path: KeyPath, value: unknown, edit?: Edit): void {
    this.#edit(write(this.policy, path, value), edit);
  }

  flip(switches: Switches): void {
    this.#edit(switches.policy);
  }

  switchPurpose(purpose: Purpose, blocked: boolean): void {
    const { policy } = this.switches.withPurpose(purpose, blocked);
    const names = this.switches.choicesLostIn(policy);
    this.#edit(policy, { notice: names.length > 0 ? { key: "crawlers.choicesReset", values: { names } } : undefined });
  }

  takeStance(stance: Preset, name: string): void {
    const { policy } = this.switches.withStance(stance);
    const choices = (policy: Policy) => readList(policy, ["block"]).length + readList(policy, ["except"]).length;
    const reset = choices(policy) !== choices(this.policy);
    const rulesStay = !new Switches(policy).takesStance(stance);
    const key = rulesStay ? "start.rulesStay" : "start.reset";
    this.#edit(policy, { notice: reset || rulesStay ? { key, values: { name } } : undefined });
  }

  count(list: TableList): number {
    return readEntries(this.policy, [list]).length;
  }

  /** One past the end is a new entry. It joins the policy with its first value, so that it does not start as an error. */
  chosen(list: TableList): number | undefined {
    const index = this.#chosen[list];
    return index && Math.min(index, this.count(list));
  }

  choose(list: TableList, index: number | undefined): void {
    this.#chosen[list] = index;
    this.store.refresh();
  }

  removeEntry(list: TableList, index: number): void {
    this.choose(list, undefined);
    if (index >= this.count(list)) return;
    const comments = withoutEntry((this.#draft ?? this.store.work).comments, list, index);
    this.set([list, index], undefined, { comments, notice: list === "groups" ? { key: "groups.removed" } : undefined });
  }

  #edit(policy: Policy, { field, notice, comments }: Edit = {}): void {
    if (!this.ready) return;
    const draft = this.#draft;
    const replacesFile = !this.current.isBuilt && !draft;
    this.store.edit(
      "policy",
      { ...(draft && this.current.adopting(draft)), ...(comments && { comments }), current: "policy", policy },
      { field, notice: replacesFile ? { key: "switch.toPolicyDone" } : notice },
    );
  }
}
