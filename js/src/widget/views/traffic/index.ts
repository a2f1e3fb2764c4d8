import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { AI_PURPOSES } from "../../catalogue.js";
import type { PurposeTraffic, TrafficReport } from "../../engine/traffic.js";
import type { Session } from "../../state/session.js";
import { whatChanges } from "../changes.js";
import { button, callout, dropZone, emptyState, fileButton, typedInto } from "../controls.js";
import { paragraph, say } from "../words.js";
import { progress, timeChart } from "./charts.js";
import { figuresIn, sum } from "./figures.js";
import { judgement, suggestions } from "./findings.js";
import { fileProblems, remarks } from "./remarks.js";
import { crawlerRows, nameList, purposeRows, requestsText } from "./rows.js";
import { saving } from "./saving.js";

const RULES_NAME = /^robots.*\.txt$|\.(toml|ya?ml)$/i;

export function trafficView(session: Session): TemplateResult {
  const { traffic, opener, t } = session;
  const open = (_first: File, files: File[]) => {
    const rules = files.find(({ name }) => RULES_NAME.test(name));
    const logs = files.filter((file) => file !== rules);
    if (rules) void opener.open(rules);
    if (logs.length > 0) traffic.open(logs);
  };
  const chooser = fileButton(t("log.open"), open, true);
  const close = button(t(traffic.report || traffic.reading?.failure ? "log.close" : "log.cancel"), () =>
    traffic.close(),
  );
  const names = traffic.files.map(({ name }) => name);
  const openRobots = html`<div class="actions">${fileButton(t("log.openRobots"), (file) => opener.open(file))}</div>`;
  const content = html`<div class="pane-bar wrap"><h2>${nameList(session, names)}</h2><div class="actions">${chooser}${close}</div></div>
    ${session.work.original ? nothing : callout("note", paragraph(session, "log.noRobots"), openRobots)}
    <div class="form stack">${settings(session)}${outcome(session)}</div>`;
  const empty = emptyState("chart", t("log.empty"), paragraph(session, "log.emptyHelp"), chooser);
  return dropZone("traffic", open, traffic.files.length > 0 ? content : [whatChanges(session), empty]);
}

function settings(session: Session): TemplateResult {
  const { traffic, work, t } = session;
  const { choices, report } = traffic;
  const date = (name: "changed" | "since" | "until") => {
    // A year passes through 0002 and 0020 as it is typed.
    const onChange = ({ target }: { target: HTMLInputElement }) =>
      target.validity.valid && traffic.choose({ [name]: target.value || undefined });
    return html`<label class="field stack"><span class="label">${t(`log.${name}`)}</span>
      <input type="date" class="input" min="1994-01-01" max="9999-12-31" .value=${choices[name] ?? ""} @change=${onChange} /></label>`;
  };
  const hosts = [...new Set([choices.host ?? "", ...(report?.hosts ?? []).map(({ name }) => name)])].filter(Boolean);
  const onHost = (event: Event) => traffic.choose({ host: typedInto(event) || undefined });
  const site = html`<div class="field stack"><label class="label" for="log-host">${t("log.host")}</label>
    <select id="log-host" class="input" @change=${onHost}>${["", ...hosts].map(
      (host) =>
        html`<option value=${host} .selected=${live(host === (choices.host ?? ""))}>${host || t("log.allHosts")}</option>`,
    )}</select></div>`;
  return html`<div class="log-settings">
    ${work.original ? date("changed") : nothing}${date("since")}${date("until")}${hosts.length > 0 ? site : nothing}
  </div>`;
}

function outcome(session: Session): unknown {
  const { traffic, t } = session;
  const { report, reading, choices } = traffic;
  const failed = (reasons: unknown) =>
    html`<div role="alert">${callout("error", html`<p><strong>${t("log.failed")}</strong></p>${reasons}`)}</div>`;
  if (reading?.failure) {
    return failed(html`<p><code>${reading.failure}</code></p>${button(t("retry"), () => traffic.stop())}`);
  }
  if (!report) return html`<div class="empty">${progress(session, reading)}</div>`;
  const problems = fileProblems(session, report);
  if (report.problem === "several-sites" || report.problem === "no-such-host") {
    const key = report.problem === "several-sites" ? "log.severalSites" : "log.noSuchHost";
    return html`<div role="alert">${callout("warning", paragraph(session, key, { host: choices.host ?? "" }))}</div>`;
  }
  if (report.problem) return failed(problems);
  return html`${problems.length > 0 ? callout("warning", problems) : nothing}
    ${report.crawlers.length > 0 ? findings(session, report) : emptyState("search", t("traffic.noCrawlers"))}
    <div class="help" id="remarks">${remarks(session, report)}<p>${t("traffic.footnote")}</p></div>`;
}

function findings(session: Session, report: TrafficReport): TemplateResult {
  const { t } = session;
  const figures = figuresIn(session.wording);
  const share = (key: "traffic.crawled" | "traffic.ai", purposes: readonly PurposeTraffic[]) => {
    const [requests, bytes] = [sum(purposes, ({ requests }) => requests), sum(purposes, ({ bytes }) => bytes)];
    return html`<p><strong>${figures.share(requests, report.requests)}</strong> ${say(session, key, { size: figures.size(bytes) })}</p>`;
  };
  const ai = report.purposes.filter(({ purpose }) => AI_PURPOSES.some((other) => other === purpose));
  return html`${saving(session, report)}${whatChanges(session)}
    <div class="totals">
      <p><strong>${requestsText(session, report.requests)}</strong> <bdi>${figures.size(report.bytes)}</bdi> ${report.first && "·"} <bdi>${figures.span(report)}</bdi></p>
      ${share("traffic.crawled", report.purposes)}${share("traffic.ai", ai)}
    </div>
    <section><h2>${t("traffic.purposes")}</h2>${timeChart(session, report)}${purposeRows(session, report)}</section>
    <section><h2>${t("traffic.crawlers")}</h2>${crawlerRows(session, report)}</section>
    ${report.judged ? judgement(session, report) : nothing}${suggestions(session, report)}`;
}
