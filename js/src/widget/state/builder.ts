import type { ImportNote, Policy, Preset, Problem, Purpose } from "../../types.js";
import { MAIN_CRAWLERS } from "../catalogue.js";
import { withoutEntry } from "../comments.js";
import type { ImportedPolicy } from "../engine/build.js";
import { IMPORTED_KEYS, type KeyPath, keyOf, read, readEntries, readList, write } from "../keypath.js";
import { CrawlerList } from "./crawler-list.js";
import type { CurrentFile } from "./current-file.js";
import { Job } from "./job.js";
import type { Notice, Store } from "./store.js";
import { Switches } from "./switches.js";
import type { KeptComment } from "./work.js";

export const GROUPS_AT_A_TIME = 20;
/** Each has two editors, which are slow to make. */
export const EXPECTATIONS_AT_A_TIME = 3;

interface Edit {
  field?: string;
  notice?: Notice;
  comments?: readonly KeptComment[];
}

/** The form. Any change in it makes the policy's file the current one. */
export class Builder {
  readonly crawlers = new CrawlerList(() => this.store.wording);
  importing = false;
  openGroup?: number;
  groupsShown = GROUPS_AT_A_TIME;
  /** One past those shown, that a problem has led to. */
  soughtExpectation?: number;
  /** One past those shown, that is new or that a problem has led to. */
  soughtIndexing?: number;
  indexingShown = EXPECTATIONS_AT_A_TIME;
  expectationsShown = EXPECTATIONS_AT_A_TIME;
  #switches = new Switches({});
  /** Each field's text as it was typed, with blank lines and all. It holds only for the policy that it led to. */
  #typed = { policy: {} as Policy, texts: new Map<string, string>() };
  #lastImport?: { file: Uint8Array; notes: readonly ImportNote[] };
  readonly #access: Job<[Uint8Array, string], Map<string, boolean>>;

  constructor(
    private readonly store: Store,
    private readonly current: CurrentFile,
  ) {
    this.#access = new Job(store, (engine, file, tokens) => engine.homePageAccess(file, tokens.split("\n")));
  }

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
    if (this.#switches.policy !== this.policy) this.#switches = new Switches(this.policy);
    return this.#switches;
  }

  get site(): string {
    return readList(this.policy, ["site"])[0] ?? "";
  }

  get problems(): readonly Problem[] {
    return (this.#draft ?? this.current).problems;
  }

  /** What the import behind the form could not carry over. */
  get importNotes(): readonly ImportNote[] {
    const adopted = this.current.isBuilt && this.#lastImport?.file === this.store.work.file;
    return (adopted ? this.#lastImport : this.#draft)?.notes ?? [];
  }

  get #draft(): ImportedPolicy | undefined {
    return this.showsImport ? this.current.imported : undefined;
  }

  /** Whether the file shown lets a crawler fetch the home page, once the core has said. */
  reachesHomePage(token: string): boolean | undefined {
    return this.#access.result?.get(token);
  }

  /** As `reachesHomePage`, but false only when that is known of the current file. */
  keptOut(token: string): boolean {
    return this.current.bytes !== undefined && this.#access.current?.get(token) === false;
  }

  synchronise(): void {
    this.current.askForHighlights();
    if (this.showsImport) this.current.askForImport();
    const tokens = [...MAIN_CRAWLERS, ...this.crawlers.visible.map(({ token }) => token)];
    if (this.current.bytes) this.#access.ask(this.current.bytes, tokens.join("\n"));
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
    this.adopt(imported);
  }

  /** Makes an import of the hand-written file the form's policy. */
  adopt(imported: ImportedPolicy): void {
    this.#lastImport = { file: this.store.work.file, notes: imported.notes };
    this.openGroup = undefined;
    this.current.forgetLastGood();
    this.store.edit("import", this.current.adopting(imported), { notice: { key: "import.done" } });
  }

  dismissNotes(): void {
    this.#lastImport = undefined;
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
    const policy = write(this.policy, path, value) as Policy;
    this.#typed = { policy, texts: texts.set(field, text) };
    this.#edit(policy, { field });
  }

  set(path: KeyPath, value: unknown, edit?: Edit): void {
    this.#edit(write(this.policy, path, value) as Policy, edit);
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

  removeKey(name: string): void {
    this.set([name], undefined, { notice: { key: "kept.removed", values: { name } } });
  }

  /** A new group joins the policy with its first value, so that it does not start as an error. */
  addGroup(): void {
    this.showGroup(readEntries(this.policy, ["groups"]).length);
  }

  showGroup(index: number | undefined): void {
    this.openGroup = index;
    this.store.refresh();
  }

  /** Brings the entry of a problem's key into the form. */
  reveal(key: string): void {
    const [, list, index] = /^(groups|expect|indexing)\[(\d+)\]/.exec(key) ?? [];
    if (list === "groups") this.openGroup = Number(index);
    if (list === "expect") this.soughtExpectation = Number(index);
    if (list === "indexing") this.soughtIndexing = Number(index);
    this.store.refresh();
  }

  removeGroup(index: number): void {
    this.showGroup(undefined);
    this.removeEntry("groups", index, { key: "groups.removed" });
  }

  removeEntry(list: "groups" | "indexing", index: number, notice?: Notice): void {
    if (index >= readEntries(this.policy, [list]).length) return;
    const comments = withoutEntry((this.#draft ?? this.store.work).comments, list, index);
    this.set([list, index], undefined, { comments, notice });
  }

  #edit(policy: Policy, { field, notice, comments }: Edit = {}): void {
    if (!this.ready) return;
    const draft = this.#draft;
    if (draft) this.#lastImport = { file: this.store.work.file, notes: draft.notes };
    const replacesFile = !this.current.isBuilt && !draft;
    this.store.edit(
      "policy",
      { ...(draft && this.current.adopting(draft)), ...(comments && { comments }), current: "policy", policy },
      { field, notice: replacesFile ? { key: "switch.toPolicyDone" } : notice },
    );
  }
}
