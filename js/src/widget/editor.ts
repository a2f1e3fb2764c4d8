import { LitElement, type PropertyDeclarations, type PropertyValues, unsafeCSS } from "lit";
import styles from "widget-styles";
import { sameBytes } from "../bytes.js";
import { policyJSON } from "../policy-json.js";
import type { Policy } from "../types.js";
import type { Labels, Theme, View } from "./api.js";
import { parseFailure } from "./engine/refusal.js";
import { decode, encode } from "./file-text.js";
import { Wording } from "./labels.js";
import { MAX_AGENTS, MAX_ROBOTS_BYTES } from "./limits.js";
import { Session } from "./state/session.js";
import type { Host } from "./state/store.js";
import { currentOf, type State, VIEWS } from "./state/work.js";
import { shell } from "./views/shell.js";

const words = (text: string | null) => (text ?? "").split(/[\s,]+/).filter(Boolean);

/** `<crawlrules-editor>`: joins a Session to the page, by properties, attributes and events. */
export class Editor extends LitElement implements Host {
  /** Lit adopts these as a constructed style sheet, which a Content-Security-Policy need not allow. */
  static override styles = unsafeCSS(styles);
  static override properties: PropertyDeclarations = {
    policy: { noAccessor: true },
    text: { noAccessor: true },
    bytes: { noAccessor: true, attribute: false },
    urls: { noAccessor: true },
    agents: { noAccessor: true, converter: words },
    view: { noAccessor: true },
    labels: {},
    theme: { reflect: true, useDefault: true },
    wasm: {},
  };

  declare labels: Labels;
  declare theme: Theme;
  declare wasm: string | undefined;
  readonly #session = new Session(this);
  /** Until a view is chosen, a starting file opens in Check. */
  #viewChosen = false;
  /** What the page has set since the last render. */
  readonly #received = new Set<"policy" | "file">();

  constructor() {
    super();
    this.labels = {};
    this.theme = "auto";
  }

  get policy(): Policy {
    return structuredClone(this.#session.work.policy);
  }

  set policy(policy: Policy | null | undefined) {
    // Frameworks hand over proxies, which cannot be sent to a Web Worker, and hand back what `change` gave them.
    const json = policyJSON(policy ?? {});
    if (json === JSON.stringify(this.#session.work.policy)) return;
    this.#session.current.forgetLastGood();
    const fromNoFile = { comments: [], policyFrom: "", fileFromPolicy: false };
    this.#session.receive({ current: "policy", policy: JSON.parse(json), ...fromNoFile });
    this.#received.add("policy");
  }

  get bytes(): Uint8Array {
    return this.#session.work.file.slice();
  }

  set bytes(given: Uint8Array) {
    const session = this.#session;
    if (given.length > MAX_ROBOTS_BYTES) {
      // Later, since a value that the page sets along with it clears the notice.
      queueMicrotask(() => session.checker.refuseAsTooLarge());
    } else if (!sameBytes(given, session.work.file)) {
      const bytes = new Uint8Array(given);
      const original = bytes.length > 0 ? { name: "", bytes } : undefined;
      session.receive({ current: original ? "file" : "policy", file: bytes, fileFromPolicy: false, original });
      this.#received.add("file");
      if (!this.hasUpdated && !this.#viewChosen && original) session.display = { ...session.display, view: "check" };
    }
  }

  get text(): string {
    return decode(this.#session.work.file);
  }

  set text(text: string | null | undefined) {
    if (text !== this.text) this.bytes = encode(text ?? "");
  }

  get urls(): string {
    return this.#session.work.urls;
  }

  set urls(urls: string | null | undefined) {
    if (urls !== this.urls) this.#session.receive({ urls: urls ?? "" });
  }

  get agents(): readonly string[] {
    return [...this.#session.work.agents];
  }

  set agents(given: readonly string[]) {
    const agents = [...new Set(given)].slice(0, MAX_AGENTS);
    if (agents.join("\n") !== this.agents.join("\n")) this.#session.receive({ agents });
  }

  get view(): View {
    return this.#session.view;
  }

  set view(view: View) {
    this.#viewChosen = true;
    this.#session.display = { ...this.#session.display, view: VIEWS.includes(view) ? view : "build" };
    this.requestUpdate();
  }

  get output(): string | null {
    return this.#session.current.output?.text ?? null;
  }

  get robots(): string | null {
    const { bytes } = this.#session.current;
    return bytes ? decode(bytes) : null;
  }

  get state(): State {
    return this.#session.state;
  }

  set state(state: State) {
    this.#session.current.forgetLastGood();
    this.#session.state = state;
  }

  undo(): void {
    this.#session.travel("undo");
  }

  redo(): void {
    this.#session.travel("redo");
  }

  clear(): void {
    this.#session.clear();
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "policy" || name === "labels") this[name] = this.#parse(name, value);
    else super.attributeChangedCallback(name, old, value);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The language comes from the element's place in the page.
    this.requestUpdate("labels", undefined);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#session.traffic.stop();
  }

  async focusOn(...selectors: string[]): Promise<void> {
    await this.updateComplete;
    selectors
      .map((selector) => this.renderRoot.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("labels"))
      this.#session.wording = new Wording(this.labels, this.closest<HTMLElement>("[lang]")?.lang);
    const { work, view } = this.#session;
    if (this.#received.size > 1) this.#session.receive({ current: currentOf(work.policy, work.file, view) });
    this.#received.clear();
    if (changed.has("wasm")) this.#session.engine = undefined;
    // Whatever the view, since the page reads the file from `output` and from the `change` event.
    this.#session.current.build();
    if (view === "traffic") this.#session.traffic.readIfDue();
  }

  /** After the views have asked, since comparing is the slowest job, and the engine answers in order. */
  protected override updated(): void {
    this.#session.current.compare();
  }

  /** A button that goes with a step would drop the focus, and the keys for undo with it. */
  protected override update(changed: PropertyValues): void {
    const hadFocus = this.shadowRoot?.activeElement;
    super.update(changed);
    if (hadFocus && (!hadFocus.isConnected || hadFocus.closest("[inert], :disabled"))) {
      this.renderRoot.querySelector<HTMLElement>(`#tab-${this.view}`)?.focus({ preventScroll: true });
    }
  }

  protected override render() {
    return shell(this.#session);
  }

  /** Refused JSON is handed on as text, so that it fails as a policy and never passes for an empty one. */
  #parse(name: string, json: string | null) {
    try {
      return JSON.parse(policyJSON(JSON.parse(json || "{}") ?? {}));
    } catch (error) {
      const key = error instanceof SyntaxError ? "attribute.notJson" : "attribute.refused";
      queueMicrotask(() =>
        this.#session.tell({ key, values: { name, cause: parseFailure(error).cause }, failure: true }),
      );
      return json?.slice(0, 100);
    }
  }
}
