import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { PurposeInfo } from "../../../types.js";
import { type Crawler, crawlersOf, PURPOSES } from "../../catalogue.js";
import type { Session } from "../../state/session.js";
import { allowOrBlock, disclosure, searchBox } from "../controls.js";
import { aboutCrawler, purposeTitle, say } from "../words.js";
import { errors } from "./fields.js";

export function crawlers(session: Session): TemplateResult {
  const list = session.builder.crawlers;
  const search = searchBox(session.t("crawlers.search"), list.query, (text) => list.search("query", text));
  const content = list.searching
    ? crawlerRows(session, list.query)
    : html`<ul class="purposes">${PURPOSES.map((purpose) => purposeRow(session, purpose))}</ul>`;
  return html`<div class="box" id="block" tabindex="-1">${search}${content}</div>${errors(session, "block", "except")}`;
}

function purposeRow(session: Session, purpose: PurposeInfo): TemplateResult {
  const { builder, t, wording } = session;
  const { switches, crawlers } = builder;
  const { name } = purpose;
  const title = purposeTitle(session, purpose);
  const count = crawlersOf(name).length;
  const blocked = crawlersOf(name).filter((crawler) => switches.blocks(crawler)).length;
  const mixed = blocked > 0 && blocked < count;
  const open = crawlers.open === name;
  const heading = html`<strong>${title}</strong>
    <bdi class="count ${mixed ? "mixed" : ""}">${t(mixed ? "crawlers.someBlocked" : "crawlers.count", { count, blocked })}</bdi>`;
  const choose = (block: boolean) => builder.switchPurpose(name, block);
  const search = (text: string) => crawlers.search("innerQuery", text);
  const inset = () => html`<div class="inset">
    ${searchBox(t("crawlers.searchIn", { name: title }), crawlers.innerQuery, search)}
    ${crawlerRows(session, crawlers.innerQuery)}
  </div>`;
  return html`<li>
    <div class="purpose">
      ${disclosure(open, () => crawlers.toggle(name), heading)}
      ${allowOrBlock(session, { name: `purpose-${name}`, label: title, value: switches.blocksPurpose(name), choose })}
      <p class="help">${wording.catalogue(`purpose.${name}.description`, purpose.tradeOff)}</p>
    </div>
    ${open ? inset() : nothing}
  </li>`;
}

function crawlerRows(session: Session, query: string): TemplateResult {
  const { visible } = session.builder.crawlers;
  if (visible.length === 0) return html`<p class="help no-match">${say(session, "crawlers.none", { query })}</p>`;
  const access = session.builder.homePageAccessOf(visible);
  const row = (crawler: Crawler) => crawlerRow(session, crawler, access?.get(crawler.token) === false);
  return html`<ul class="crawlers">${repeat(visible, ({ token }) => token, row)}</ul>`;
}

function crawlerRow(session: Session, crawler: Crawler, keptOut: boolean): TemplateResult {
  const { builder, t } = session;
  const { token, operator, note } = crawler;
  const blocked = builder.switches.blocks(crawler);
  const purposes = PURPOSES.filter(({ name }) => crawler.purposes.includes(name));
  const showPurposes = builder.crawlers.searching || purposes.length > 1;
  const facts = [
    aboutCrawler(session, operator),
    ...(showPurposes ? purposes.map((purpose) => purposeTitle(session, purpose)) : []),
    ...(note ? [aboutCrawler(session, note)] : []),
  ];
  const tags = [
    crawler.legacy && t("crawlers.legacy"),
    (crawler.obeys === "no" || crawler.obeys === "partly") && t("crawlers.disobeys"),
    !blocked && keptOut && t("crawlers.keptOut"),
  ];
  const choose = (block: boolean) => builder.flip(builder.switches.withCrawler(crawler, block));
  return html`<li class="crawler row apart">
    <div>
      <div class="crawler-name wrap"><bdi>${token}</bdi>${tags.map((tag) => (tag ? html`<span class="tag">${tag}</span>` : nothing))}</div>
      <p class="help small">${facts.join(" · ")}</p>
    </div>
    ${allowOrBlock(session, { name: `crawler-${token}`, label: token, value: blocked, choose })}
  </li>`;
}
