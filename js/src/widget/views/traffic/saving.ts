import { html, nothing, type TemplateResult } from "lit";
import type { CrawlerTraffic, TrafficReport } from "../../engine/traffic.js";
import type { Session } from "../../state/session.js";
import { callout, mendButton } from "../controls.js";
import { paragraph, say } from "../words.js";
import { progress } from "./charts.js";
import { ranked, sum } from "./figures.js";
import { countList, lossOf, ruleLine, savings } from "./rows.js";

/** What the current file would have changed. Pages that a search engine would lose come first. */
export function saving(session: Session, report: TrafficReport): TemplateResult {
  const { current, traffic, work, t } = session;
  const again = traffic.recount?.reading;
  const name = work.original?.name ?? "";
  const key = !work.original ? "traffic.saving" : name ? "traffic.savingSince" : "traffic.savingSinceGiven";
  const losers = ranked(report.crawlers, ({ lostPages, newlyBlocked }) => (lostPages?.length ? newlyBlocked : 0));
  const losses = losers.map((crawler) => lostPages(session, crawler));
  const alarm = callout("error", html`<p><strong>${t("traffic.lost")}</strong></p>`, losses);
  const invalid = callout("warning", paragraph(session, "changes.invalid"), mendButton(session));
  return html`<section id="saving" aria-live="polite" aria-busy=${!traffic.upToDate && !current.stale}>
    <h2>${say(session, key, { name })}</h2>
    ${current.stale ? invalid : [losers.length > 0 ? alarm : nothing, totals(session, report)]}
    ${again && !again.damage && !again.failure ? progress(session, again) : nothing}
  </section>`;
}

function totals(session: Session, { crawlers }: TrafficReport): unknown {
  const change = {
    newlyBlocked: sum(crawlers, (crawler) => crawler.newlyBlocked),
    newlyBlockedBytes: sum(crawlers, (crawler) => crawler.newlyBlockedBytes),
    newlyAllowed: sum(crawlers, (crawler) => crawler.newlyAllowed),
    newlyAllowedBytes: sum(crawlers, (crawler) => crawler.newlyAllowedBytes),
    estimated: crawlers.some((crawler) => crawler.estimated),
  };
  if (change.newlyBlocked + change.newlyAllowed > 0) return savings(session, change);
  // An earlier "no change" would mislead, and so would one from a sample that missed the change.
  if (!session.traffic.upToDate) return html`<p class="help">${session.t("changes.comparing")}</p>`;
  return html`<p class="help">${session.t(change.estimated ? "changes.noneFound" : "traffic.same")}</p>`;
}

function lostPages(session: Session, crawler: CrawlerTraffic): TemplateResult {
  const { agent, lostPages = [], blockedBy = [] } = crawler;
  const { traffic } = session;
  const id = `lost ${agent}`;
  const open = traffic.expanded.has(id);
  return html`<div>
    <button type="button" class="link" aria-expanded=${open} @click=${() => traffic.toggle(id)}>
      ${lossOf(session, crawler)}
    </button>
    ${open ? html`<div class="help">${blockedBy.map((rule) => ruleLine(session, rule))}${countList(session, lostPages)}</div>` : nothing}
  </div>`;
}
