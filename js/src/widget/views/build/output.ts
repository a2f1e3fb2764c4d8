import { html, nothing, type TemplateResult } from "lit";
import { MAIN_CRAWLERS } from "../../catalogue.js";
import type { Session } from "../../state/session.js";
import { whatChanges } from "../changes.js";
import { button } from "../controls.js";
import { copyAndDownload, fileViewer } from "../current-file.js";
import { icon } from "../icons.js";
import { problemList, warningList } from "./problems.js";

export function outputPane(session: Session): TemplateResult {
  const { current, t } = session;
  const { shown, stale } = current;
  const disabled = stale || !shown;
  return html`<div class="pane output ${stale ? "stale" : ""}">
    <div class="pane-bar wrap">
      <h2 id="output-label" tabindex="-1">${t("output.name")}</h2>
      <span aria-live="polite">${status(session)}</span>
      ${copyAndDownload(session, "robots", disabled)}
    </div>
    ${stale ? problemList(session) : warningList(session)}
    ${disabled ? nothing : [whatChanges(session), homePageAccess(session)]}
    ${fileViewer(session, "output-label")}
  </div>`;
}

/** Where the file lies below the form, this keeps its state in sight. */
export function outputShortcut(session: Session): TemplateResult {
  const show = button(session.t("output.show"), () => session.host.focusOn("#output-label"), { kind: "quiet" });
  return html`<div class="shortcut row apart"><span>${status(session)}</span>${show}</div>`;
}

function status({ current: { isBuilt, lastGood, stale }, t }: Session): unknown {
  if (!isBuilt) return html`<span class="badge note">${t("output.handWritten")}</span>`;
  if (!lastGood) return nothing;
  return html`<span class="badge ${stale ? "warning" : "good"}">${t(stale ? "output.stale" : "output.current")}</span>`;
}

function homePageAccess({ builder, t }: Session): TemplateResult {
  const access = builder.homePageAccess;
  const entry = (token: string) => {
    const allowed = access?.get(token);
    if (allowed === undefined) return html`<li class="access row">${token}</li>`;
    const verdict = allowed ? "allowed" : "blocked";
    return html`<li class="access row ${verdict}">
      ${icon(allowed ? "tick" : "ban")}${token}<span class="unseen">: ${t(verdict)}</span>
    </li>`;
  };
  return html`<div class="home-page">
    <span class="label" id="home-page">${t("output.homePage")}</span>
    <ul aria-labelledby="home-page">${MAIN_CRAWLERS.map(entry)}</ul>
  </div>`;
}
