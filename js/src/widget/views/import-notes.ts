import { html, nothing } from "lit";
import type { ImportNote } from "../../types.js";
import type { Session } from "../state/session.js";
import { firstItems, iconButton } from "./controls.js";
import { icon } from "./icons.js";
import { sayCore } from "./words.js";

const MOST_LISTED = 50;

/** What an import could not carry over. */
export function importNotes(session: Session, notes: readonly ImportNote[], dismiss?: () => void): unknown {
  if (notes.length === 0) return nothing;
  const { t } = session;
  const entry = ({ line, message, wording }: ImportNote) => html`<li>
    ${line > 0 ? html`<p><strong>${t("line", { line: String(line) })}</strong></p>` : nothing}
    <p>${sayCore(session, wording, message)}</p>
  </li>`;
  return html`<div class="report box warning" role="group" aria-labelledby="import-notes">
    <div class="report-title row">
      ${icon("warning")}
      <h2 id="import-notes">${t("import.notes")}</h2>
      ${dismiss && iconButton("cross", t("dismiss"), dismiss)}
    </div>
    <ul tabindex="0" aria-labelledby="import-notes">${firstItems(session, notes, MOST_LISTED, entry)}</ul>
  </div>`;
}
