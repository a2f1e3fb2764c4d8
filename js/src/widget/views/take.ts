import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { viewer } from "../code/viewer.js";
import type { Highlights } from "../engine/highlights.js";
import type { Session } from "../state/session.js";
import { FILE_NAMES, POLICY_FORMATS, PRODUCTS } from "../state/takeaway.js";
import { warningList } from "./build/output.js";
import { button, callout, emptyState, segmented, waiting } from "./controls.js";
import { icon } from "./icons.js";
import { sourceSwitch } from "./source.js";

export function takeView(session: Session): TemplateResult {
  const { takeaway, t } = session;
  const choice = (product: (typeof PRODUCTS)[number]) => html`<label class="card">
    <input type="radio" name="product" aria-labelledby="${product}-title" aria-describedby="${product}-help"
      .checked=${live(takeaway.product === product)} @change=${() => takeaway.choose({ product })} />
    <span class="card-mark">${icon("tick")}</span>
    <strong id="${product}-title">${t(`take.${product}.title`)}</strong>
    <span class="help" id="${product}-help">${t(`take.${product}.description`)}</span>
  </label>`;
  return html`<div class="take">
    <div class="cards" role="radiogroup" aria-label=${t("take.format")}>${PRODUCTS.map(choice)}</div>
    ${previewPane(session)}
  </div>`;
}

function previewPane(session: Session): TemplateResult {
  const { takeaway, builder, checker, t } = session;
  const { product, format } = takeaway;
  const checked = product === "robots" && takeaway.afterCheck;
  const disabled = !checked && (builder.stale || !builder.lastGood);
  const copy = () => (checked ? takeaway.copyChecked() : takeaway.copy(format));
  const download = () => (checked ? takeaway.downloadChecked() : takeaway.download(format));
  const language = segmented({
    name: "language",
    label: t("take.language"),
    options: POLICY_FORMATS.map((value) => ({ value, text: value.toUpperCase() })),
    value: format,
    choose: (policyFormat) => takeaway.choose({ policyFormat }),
  });
  return html`<div class="pane">
    <div class="pane-bar">
      <h2 id="preview-label"><bdi>${FILE_NAMES[format]}</bdi></h2>
      ${product === "policy" ? language : nothing}
      ${product === "robots" && !checker.empty ? sourceSwitch(session) : nothing}
      <div class="actions">
        ${button(t("copy"), copy, { icon: "copy", disabled })}
        ${button(t("download"), download, { icon: "download", kind: "primary", disabled })}
      </div>
    </div>
    ${checked ? checkedPreview(session) : builtPreview(session)}
  </div>`;
}

function checkedPreview(session: Session): TemplateResult {
  const { editor, review, current } = session.checker;
  return preview(session, nothing, editor.text, current ? review?.highlights : undefined);
}

function builtPreview(session: Session): TemplateResult {
  const { takeaway, builder, t } = session;
  const { preview: text, afterCheck } = takeaway;
  if (builder.stale) {
    const mend = button(t("take.mend"), () => session.goTo("build"));
    return emptyState("error", t("take.blocked"), mend);
  }
  if (text === undefined) return waiting(session);
  const warnings = [
    afterCheck ? callout("warning", html`<p>${t("take.notChecked")}</p>`) : nothing,
    warningList(session),
  ];
  return preview(session, warnings, text, text === builder.lastGood?.text ? builder.lastGood.highlights : undefined);
}

function preview({ takeaway, builder, t }: Session, warnings: unknown, text: string, highlights?: Highlights) {
  const site = builder.site.replace(/\/$/, "") || "https://your-site";
  return html`${callout("note", html`<p>${t(`take.${takeaway.product}.where`, { address: `${site}/robots.txt` })}</p>`)}
    ${warnings}
    <div class="code">${viewer({ text, highlights, labelledBy: "preview-label" })}</div>`;
}
