import { html, nothing, type TemplateResult } from "lit";
import type { PlacedFinding } from "../engine/review.js";
import { FINDINGS_AT_A_TIME } from "../state/checker.js";
import type { Session } from "../state/session.js";
import { button, dropZone, emptyState, fileButton, iconButton, showMore, waiting } from "./controls.js";
import { icon } from "./icons.js";

export function checkView(session: Session, root: ShadowRoot): TemplateResult {
  const { checker } = session;
  return dropZone(
    "split check",
    (file) => checker.open(file),
    html`${filePane(session, root)}<div class="side">${findingsPane(session)}</div>`,
  );
}

function filePane(session: Session, root: ShadowRoot): TemplateResult {
  const { checker, takeaway, t } = session;
  const { editor, empty } = checker;
  const example = () => {
    checker.openExample();
    session.host.focusOn("#findings");
  };
  const invitation = html`<p class="help">${t("check.emptyHelp")}</p>${button(t("check.example"), example)}`;
  return html`<div class="pane">
    <div class="pane-bar">
      <h2 id="file-label">${t("check.name")}</h2>
      <div class="actions">
        ${iconButton("undo", t("undo"), () => editor.undo(), !editor.canUndo)}
        ${iconButton("copy", t("copy"), () => takeaway.copyChecked(), empty)}
        ${iconButton("download", t("download"), () => takeaway.downloadChecked(), empty)}
        ${fileButton(t("check.open"), (file) => checker.open(file))}
      </div>
    </div>
    <div class="code file ${empty ? "blank" : ""}">
      ${editor.element(root)}${empty ? emptyState("file", t("check.empty"), invitation) : nothing}
    </div>
  </div>`;
}

function findingsPane(session: Session): TemplateResult {
  const { checker, t } = session;
  const findings = checker.empty ? [] : (checker.review?.findings ?? []);
  const counts = (["error", "warning", "note"] as const).map((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? html`<bdi class="badge ${severity}">${t(`count.${severity}`, { count })}</bdi>` : nothing;
  });
  const safe = findings.filter(({ fix }) => fix?.safe).length;
  const disabled = checker.empty || !session.loaded || checker.review?.isPolicy;
  return html`<div class="pane">
    <div class="pane-bar">
      <h2 id="findings" tabindex="-1">${t("check.findings")}</h2>
      <div class="actions" aria-live="polite">${counts}</div>
    </div>
    ${findings.length > 0 ? findingList(session, findings) : noFindings(session)}
    <div class="pane-foot actions">
      ${safe > 0 ? button(t("check.fixSafe", { count: safe }), () => checker.applySafeFixes(), { icon: "tick" }) : nothing}
      ${button(t(checker.importing ? "import.busy" : "import.action"), () => checker.importIntoBuilder(), { kind: "primary", disabled })}
    </div>
  </div>`;
}

function noFindings(session: Session): TemplateResult {
  const { checker, t } = session;
  if (checker.empty) return html`<div class="empty">${icon("search")}<p class="help">${t("check.waiting")}</p></div>`;
  if (!session.loaded) return waiting(session);
  if (checker.failed) return emptyState("error", t("check.failed"));
  if (!checker.review) return html`<div class="empty"><span class="spinner"></span><p>${t("check.checking")}</p></div>`;
  if (checker.review.isPolicy) {
    return emptyState(
      "note",
      t("check.policy"),
      button(t("check.openPolicy"), () => checker.openAsPolicy()),
    );
  }
  return emptyState(
    "tick",
    t("check.clean"),
    html`<p class="help">${t("check.cleanHelp")}</p>${button(t("check.test"), () => session.goTo("test"))}`,
  );
}

function findingList(session: Session, findings: readonly PlacedFinding[]): TemplateResult {
  const { checker } = session;
  return html`<div class="findings" aria-busy=${!checker.current}>
    <ul aria-labelledby="findings">${findings.slice(0, checker.findingsShown).map((entry) => finding(session, entry))}</ul>
    ${showMore(session, findings.length - checker.findingsShown, () => {
      checker.findingsShown += FINDINGS_AT_A_TIME;
    })}
  </div>`;
}

function finding({ checker, t }: Session, { severity, title, message, line, places, fix }: PlacedFinding) {
  const reveal = () => checker.current && places[0] && checker.editor.reveal(places[0]);
  return html`<li class="finding ${severity}">
    ${icon(severity)}
    <div>
      <div class="finding-title">
        <p><span class="unseen">${t(`severity.${severity}`)}: </span><strong>${title}</strong></p>
        <button type="button" class="link" @click=${reveal}>${t("line", { line: String(Math.max(line, 1)) })}</button>
      </div>
      <p class="message">${message}</p>
      ${
        fix &&
        html`<div class="actions">
          ${button(fix.description, () => checker.applyFix(fix))}
          ${fix.safe ? nothing : html`<span class="help">${t("check.unsafe")}</span>`}
        </div>`
      }
    </div>
  </li>`;
}
