import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { CRAWLERS, findCrawler, PURPOSES } from "../catalogue.js";
import { sameName } from "../keypath.js";
import type { Session } from "../state/session.js";
import { iconButton } from "./controls.js";
import { aboutCrawler, purposeTitle } from "./words.js";

interface NamesProps {
  /** Its label and its errors have this id, followed by `-label` and `-errors`. */
  id: string;
  names: readonly string[];
  faulty?: readonly number[];
  onChange(names: readonly string[]): void;
}

const MOST_CHIPS = 400;

/** Plain elements, as hundreds of templates are slow to make. */
const suggestions = (session: Session) => [
  ...PURPOSES.map((purpose) => new Option(purposeTitle(session, purpose), purpose.name)),
  ...CRAWLERS.map(({ token, operator }) => new Option(aboutCrawler(session, operator), token)),
];

/** Crawlers' names as chips, with a box that suggests more. */
export function namesInput(session: Session, { id, names, faulty = [], onChange }: NamesProps): TemplateResult {
  const { t } = session;
  const add = (event: Event) => {
    const input = event.target as HTMLInputElement;
    // A whole User-Agent header may hold commas.
    const typed = (input.value.includes("(") ? [input.value] : input.value.split(",")).map((name) => name.trim());
    const added = typed.filter((name) => name !== "" && !names.some((other) => sameName(name, other)));
    input.value = "";
    if (added.length > 0) onChange([...names, ...new Set(added.map((name) => findCrawler(name)?.token ?? name))]);
  };
  const remove = (index: number) => {
    onChange(names.toSpliced(index, 1));
    session.host.focusOn(`[id="${id}"]`);
  };
  return html`<div class="names wrap">
    ${names.slice(0, MOST_CHIPS).map(
      (name, index) => html`<span class="chip ${faulty.includes(index) ? "faulty" : ""}">
        <bdi class="one-line">${name}</bdi>${iconButton("cross", t("remove", { name }), () => remove(index))}
      </span>`,
    )}
    ${names.length > MOST_CHIPS ? t("names.others", { count: names.length - MOST_CHIPS }) : nothing}
    <input id=${id} list="${id}-names" autocomplete="off" spellcheck="false" placeholder=${t("names.placeholder")}
      aria-labelledby="${id}-label" aria-describedby="${id}-errors" aria-invalid=${faulty.length > 0} @change=${add} />
    <datalist id="${id}-names">${guard([session.wording], () => suggestions(session))}</datalist>
  </div>`;
}
