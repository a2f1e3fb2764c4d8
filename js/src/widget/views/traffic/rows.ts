import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { LogCount, LogRule, LogStatus } from "../../../log-types.js";
import { findCrawler, PURPOSES } from "../../catalogue.js";
import type { CrawlerTraffic, Summary, TrafficReport } from "../../engine/traffic.js";
import type { LabelKey } from "../../labels.js";
import { canBeNamed } from "../../state/crawler-switches.js";
import type { Session } from "../../state/session.js";
import { allowOrBlock, callout, disclosure, searchBox, showMore } from "../controls.js";
import { aboutCrawler, paragraph, purposeTitle, say } from "../words.js";
import { bar, sparkline } from "./charts.js";
import { about, figuresIn } from "./figures.js";

export const requestsText = ({ t }: Session, count: number, approximate?: boolean): string =>
  about(approximate) + t("traffic.requestCount", { count });

export const crawlerName = ({ t }: Session, { agent }: CrawlerTraffic): string =>
  agent === "(other names)" ? t("traffic.otherNames") : agent;

const MOST_NAMES = 4;

export function nameList({ t }: Session, names: readonly string[]): unknown {
  const count = names.length - MOST_NAMES;
  return html`<bdi>${names.slice(0, MOST_NAMES).join(", ")}</bdi> ${count > 0 ? t("names.others", { count }) : nothing}`;
}

export function ruleLine(session: Session, { rule, line, requests, examples, approximate }: LogRule): unknown {
  const values = { rule, line, requests: requestsText(session, requests, approximate), page: examples[0] ?? "" };
  return paragraph(session, "traffic.rule", values);
}

/** Pages, folders, parameters or statuses, each with its number of requests. */
export const countList = ({ wording }: Session, counts: readonly (LogCount | LogStatus)[]): TemplateResult[] =>
  counts.map((count) => {
    const { name, approximate } = "name" in count ? count : { name: count.status || "?", approximate: false };
    return html`<span class="place"><code>${name}</code> ×${about(approximate)}${figuresIn(wording).number(count.requests)}</span> `;
  });

export function lossOf(session: Session, { agent, lostPages = [], morePages }: CrawlerTraffic): unknown {
  const values = { agent, count: lostPages.length, page: lostPages[0]?.name ?? "" };
  return say(session, morePages ? "traffic.lostMore" : "traffic.lostPages", values);
}

function titleOf(session: Session, { purpose }: Summary): string {
  const known = PURPOSES.find(({ name }) => name === purpose);
  return known ? purposeTitle(session, known) : session.t("traffic.unknown");
}

function details(session: Session, summary: Summary): TemplateResult {
  const { t } = session;
  const { number, span } = figuresIn(session.wording);
  const { trend } = summary;
  const facts: [LabelKey, unknown][] = [
    ["traffic.statuses", countList(session, summary.statuses)],
    ["traffic.folders", countList(session, summary.folders)],
    ["traffic.parameters", countList(session, summary.parameters)],
    ["traffic.trend", trend && html`<bdi dir="ltr">${number(trend.earlier)} → ${number(trend.later)}</bdi>`],
  ];
  if ("agent" in summary) {
    const { robotsStatuses: answers, rules, blockedBy = [], first } = summary;
    facts.push(
      ["traffic.robotsAnswers", answers.length > 0 ? countList(session, answers) : t("traffic.neverRead")],
      ["traffic.seen", span(summary)],
      ["traffic.peak", first && number(summary.peakPerMinute)],
      ["traffic.rules", rules.map((rule) => ruleLine(session, rule))],
      ["traffic.blockedBy", blockedBy.map((rule) => ruleLine(session, rule))],
    );
  }
  const shown = facts.filter(([, value]) => [value].flat().some(Boolean));
  return html`<dl>${shown.map(([key, value]) => html`<dt>${t(key)}</dt><dd>${value}</dd>`)}</dl>`;
}

type Change = Pick<Summary, `newly${"Blocked" | "Allowed"}${"" | "Bytes"}` | "estimated">;

/** What the current file would have blocked, and no longer blocked, of some traffic. */
export function savings(session: Session, change: Change): unknown {
  const line = (tone: "blocked" | "allowed", count: number, bytes: number) => {
    const requests = requestsText(session, count, change.estimated);
    const size = about(change.estimated) + figuresIn(session.wording).size(bytes);
    const words = say(session, `traffic.${tone}`, { requests, size });
    return count > 0 ? html`<p class="saved ${tone}">${words}</p>` : nothing;
  };
  return [
    line("blocked", change.newlyBlocked, change.newlyBlockedBytes),
    line("allowed", change.newlyAllowed, change.newlyAllowedBytes),
  ];
}

function row(session: Session, report: TrafficReport, summary: Summary, control: unknown = nothing): TemplateResult {
  const { traffic, t } = session;
  const figures = figuresIn(session.wording);
  const single = "agent" in summary;
  const id = single ? `crawler ${summary.agent}` : summary.purpose;
  const open = traffic.expanded.has(id);
  const title = titleOf(session, summary);
  const most = (single ? report.crawlers : report.purposes)[0]?.requests ?? 1;
  const heading = html`<span><strong><bdi>${single ? crawlerName(session, summary) : title}</bdi></strong>
    <span class="help small">${single ? [aboutCrawler(session, summary.operator ?? ""), title].filter(Boolean).join(" · ") : t("crawlers.count", { count: summary.crawlers })}</span></span>`;
  return html`<li>
    <div class="traffic-row">
      ${disclosure(open, () => traffic.toggle(id), heading)}
      <div class="amount">
        ${bar(summary, most)}
        <p class="help"><b>${requestsText(session, summary.requests, single && summary.approximate)}</b>
          · <bdi>${figures.share(summary.requests, report.requests)}</bdi> · <bdi>${figures.size(summary.bytes)}</bdi></p>
      </div>
      ${sparkline(summary)}${control}
    </div>
    ${single && summary.lostPages?.length ? callout("error", html`<p>${lossOf(session, summary)}</p>`) : nothing}
    ${savings(session, summary)}${open ? details(session, summary) : nothing}
  </li>`;
}

export const purposeRows = (session: Session, report: TrafficReport): TemplateResult =>
  html`<ul class="box">${report.purposes.map((purpose) => row(session, report, purpose))}</ul>`;

export function crawlerRows(session: Session, report: TrafficReport): TemplateResult {
  const { traffic, crawlerSwitches, t } = session;
  const wanted = traffic.query.trim().toLowerCase();
  const found = report.crawlers.filter(({ agent, operator = "" }) =>
    `${agent} ${operator}`.toLowerCase().includes(wanted),
  );
  const search = (query: string) => {
    traffic.query = query;
    session.shorten("crawlers");
    session.refresh();
  };
  const control = (agent: string) => {
    if (!findCrawler(agent) && !canBeNamed(agent)) return html`<span class="help">${t("traffic.noSwitch")}</span>`;
    const choose = (blocked: boolean) => crawlerSwitches.flip(agent, blocked);
    return allowOrBlock(session, {
      name: `crawler-${agent}`,
      label: agent,
      value: crawlerSwitches.blocks(agent),
      choose,
    });
  };
  const item = (crawler: CrawlerTraffic) => row(session, report, crawler, control(crawler.agent));
  return html`<div class="box" id="log-crawlers" ?inert=${!crawlerSwitches.ready}>
      ${searchBox(t("crawlers.search"), traffic.query, search)}
      <ul>${repeat(found.slice(0, session.entriesShown.crawlers), ({ agent }) => agent, item)}</ul>
    </div>
    ${showMore(session, "crawlers", found.length)}`;
}
