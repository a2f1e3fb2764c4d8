import { html, type TemplateResult } from "lit";
import { viewer } from "../code/viewer.js";
import type { Format } from "../engine/formats.js";
import { displayed } from "../file-text.js";
import type { Session } from "../state/session.js";
import { button, emptyState, waiting } from "./controls.js";

/** The current file, read-only. */
export function fileViewer(session: Session, labelledBy: string): TemplateResult {
  const { isBuilt, lastGood, highlights, stale } = session.current;
  const text = isBuilt ? lastGood?.text : displayed(session.work.file);
  if (text === undefined) return stale ? emptyState("file", session.t("output.none")) : waiting(session);
  return html`<div class="code">${viewer({ text, highlights, labelledBy })}</div>`;
}

export function copyAndDownload({ takeaway, t }: Session, format: Format | "robots", disabled: boolean): unknown {
  return html`<div class="actions">
    ${button(t("copy"), () => takeaway.copy(format), { icon: "copy", disabled })}
    ${button(t("download"), () => takeaway.download(format), { icon: "download", kind: "primary", disabled })}
  </div>`;
}
