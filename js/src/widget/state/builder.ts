import type { Policy, Preset, Problem } from "../../types.js";
import { findCrawler, MAIN_CRAWLERS } from "../catalogue.js";
import type { Built, ImportReport, Output } from "../engine/build.js";
import type { Message } from "../labels.js";
import { CrawlerList } from "./crawler-list.js";
import { Job } from "./job.js";
import { isTable, type KeyPath, keyOf, readEntries, readList, write } from "./keypath.js";
import type { Session } from "./session.js";
import { Switches } from "./switches.js";

/** The keys that a robots.txt, with the site that serves it, can speak for. An import replaces these and keeps the rest. */
export const IMPORTED_KEYS = "site presets disallow allow block except crawlDelay sitemaps extra signals groups".split(
  " ",
);

export const GROUPS_AT_A_TIME = 20;
/** Each has two editors, which are slow to make. */
export const EXPECTATIONS_AT_A_TIME = 3;

/** The policy being edited, and its file. */
export class Builder {
  switches = new Switches({});
  readonly crawlers = new CrawlerList();
  /** The last file that was written, also when the policy has since gone wrong. */
  lastGood?: Output;
  importReport?: ImportReport;
  openGroup?: number;
  groupsShown = GROUPS_AT_A_TIME;
  /** One past those shown, that a problem has led to. */
  soughtExpectation?: number;
  expectationsShown = EXPECTATIONS_AT_A_TIME;
  readonly #typed = new Map<string, string>();
  readonly #build: Job<[Policy], Built>;
  readonly #access: Job<[string, string], Map<string, boolean>>;
  #unannounced = false;

  constructor(private readonly session: Session) {
    this.#build = new Job(
      session,
      (engine, policy) => engine.build(policy),
      (built, policy) => this.#built(built, policy),
    );
    this.#access = new Job(session, (engine, text, tokens) => engine.homePageAccess(text, tokens.split("\n")));
  }

  get policy(): Policy {
    return this.switches.policy;
  }

  get site(): string {
    return readList(this.policy, ["site"])[0] ?? "";
  }

  get problems(): readonly Problem[] {
    return (this.#build.result?.problems ?? []).map((problem) => this.#inTheFormsWords(problem));
  }

  get stale(): boolean {
    return Boolean(this.#build.result?.problems.length);
  }

  /** The file of the policy as it is now. */
  get output(): Output | undefined {
    return this.#build.current?.output;
  }

  /** Whether the last good file lets a crawler fetch the home page, once the core has said. */
  reachesHomePage(token: string): boolean | undefined {
    return this.#access.result?.get(token);
  }

  /** As `reachesHomePage`, but false only when that is known of the policy as it is now. */
  keptOut(token: string): boolean {
    return this.output !== undefined && this.#access.current?.get(token) === false;
  }

  synchronise(): void {
    this.#build.ask(this.policy);
    if (this.output && this.session.view === "build") {
      const tokens = [...MAIN_CRAWLERS, ...this.crawlers.visible.map(({ token }) => token)];
      this.#access.ask(this.output.text, tokens.join("\n"));
    }
  }

  /** Takes a policy from the page. */
  load(policy: Policy): void {
    this.lastGood = undefined;
    this.#unannounced = false;
    this.#startOver(policy);
    this.session.tell(undefined);
  }

  async open(file: File): Promise<void> {
    const read = await this.session.call((engine) => engine.readPolicyFile(file));
    if (read?.refusal) this.session.tell({ ...read.refusal, failure: true });
    if (read?.policy) this.#replace(read.policy, { key: "policy.opened", values: { name: file.name } });
  }

  /** What a field shows: the text as it was typed, or else the policy's value. */
  textOf(path: KeyPath): string {
    return this.#typed.get(keyOf(path)) ?? readList(this.policy, path).join("\n");
  }

  type(path: KeyPath, text: string, value: unknown): void {
    this.#typed.set(keyOf(path), text);
    this.set(path, value);
  }

  set(path: KeyPath, value: unknown): void {
    this.flip(new Switches(write(this.policy, path, value) as Policy));
  }

  flip(switches: Switches): void {
    this.switches = switches;
    this.#unannounced = true;
    this.session.edited();
  }

  takeStance(stance: Preset, title: string): void {
    const next = this.switches.withStance(stance);
    const choices = (policy: Policy) => readList(policy, ["block"]).length + readList(policy, ["except"]).length;
    if (choices(next.policy) === choices(this.policy)) this.flip(next);
    else this.#replace(next.policy, { key: "start.reset", values: { name: title } });
  }

  removeKey(name: string): void {
    this.#replace(write(this.policy, [name], undefined) as Policy, { key: "kept.removed", values: { name } });
  }

  /** A new group joins the policy with its first value, so that it does not start as an error. */
  addGroup(): void {
    this.showGroup(readEntries(this.policy, ["groups"]).length);
  }

  showGroup(index: number | undefined): void {
    this.openGroup = index;
    this.session.refresh();
  }

  /** Brings the group or the expectation of a problem's key into the form. */
  reveal(key: string): void {
    const [, list, index] = /^(groups|expect)\[(\d+)\]/.exec(key) ?? [];
    if (list === "groups") this.openGroup = Number(index);
    if (list === "expect") this.soughtExpectation = Number(index);
    this.session.refresh();
  }

  removeGroup(index: number): void {
    if (index >= readEntries(this.policy, ["groups"]).length) this.showGroup(undefined);
    else this.#replace(write(this.policy, ["groups", index], undefined) as Policy, { key: "groups.removed" });
  }

  adopt(report: ImportReport): void {
    const kept = IMPORTED_KEYS.reduce<unknown>((policy, key) => write(policy, [key], undefined), this.policy);
    this.#replace({ ...report.policy, ...(isTable(kept) ? kept : {}) }, { key: "import.done" });
    this.importReport = report;
  }

  /** The core would have a blocked crawler of a group added to `except`, which the form shows as a switch. */
  #inTheFormsWords(problem: Problem): Problem {
    const [, group, agent] = /^groups\[(\d+)\]\.agents\[(\d+)\]$/.exec(problem.key) ?? [];
    if (!group) return problem;
    const crawler = findCrawler(readList(this.policy, ["groups", Number(group), "agents"])[Number(agent)] ?? "");
    if (!crawler || !this.switches.blocks(crawler)) return problem;
    return { ...problem, message: this.session.t("groups.blocked", { name: `"${crawler.token}"` }) };
  }

  #replace(policy: Policy, message: Message): void {
    const before = this.policy;
    const undo = () => {
      this.#startOver(before);
      this.flip(this.switches);
    };
    this.#startOver(policy);
    this.#unannounced = true;
    this.session.edited({ ...message, undo });
  }

  #startOver(policy: Policy): void {
    this.switches = new Switches(policy);
    this.#typed.clear();
    this.importReport = undefined;
    this.openGroup = this.soughtExpectation = undefined;
    this.groupsShown = GROUPS_AT_A_TIME;
    this.expectationsShown = EXPECTATIONS_AT_A_TIME;
  }

  #built({ output, problems }: Built, policy: Policy): void {
    this.lastGood = output ?? this.lastGood;
    if (policy !== this.policy || !this.#unannounced) return;
    this.#unannounced = false;
    this.session.host.changed({ policy: structuredClone(policy), output: output?.text ?? null, problems });
  }
}
