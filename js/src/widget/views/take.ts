import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { viewer } from "../code/viewer.js";
import { readList } from "../keypath.js";
import type { Session } from "../state/session.js";
import { FILE_NAMES } from "../state/takeaway.js";
import { POLICY_FORMATS, PRODUCTS, SERVERS } from "../state/work.js";
import { noteList, warningList } from "./build/problems.js";
import { whatChanges } from "./changes.js";
import { button, callout, dropZone, emptyState, segmented, waiting } from "./controls.js";
import { copyAndDownload, fileViewer } from "./current-file.js";
import { icon } from "./icons.js";
import { importNotes } from "./import-notes.js";
import { say } from "./words.js";

const SERVER_NAMES = { nginx: "nginx", apache: "Apache", caddy: "Caddy", haproxy: "HAProxy" };

export function takeView(session: Session): TemplateResult {
  const { current, display, takeaway, t } = session;
  const choice = (product: (typeof PRODUCTS)[number]) => html`<label class="card">
    <input type="radio" name="product" aria-labelledby="${product}-title" aria-describedby="${product}-help"
      .checked=${live(display.product === product)} @change=${() => session.changeDisplay({ product })} />
    <span class="card-mark">${icon("tick")}</span>
    <strong id="${product}-title">${t(`take.${product}.title`)}</strong>
    <span class="help" id="${product}-help">${t(`take.${product}.description`)}</span>
  </label>`;
  const choices = html`<div class="choices stack">
    <div class="cards" role="radiogroup" aria-label=${t("take.format")}>${PRODUCTS.map(choice)}</div>
    ${whatChanges(session)}${takeaway.format === "robots" ? nothing : importNotes(session, current.imported?.notes ?? [])}
  </div>`;
  return dropZone("take", (file) => session.opener.open(file), choices, previewPane(session));
}

function previewPane(session: Session): TemplateResult {
  const { takeaway, current, display, t } = session;
  const { format } = takeaway;
  const disabled = takeaway.blocked || (format === "robots" ? current.shown : takeaway.text) === undefined;
  const language = segmented({
    name: "language",
    label: t("take.language"),
    options: POLICY_FORMATS.map((value) => ({ value, text: value.toUpperCase() })),
    value: format,
    choose: (policyFormat) => session.changeDisplay({ policyFormat }),
  });
  const server = segmented({
    name: "server",
    label: t("take.server"),
    options: SERVERS.map((value) => ({ value, text: SERVER_NAMES[value] })),
    value: format,
    choose: (server) => session.changeDisplay({ server }),
  });
  return html`<div class="pane">
    <div class="pane-bar wrap">
      <h2 id="preview-label"><bdi>${FILE_NAMES[format]}</bdi></h2>
      ${display.product === "policy" ? language : nothing}${display.product === "server" ? server : nothing}
      ${copyAndDownload(session, format, disabled)}
    </div>
    ${takeaway.blocked ? refusal(session) : [advice(session), notes(session), preview(session)]}
  </div>`;
}

function refusal(session: Session): TemplateResult {
  const { builder, current, t } = session;
  const mend = () => (current.isBuilt ? session.goTo("build") : builder.importFile());
  return emptyState("error", t("take.blocked"), button(t("take.mend"), mend));
}

function advice(session: Session): TemplateResult {
  const { current, takeaway, display, work, t } = session;
  const [site = ""] = readList(work.policy, ["site"]);
  const address = `${site.replace(/\/$/, "") || "https://your-site"}/robots.txt`;
  const asItIs = !current.isBuilt && takeaway.format === "robots";
  const count = asItIs ? 0 : (current.source?.comments.length ?? 0);
  const dropsComments = count > 0 && !["toml", "yaml", "hugo"].includes(takeaway.format);
  return callout(
    "note",
    html`<p>${say(session, `take.${display.product}.where`, { address })}</p>
      ${current.isBuilt || asItIs ? nothing : html`<p>${t("take.imported")}</p>`}
      ${dropsComments ? html`<p>${t("take.comments", { count })}</p>` : nothing}`,
  );
}

/** Server rules have the warnings of the robots.txt, and some of their own. */
function notes(session: Session): unknown {
  const own = session.takeaway.serialised?.notes ?? [];
  return own.length > 0 ? noteList(session, own) : warningList(session);
}

function preview(session: Session): TemplateResult {
  const { format, text, serialised } = session.takeaway;
  if (format === "robots") return fileViewer(session, "preview-label");
  if (text === undefined) return serialised ? emptyState("error", session.t("take.blocked")) : waiting(session);
  return html`<div class="code">${viewer({ text, labelledBy: "preview-label" })}</div>`;
}
