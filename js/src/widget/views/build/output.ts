import { html, nothing, type TemplateResult } from "lit";
import type { Problem } from "../../../types.js";
import { MAIN_CRAWLERS } from "../../catalogue.js";
import { viewer } from "../../code/viewer.js";
import type { Session } from "../../state/session.js";
import { button, callout, capitalised, emptyState, waiting } from "../controls.js";
import { icon } from "../icons.js";

const MOST_LISTED = 4;

export function outputPane(session: Session): TemplateResult {
  const { builder, takeaway, t } = session;
  const { lastGood, stale } = builder;
  const disabled = stale || !lastGood;
  return html`<div class="pane output ${stale ? "stale" : ""}">
    <div class="pane-bar">
      <h2 id="output-label" tabindex="-1">${t("output.name")}</h2>
      <span aria-live="polite">${status(session)}</span>
      <div class="actions">
        ${button(t("copy"), () => takeaway.copy("robots"), { icon: "copy", disabled })}
        ${button(t("download"), () => takeaway.download("robots"), { icon: "download", kind: "primary", disabled })}
      </div>
    </div>
    ${stale ? problemList(session) : warningList(session)}
    ${disabled ? nothing : homePageAccess(session)}
    ${file(session)}
  </div>`;
}

/** Where the file lies below the form, this keeps its state in sight. */
export function outputShortcut(session: Session): TemplateResult {
  const show = button(session.t("output.show"), () => session.host.focusOn("#output-label"), { kind: "quiet" });
  return html`<div class="shortcut"><span>${status(session)}</span>${show}</div>`;
}

function status({ builder: { lastGood, stale }, t }: Session): unknown {
  if (!lastGood) return nothing;
  return html`<span class="badge ${stale ? "warning" : "good"}">${t(stale ? "output.stale" : "output.current")}</span>`;
}

function file(session: Session): TemplateResult {
  const { lastGood, stale } = session.builder;
  if (!lastGood) return stale ? emptyState("file", session.t("output.none")) : waiting(session);
  const { text, highlights } = lastGood;
  return html`<div class="code">${viewer({ text, highlights, labelledBy: "output-label" })}</div>`;
}

export function warningList({ builder }: Session): unknown {
  const warnings = builder.lastGood?.warnings ?? [];
  if (warnings.length === 0) return nothing;
  const lines = warnings.map(({ message }) => html`<p>${capitalised(message)}</p>`);
  return html`<div class="warnings" role="status" tabindex="0">${callout("warning", lines)}</div>`;
}

function problemList(session: Session): TemplateResult {
  const { builder, t } = session;
  const { problems, lastGood } = builder;
  // A message that quotes its value needs no key to be understood.
  const entry = (problem: Problem) => html`<li>
    <button type="button" class="link" @click=${() => goToField(session, problem.key)}>
      ${problem.message.startsWith('"') ? nothing : html`<code>${problem.key}</code>`} ${problem.message}
    </button>
  </li>`;
  return callout(
    "error",
    html`<p><strong>${t("output.problems", { count: problems.length })}</strong></p>
      <ul>${problems.slice(0, MOST_LISTED).map(entry)}</ul>
      ${lastGood && html`<p class="help">${t("output.staleHelp")}</p>`}`,
  );
}

/** Goes to the field of a key, or else to the nearest thing that holds it. */
function goToField({ builder, host }: Session, key: string): void {
  builder.reveal(key);
  const steps = key.replace(/^except/, "block").split(/(?=[.[])/);
  const ids = steps.map((_, index) => steps.slice(0, steps.length - index).join(""));
  host.focusOn(...ids.filter(Boolean).map((id) => `#${CSS.escape(id)}`), "#kept");
}

function homePageAccess({ builder, t }: Session): TemplateResult {
  const entry = (token: string) => {
    const allowed = builder.reachesHomePage(token);
    if (allowed === undefined) return html`<li class="access">${token}</li>`;
    const verdict = allowed ? "allowed" : "blocked";
    return html`<li class="access ${verdict}">
      ${icon(allowed ? "tick" : "ban")}${token}<span class="unseen">: ${t(verdict)}</span>
    </li>`;
  };
  return html`<div class="home-page">
    <span class="label" id="home-page">${t("output.homePage")}</span>
    <ul aria-labelledby="home-page">${MAIN_CRAWLERS.map(entry)}</ul>
  </div>`;
}
