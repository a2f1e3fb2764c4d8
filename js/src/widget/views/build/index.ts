import { html, nothing, type TemplateResult } from "lit";
import type { Session } from "../../state/session.js";
import { button, callout, dropZone } from "../controls.js";
import { importNotes } from "../import-notes.js";
import { paragraph } from "../words.js";
import { outputPane, outputShortcut } from "./output.js";
import { presetsSection } from "./presets.js";
import { sections } from "./sections.js";

export function buildView(session: Session): TemplateResult {
  const { builder, current, opener } = session;
  const dismiss = current.isBuilt ? () => builder.dismissNotes() : undefined;
  const form = html`<div>
    ${handWrittenNote(session)}
    <div class="form stack" ?inert=${!builder.ready}>
      ${importNotes(session, builder.importNotes, dismiss)}${presetsSection(session)}${sections(session)}
    </div>
    ${outputShortcut(session)}
  </div>`;
  return dropZone(
    "split build",
    (file) => opener.open(file),
    form,
    html`<div class="side">${outputPane(session)}</div>`,
  );
}

/** Says what a change in the form will do to a current file that the form did not write. */
function handWrittenNote(session: Session): unknown {
  const { builder, current, opener, t } = session;
  if (current.isBuilt) return nothing;
  if (builder.showsImport) return callout("note", paragraph(session, "build.showsImport"));
  const actions = html`<div class="actions">
    ${button(t(builder.importing ? "import.busy" : "import.action"), () => builder.importFile())}
    ${button(t("switch.toPolicy"), () => opener.switchTo("policy"))}
  </div>`;
  return callout("warning", paragraph(session, "build.otherWork"), actions);
}
