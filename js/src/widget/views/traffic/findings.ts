import { html, nothing, type TemplateResult } from "lit";
import type { LogSuggestion } from "../../../log-types.js";
import type { CrawlerTraffic, TrafficReport } from "../../engine/traffic.js";
import type { Session } from "../../state/session.js";
import { button, showMore } from "../controls.js";
import { say } from "../words.js";
import { about, figuresIn, ranked, sum } from "./figures.js";
import { crawlerName, nameList, requestsText, ruleLine } from "./rows.js";

const EXCUSES = ["beforeChange", "forPerson", "fileRefused"] as const;

const finding = (subject: unknown, amount: string, detail: unknown) =>
  html`<li><b>${subject}</b><bdi>${amount}</bdi><div class="help">${detail}</div></li>`;

/** The crawlers for which `count` is not zero. */
function findings(
  session: Session,
  id: "offences" | "hasty",
  crawlers: readonly CrawlerTraffic[],
  count: (crawler: CrawlerTraffic) => number,
  detail: (crawler: CrawlerTraffic) => unknown,
): TemplateResult {
  const all = ranked(crawlers, count);
  const shown = all.slice(0, session.entriesShown[id]);
  const line = (crawler: CrawlerTraffic) =>
    finding(crawlerName(session, crawler), requestsText(session, count(crawler), crawler.approximate), detail(crawler));
  return html`<ul class="facts" id=${id}>${shown.map(line)}</ul>${showMore(session, id, all.length, Infinity)}`;
}

/** Nothing is called disobedience without the file's date, or where the crawler has an excuse. */
export function judgement(session: Session, { crawlers, bindingFrom }: TrafficReport): TemplateResult {
  const { t } = session;
  const offences = ({ judgement }: CrawlerTraffic) => judgement.disobeyed + judgement.undated;
  const some = crawlers.some(offences);
  const date = bindingFrom ? figuresIn(session.wording).date(bindingFrom) : "";
  const excused = EXCUSES.flatMap((excuse) => {
    const count = ({ judgement }: CrawlerTraffic) => judgement[excuse];
    const names = ranked(crawlers, count).map((crawler) => crawlerName(session, crawler));
    const who = nameList(session, names);
    return names.length > 0 ? finding(t(`traffic.${excuse}`), requestsText(session, sum(crawlers, count)), who) : [];
  });
  const haste = ({ hasty, tooSoon }: CrawlerTraffic) => (hasty ? tooSoon : 0);
  const offence = ({ rules: [rule], robotsStatuses }: CrawlerTraffic) => [
    rule && ruleLine(session, rule),
    robotsStatuses.length > 0 ? nothing : t("traffic.neverRead"),
  ];
  const delay = ({ crawlDelay = 0 }: CrawlerTraffic) => t("traffic.tooSoon", { seconds: crawlDelay });
  return html`<section>
    <h2>${say(session, !some ? "traffic.obeyed" : date ? "traffic.disobeyed" : "traffic.undated", { date })}</h2>
    ${some && !date ? html`<p class="help">${t("traffic.undatedHelp")}</p>` : nothing}
    ${findings(session, "offences", crawlers, offences, offence)}
    ${excused.length > 0 ? html`<h3>${t("traffic.excused")}</h3><ul class="facts" id="excused">${excused}</ul>` : nothing}
    ${crawlers.some(haste) ? html`<h3>${t("traffic.hasty")}</h3>${findings(session, "hasty", crawlers, haste, delay)}` : nothing}
  </section>`;
}

export function suggestions(session: Session, report: TrafficReport): unknown {
  const { crawlerSwitches, t } = session;
  if (report.suggestions.length === 0) return nothing;
  const line = (suggestion: LogSuggestion) => {
    const { kind, policy, requests, bytes, approximate, searchRequests } = suggestion;
    const trap = searchRequests > 0 ? "traffic.searchTrap" : "traffic.trap";
    const reason = kind === "enforce" ? "traffic.enforce" : kind === "heavy-crawler" ? "traffic.heavy" : trap;
    const disabled = !crawlerSwitches.ready || crawlerSwitches.follows(suggestion);
    const action = button(t("traffic.try"), () => crawlerSwitches.follow(suggestion), { disabled });
    return finding(
      html`<code>${policy}</code>`,
      `${requestsText(session, requests, approximate)} · ${about(approximate)}${figuresIn(session.wording).size(bytes)}`,
      html`<div class="actions apart"><span>${t(reason)}</span>${kind === "enforce" ? nothing : action}</div>`,
    );
  };
  return html`<section><h2>${t("traffic.suggestions")}</h2><ul class="facts" id="suggestions">${report.suggestions.map(line)}</ul></section>`;
}
