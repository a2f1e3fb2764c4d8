import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Problem } from "../../../types.js";
import { entriesOf, linesInput } from "../../code/lines-input.js";
import { type KeyPath, keyOf, readList } from "../../keypath.js";
import type { TableList } from "../../state/builder.js";
import type { Session } from "../../state/session.js";
import { button, showMore, typedInto } from "../controls.js";
import { icon } from "../icons.js";
import { namesInput } from "../names-input.js";
import { inFormsWords } from "./problems.js";

// A field's id is its key in the policy, so a problem's key leads to it.

const MOST_ERRORS = 3;

const NUMBER = /^-?(\d+\.?\d*|\.\d+)$/;

/** The places of a list's first entries, and of the chosen one if that is further down. */
export function placesShown(
  { builder, entriesShown }: Session,
  list: TableList,
  count = builder.count(list),
): number[] {
  const first = Array.from({ length: Math.min(count, entriesShown[list]) }, (_, index) => index);
  const chosen = builder.chosen(list);
  return chosen !== undefined && chosen >= first.length ? [...first, chosen] : first;
}

/** The buttons under a list. A new entry starts with the focus in `firstKey`. */
export function listActions(session: Session, list: "groups" | "indexing", firstKey: string): TemplateResult {
  const count = session.builder.count(list);
  const add = () => {
    session.builder.choose(list, count);
    session.host.focusOn(`[id="${keyOf([list, count, firstKey])}"]`);
  };
  return html`<div class="actions">
    ${button(session.t(`${list}.add`), add, { icon: "plus", id: list })}${showMore(session, list, count)}
  </div>`;
}

export function removeButton(session: Session, list: "groups" | "indexing", index: number): TemplateResult {
  const remove = () => {
    session.builder.removeEntry(list, index);
    session.host.focusOn(`#${list}`);
  };
  return button(session.t(`${list}.remove`), remove, { kind: "quiet" });
}

/** Those of a key, and of the keys below it. */
export const problemsAt = ({ builder }: Session, key: string): Problem[] =>
  builder.problems.filter(({ key: own }) => own === key || own.startsWith(`${key}[`) || own.startsWith(`${key}.`));

const faultyEntries = (session: Session, key: string) =>
  problemsAt(session, key).map((problem) => Number(/\[(\d+)\]$/.exec(problem.key)?.[1] ?? -1));

export function errors(session: Session, ...keys: string[]): TemplateResult {
  const problems = keys.flatMap((key) => problemsAt(session, key));
  const left = problems.length - MOST_ERRORS;
  return html`<div class="errors" id="${keys[0]}-errors" aria-live="polite">
    ${problems.slice(0, MOST_ERRORS).map((problem) => html`<div class="error with-icon">${icon("error")}<p>${inFormsWords(session, problem)}</p></div>`)}
    ${left > 0 ? html`<p>${session.t("names.others", { count: left })}</p>` : nothing}
  </div>`;
}

function field(session: Session, key: string, label: string, control: unknown): TemplateResult {
  return html`<div class="field stack ${problemsAt(session, key).length > 0 ? "invalid" : ""}">
    <span class="label" id="${key}-label" @click=${() => session.host.focusOn(`[id="${key}"]`)}>${label}</span>
    ${control}${errors(session, key)}
  </div>`;
}

/** A field of several lines. Those of a list are its entries, and those of a comment are one text. */
export function linesField(session: Session, path: KeyPath, label: string, example: string): TemplateResult {
  const { builder } = session;
  const id = keyOf(path);
  const isComment = path.at(-1) === "comment";
  const input = linesInput({
    id,
    text: builder.textOf(path),
    placeholder: session.t("example", { example }),
    faulty: isComment ? [] : faultyEntries(session, id),
    onInput: (text) => builder.type(path, text, isComment ? text.trim() && text : entriesOf(text)),
  });
  return field(session, id, label, html`<div class="lines ${isComment ? "comment" : ""}">${input}</div>`);
}

const KINDS = {
  url: { mode: "url", example: "https://example.com", parse: (text: string) => text },
  // What is no number stays text, for the core to refuse.
  number: { mode: "decimal", example: "5", parse: (text: string) => (NUMBER.test(text) ? Number(text) : text) },
};

export function textField(session: Session, path: KeyPath, label: string, kind: keyof typeof KINDS): TemplateResult {
  const { builder, t } = session;
  const { mode, example, parse } = KINDS[kind];
  const id = keyOf(path);
  const onInput = (event: Event) => builder.type(path, typedInto(event), parse(typedInto(event).trim()));
  const input = html`<input id=${id} class="input ${kind}" inputmode=${mode} autocomplete="off" spellcheck="false"
    placeholder=${t("example", { example })} aria-labelledby="${id}-label" aria-describedby="${id}-errors"
    aria-invalid=${problemsAt(session, id).length > 0} .value=${live(builder.textOf(path))} @input=${onInput} />`;
  return field(session, id, label, input);
}

/** Of the policy, or of the group at `table`. */
export function delayAndExtra(session: Session, table: KeyPath = []): TemplateResult {
  const delay = textField(session, [...table, "crawlDelay"], session.t("other.delay"), "number");
  const extra = linesField(session, [...table, "extra"], session.t("other.extra"), "Clean-param: ref");
  return html`<div class="pair short">${delay}${extra}</div>`;
}

export function namesField(session: Session, path: KeyPath, label: string): TemplateResult {
  const { builder } = session;
  const id = keyOf(path);
  const onChange = (names: readonly string[]) => builder.set(path, names);
  const names = readList(builder.policy, path);
  const input = namesInput(session, { id, names, faulty: faultyEntries(session, id), onChange });
  return field(session, id, label, input);
}
