import type { View } from "../api.js";
import { MAIN_CRAWLERS } from "../catalogue.js";
import { type Engine, engineFor } from "../engine/client.js";
import { type LabelKey, type Message, type Values, Wording } from "../labels.js";
import { History } from "./history.js";
import type { JobHost } from "./job.js";
import { type Action, type Display, FIRST_DISPLAY, type State, type Work } from "./work.js";

/** What the state needs of its element. */
export interface Host extends EventTarget {
  readonly wasm?: string;
  requestUpdate(): void;
  /** Moves the focus to the first of these that exists, once the next render is done. */
  focusOn(...selectors: string[]): void;
}

/** One line about what just happened. The next step takes it away. */
export interface Notice extends Message {
  failure?: boolean;
  /** It is about the last step, and offers to undo that. */
  undoable?: boolean;
}

const BLANK: Work = {
  current: "policy",
  policy: {},
  comments: [],
  policyFrom: "",
  file: new Uint8Array(),
  fileFromPolicy: false,
  original: undefined,
  urls: "/\n/blog/hello-world/\n/wp-admin/\n/cart/\n/search?q=shoes",
  agents: MAIN_CRAWLERS,
};

/** How many entries of each long list show at first, and at each press of "Show more". An editor is slow to make. */
export const AT_A_TIME = { groups: 20, expect: 3, indexing: 3, findings: 30, crawlers: 15, offences: 6, hasty: 6 };

export type LongList = keyof typeof AT_A_TIME;

export const causeOf = (error: unknown): string => (error instanceof Error && error.message) || String(error);

/** The work, its history, and the way to the engine. Every change to the work goes through here. */
export class Store implements JobHost {
  history = new History(BLANK);
  display = FIRST_DISPLAY;
  wording = new Wording({}, "en");
  notice?: Notice;
  readonly entriesShown = { ...AT_A_TIME };
  /** The user has changed the policy, and the page has not had its `change` event yet. */
  changeIsDue = false;
  /** Once it has loaded. */
  engine?: Engine;
  /** Why the engine did not load. */
  failure?: string;

  constructor(readonly host: Host) {}

  readonly t = (key: LabelKey, values?: Values): string => this.wording.text(key, values);

  get work(): Work {
    return this.history.work;
  }

  get view(): View {
    return this.display.view;
  }

  get state(): State {
    const { work, past, future } = this.history;
    return { work, display: this.display, past: [...past], future: [...future] };
  }

  set state({ work, display, past, future }: State) {
    this.history = new History(work, past, future);
    this.display = display;
    this.changeIsDue = false;
    this.tell(undefined);
  }

  /** Makes a step of the user's. `field` names where they are typing, if they are. */
  edit(action: Action, changes: Partial<Work>, { field, notice }: { field?: string; notice?: Notice } = {}): void {
    const before = this.work;
    if (Object.entries(changes).every(([key, value]) => before[key as keyof Work] === value)) return;
    this.history.record(action, { ...before, ...changes }, field);
    this.#moved(before, notice && { undoable: true, ...notice });
  }

  travel(direction: "undo" | "redo"): void {
    const before = this.work;
    const action = this.history.travel(direction);
    if (action) this.#moved(before, { key: `${direction}.done`, values: { step: { key: `step.${action}` } } });
  }

  clear(): void {
    this.edit("clear", BLANK, { notice: { key: "cleared" } });
    this.changeDisplay(FIRST_DISPLAY);
  }

  /** Takes a value from the page. That is no step, and after another policy or file the earlier steps are not its own. */
  receive(changes: Partial<Work>): void {
    const work = { ...this.work, ...changes };
    if (changes.policy || changes.file) this.history = new History(work);
    else this.history.work = work;
    if (changes.policy) this.changeIsDue = false;
    this.tell(undefined);
  }

  changeDisplay(changes: Partial<Display>): void {
    this.display = { ...this.display, ...changes };
    this.refresh();
    this.emit("edit");
  }

  show(view: View): void {
    this.notice = undefined;
    this.changeDisplay({ view });
  }

  /** Goes to a view from a button inside another, which takes the focus with it. */
  goTo(view: View): void {
    this.show(view);
    this.host.focusOn(`#tab-${view}`);
  }

  tell(notice: Notice | undefined): void {
    this.notice = notice;
    this.refresh();
  }

  /** Cuts long lists back to their first entries. */
  shorten(...lists: LongList[]): void {
    for (const list of lists) this.entriesShown[list] = AT_A_TIME[list];
  }

  refresh(): void {
    this.host.requestUpdate();
  }

  emit(type: "edit" | "change", detail?: object): void {
    this.host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  async call<T>(run: (engine: Engine) => Promise<T>): Promise<T | undefined> {
    // Once it has loaded, nothing is awaited first, so that it works while the page renders.
    if (!this.engine && !this.failure) await this.#load();
    try {
      return this.engine && (await run(this.engine));
    } catch (error) {
      // What is thrown is an Error, or else a Refusal.
      const message = error instanceof Error ? { key: "unexpected", values: { cause: causeOf(error) } } : error;
      this.tell({ ...(message as Message), failure: true });
      return undefined;
    }
  }

  retry(): void {
    this.failure = undefined;
    this.refresh();
  }

  #moved(before: Work, notice: Notice | undefined): void {
    this.changeIsDue ||= before.policy !== this.work.policy;
    this.tell(notice);
    this.emit("edit");
  }

  async #load(): Promise<void> {
    try {
      this.engine = await engineFor(this.host.wasm);
    } catch (error) {
      this.failure = causeOf(error);
    }
    this.refresh();
  }
}
