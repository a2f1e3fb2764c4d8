import { LitElement, type PropertyDeclarations, type PropertyValues } from "lit";
import { policyJSON } from "../policy-json.js";
import type { Policy } from "../types.js";
import type { ChangeDetail, Labels, Theme, View } from "./api.js";
import { decode, encode } from "./file-text.js";
import { Wording } from "./labels.js";
import { MAX_AGENTS } from "./limits.js";
import { causeOf, type Host, Session } from "./state/session.js";
import { styles } from "./styles/index.js";
import { shell, VIEWS } from "./views/shell.js";

const words = (text: string | null) => (text ?? "").split(/[\s,]+/).filter(Boolean);

/** `<crawlrules-editor>`: joins a Session to the page, by properties, attributes and events. */
export class Editor extends LitElement implements Host {
  static override styles = styles;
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

  constructor() {
    super();
    this.labels = {};
    this.theme = "auto";
  }

  get policy(): Policy {
    return structuredClone(this.#session.builder.policy);
  }

  set policy(policy: Policy | null | undefined) {
    // Frameworks hand over proxies, which cannot be sent to a Web Worker, and hand back what `change` gave them.
    const json = policyJSON(policy ?? {});
    if (json !== JSON.stringify(this.#session.builder.policy)) this.#session.builder.load(JSON.parse(json));
  }

  get bytes(): Uint8Array {
    return this.#session.checker.file.slice();
  }

  set bytes(bytes: Uint8Array) {
    this.#session.checker.load(bytes);
    if (!this.hasUpdated && !this.#viewChosen && bytes.length > 0) this.#session.view = "check";
    this.refresh();
  }

  get text(): string {
    return decode(this.#session.checker.file);
  }

  set text(text: string | null | undefined) {
    if (text !== this.text) this.bytes = encode(text ?? "");
  }

  get urls(): string {
    return this.#session.tester.urls;
  }

  set urls(urls: string | null | undefined) {
    this.#session.tester.urls = urls ?? "";
    this.refresh();
  }

  get agents(): readonly string[] {
    return [...this.#session.tester.agents];
  }

  set agents(agents: readonly string[]) {
    this.#session.tester.agents = [...new Set(agents)].slice(0, MAX_AGENTS);
    this.refresh();
  }

  get view(): View {
    return this.#session.view;
  }

  set view(view: View) {
    this.#viewChosen = true;
    this.#session.view = VIEWS.includes(view) ? view : "build";
    this.refresh();
  }

  get output(): string | null {
    return this.#session.builder.output?.text ?? null;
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
    this.#session.checker.editor.release();
  }

  refresh(): void {
    this.requestUpdate();
  }

  async focusOn(...selectors: string[]): Promise<void> {
    await this.updateComplete;
    selectors
      .map((selector) => this.renderRoot.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
  }

  edited(): void {
    this.dispatchEvent(new Event("edit", { bubbles: true, composed: true }));
  }

  changed(detail: ChangeDetail): void {
    this.dispatchEvent(new CustomEvent("change", { detail, bubbles: true, composed: true }));
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("labels"))
      this.#session.wording = new Wording(this.labels, this.closest<HTMLElement>("[lang]")?.lang);
    this.#session.synchronise();
  }

  protected override render() {
    return shell(this.#session, this.renderRoot as ShadowRoot);
  }

  /** Refused JSON is handed on as text, so that it fails as a policy and never passes for an empty one. */
  #parse(name: string, json: string | null) {
    try {
      return JSON.parse(policyJSON(JSON.parse(json || "{}") ?? {}));
    } catch (error) {
      const key = error instanceof SyntaxError ? "attribute.notJson" : "attribute.refused";
      queueMicrotask(() => this.#session.tell({ key, values: { name, cause: causeOf(error) }, failure: true }));
      return json?.slice(0, 100);
    }
  }
}
