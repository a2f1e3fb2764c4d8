import { html, nothing, type TemplateResult } from "lit";
import { fileEditor, revealInFile } from "../code/file-editor.js";
import type { PlacedFinding } from "../engine/review.js";
import { displayed, edited } from "../file-text.js";
import type { Session } from "../state/session.js";
import { problemList } from "./build/problems.js";
import { whatChanges } from "./changes.js";
import { button, dropZone, emptyState, fileButton, iconButton, showMore, spinner, waiting } from "./controls.js";
import { icon } from "./icons.js";
import { sayCore } from "./words.js";

export function checkView(session: Session): TemplateResult {
  const open = (file: File) => session.opener.open(file);
  return dropZone("split check", open, html`${filePane(session)}<div class="side">${findingsPane(session)}</div>`);
}

function filePane(session: Session): TemplateResult {
  const { checker, current, opener, takeaway, t } = session;
  const { empty, locked } = checker;
  const example = () => {
    opener.openExample();
    session.host.focusOn("#findings");
  };
  const invitation = html`<p class="help">${t("check.emptyHelp")}</p>${button(t("check.example"), example)}`;
  const editor = fileEditor({
    text: displayed(checker.file),
    review: checker.exactReview,
    locked,
    onInput: (text) => checker.type(edited(checker.file, text)),
    onPasteOver: (text) => opener.openRobots(edited(checker.file, text)),
    onOverflow: () => checker.refuseAsTooLarge(),
    fix: (fix) => checker.applyFix(fix),
    wording: session.wording,
  });
  const unavailable = empty || current.stale;
  return html`<div class="pane">
    <div class="pane-bar wrap">
      <h2 id="file-label">${t("check.name")}</h2>
      <div class="actions">
        ${iconButton("copy", t("copy"), () => takeaway.copy("robots"), unavailable)}
        ${iconButton("download", t("download"), () => takeaway.download("robots"), unavailable)}
        ${fileButton(t("check.open"), (file) => opener.open(file))}
      </div>
    </div>
    ${current.stale ? problemList(session) : nothing}
    <div class="code file ${empty ? "blank" : ""}">
      ${editor}${empty && !locked ? emptyState("file", t("check.empty"), invitation) : nothing}
    </div>
  </div>`;
}

/** The way from a hand-written file to a policy, or back. */
function conversion({ builder, checker, current, opener, work, engine, t }: Session): unknown {
  if (current.isBuilt && work.file.length > 0) return button(t("switch.toFile"), () => opener.switchTo("file"));
  const disabled = current.isBuilt || checker.empty || !engine || checker.review?.isPolicy;
  const text = t(builder.importing ? "import.busy" : "import.action");
  return button(text, () => builder.importFile(), { kind: "primary", disabled });
}

function findingsPane(session: Session): TemplateResult {
  const { checker, t } = session;
  const findings = checker.review?.findings ?? [];
  const counts = (["error", "warning", "note"] as const).map((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? html`<bdi class="badge ${severity}">${t(`count.${severity}`, { count })}</bdi>` : nothing;
  });
  const safe = findings.filter(({ fix }) => fix?.safe).length;
  return html`<div class="pane">
    <div class="pane-bar wrap">
      <h2 id="findings" tabindex="-1">${t("check.findings")}</h2>
      <div class="actions" aria-live="polite">${counts}</div>
    </div>
    ${findings.length > 0 ? findingList(session, findings) : noFindings(session)}
    ${whatChanges(session)}
    <div class="pane-foot actions">
      ${safe > 0 ? button(t("check.fixSafe", { count: safe }), () => checker.applySafeFixes(), { icon: "tick" }) : nothing}
      ${conversion(session)}
    </div>
  </div>`;
}

function noFindings(session: Session): TemplateResult {
  const { checker, t } = session;
  if (checker.empty) return html`<div class="empty">${icon("search")}<p class="help">${t("check.waiting")}</p></div>`;
  if (!session.engine) return waiting(session);
  if (checker.failed) return emptyState("error", t("check.failed"));
  if (!checker.review) return spinner(t("check.checking"));
  const openPolicy = button(t("check.openPolicy"), () => session.opener.openPastedPolicy());
  if (checker.review.isPolicy) return emptyState("note", t("check.policy"), openPolicy);
  const test = button(t("check.test"), () => session.goTo("test"));
  return emptyState("tick", t("check.clean"), html`<p class="help">${t("check.cleanHelp")}</p>`, test);
}

function findingList(session: Session, findings: readonly PlacedFinding[]): TemplateResult {
  const shown = findings.slice(0, session.entriesShown.findings);
  return html`<div class="findings" aria-busy=${!session.checker.exactReview}>
    <ul aria-labelledby="findings">${shown.map((entry) => finding(session, entry))}</ul>
    ${showMore(session, "findings", findings.length)}
  </div>`;
}

function finding(session: Session, { check, severity, title, message, wording, line, places, fix }: PlacedFinding) {
  const { checker, t } = session;
  const heading = session.wording.catalogue(`finding.${check}.title`, title);
  const reveal = (event: Event) => checker.exactReview && places[0] && revealInFile(event.target as Node, places[0]);
  return html`<li class="finding with-icon ${severity}">
    ${icon(severity)}
    <div>
      <div class="finding-title">
        <p><span class="unseen">${t(`severity.${severity}`)}: </span><strong>${heading}</strong></p>
        <button type="button" class="link small" @click=${reveal}>${t("line", { line: String(Math.max(line, 1)) })}</button>
      </div>
      <p class="help">${sayCore(session, wording, message)}</p>
      ${
        fix &&
        html`<div class="actions">
          ${button(session.wording.coreText({ ...fix, message: fix.description }), () => checker.applyFix(fix))}
          ${fix.safe ? nothing : html`<span class="help">${t("check.unsafe")}</span>`}
        </div>`
      }
    </div>
  </li>`;
}
