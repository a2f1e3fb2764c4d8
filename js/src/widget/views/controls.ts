import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Severity } from "../../types.js";
import { once } from "../events.js";
import type { Session } from "../state/session.js";
import { AT_A_TIME, type LongList } from "../state/store.js";
import { type IconName, icon } from "./icons.js";

export const typedInto = (event: Event): string => (event.target as HTMLInputElement).value;

interface ButtonOptions {
  icon?: IconName;
  kind?: "primary" | "quiet";
  disabled?: boolean;
  id?: string;
  /** The second click of a double-click counts too. */
  repeatable?: boolean;
}

export function button(text: string, onClick: () => void, options: ButtonOptions = {}): TemplateResult {
  return html`<button type="button" id=${options.id ?? nothing} class="button ${options.kind ?? ""}"
    ?disabled=${options.disabled} @click=${options.repeatable ? onClick : once(onClick)}>${options.icon && icon(options.icon)}<span>${text}</span></button>`;
}

/** It keeps the focus when it stops working, which a disabled button would lose. */
export function iconButton(name: IconName, label: string, onClick: () => void, inert = false): TemplateResult {
  return html`<button type="button" class="icon-button" aria-label=${label} title=${label} aria-disabled=${inert}
    @click=${() => inert || onClick()}>${icon(name)}</button>`;
}

export type Option<T> = { value: T; text: string; tone?: "allow" | "block" };

interface Choices<T> {
  /** Unique in the widget. */
  name: string;
  label: string;
  options: readonly Option<T>[];
  value: unknown;
  choose(value: T): void;
}

/** Radio buttons that look like one switch. */
export function segmented<T>({ name, label, options, value, choose }: Choices<T>): TemplateResult {
  return html`<div class="segmented" role="radiogroup" aria-label=${label}>${options.map(
    (option) => html`<label class=${option.tone ?? nothing}>
      <input type="radio" name=${name} .checked=${live(option.value === value)} @change=${() => choose(option.value)} />
      <span>${option.text}</span>
    </label>`,
  )}</div>`;
}

/** Its value is whether the crawlers are blocked. */
export function allowOrBlock({ t }: Session, choices: Omit<Choices<boolean>, "options">): TemplateResult {
  const options = [
    { value: false, text: t("allow"), tone: "allow" },
    { value: true, text: t("block"), tone: "block" },
  ] as const;
  return segmented({ ...choices, options });
}

export function searchBox(label: string, value: string, onInput: (text: string) => void): TemplateResult {
  return html`<div class="search row">${icon("search")}<input type="search" aria-label=${label} placeholder=${label}
    autocomplete="off" spellcheck="false" .value=${live(value)} @input=${(event: Event) => onInput(typedInto(event))} /></div>`;
}

type Open = (first: File, all: File[]) => void;

export function fileButton(text: string, open: Open, multiple = false): TemplateResult {
  const chosen = (event: Event) => {
    const input = event.target as HTMLInputElement;
    if (input.files?.[0]) open(input.files[0], [...input.files]);
    input.value = "";
  };
  return html`<label class="button">${icon("open")}<span>${text}</span><input type="file" ?multiple=${multiple} @change=${chosen} /></label>`;
}

/** Lets a file be dropped anywhere on some content. */
export function dropZone(className: string, open: Open, ...content: unknown[]): TemplateResult {
  const drag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    (event.currentTarget as Element).toggleAttribute("data-dropping", event.type === "dragover");
    const { files } = event.dataTransfer;
    if (event.type === "drop" && files[0]) open(files[0], [...files]);
  };
  return html`<div class="drop-zone ${className}" @dragover=${drag} @dragleave=${drag} @drop=${drag}>${content}</div>`;
}

export function emptyState(name: IconName, title: string, ...help: unknown[]): TemplateResult {
  return html`<div class="empty">${icon(name)}<p class="empty-title">${title}</p>${help}</div>`;
}

/** The way to the problems that keep the policy from being written. */
export const mendButton = (session: Session): TemplateResult =>
  button(session.t("take.mend"), () => session.goTo("build"));

export const spinner = (text: string): TemplateResult =>
  html`<div class="empty"><span class="spinner"></span><p>${text}</p></div>`;

/** Stands in for anything that needs the core, until it is there. */
export const waiting = ({ t, failure }: Session): TemplateResult =>
  failure ? emptyState("error", t("failed.short")) : spinner(t("loading"));

export function callout(tone: Severity, ...content: unknown[]): TemplateResult {
  return html`<div class="callout with-icon ${tone}">${icon(tone)}<div>${content}</div></div>`;
}

/** The button under a long list, while some of its entries are not on show. */
export function showMore(session: Session, list: LongList, total: number, step = AT_A_TIME[list]): unknown {
  const count = total - session.entriesShown[list];
  const onClick = () => {
    session.entriesShown[list] += step;
    session.refresh();
  };
  return count > 0 ? button(session.t("more", { count }), onClick, { kind: "quiet", repeatable: true }) : nothing;
}

/** List items for the first entries, and one that counts the rest. */
export function firstItems<T>({ t }: Session, all: readonly T[], most: number, item: (entry: T) => unknown): unknown {
  const count = all.length - most;
  return [all.slice(0, most).map(item), count > 0 ? html`<li>${t("names.others", { count })}</li>` : nothing];
}

/** A button that shows and hides what is below it. */
export function disclosure(open: boolean, toggle: () => void, content: unknown, id?: string): TemplateResult {
  return html`<button type="button" id=${id ?? nothing} class="disclosure row" aria-expanded=${open} @click=${toggle}>
    ${icon("chevron")}${content}
  </button>`;
}

/** 1 for the arrow key that points along the reading direction, -1 for the other, or else 0. */
export function arrowStep(event: KeyboardEvent): number {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0;
  return getComputedStyle(event.currentTarget as Element).direction === "rtl" ? -step : step;
}
