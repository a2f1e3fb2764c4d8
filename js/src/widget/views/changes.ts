import { html, nothing } from "lit";
import type { Difference, PurposeChange, RecordChange } from "../../types.js";
import type { Message } from "../labels.js";
import type { Session } from "../state/session.js";
import { firstItems } from "./controls.js";
import { icon } from "./icons.js";
import { paragraph, purposeTitle, say } from "./words.js";

const MOST_LISTED = 30;
/** More crawlers of a purpose than this are counted, and not named. */
const MOST_NAMED = 3;

const WHOLE_SITE = /^disallow\s*:\s*\/\*?$/i;

/** The icon of each tone of line. */
const ICONS = {
  blocked: "ban",
  gained: "plus",
  good: "tick",
  warning: "warning",
  note: "note",
  waiting: "search",
} as const;

interface Line extends Message {
  tone: keyof typeof ICONS;
}

/** Who gains or loses what between the file that was opened and the current one. */
export function whatChanges(session: Session): unknown {
  const { current, work, t } = session;
  if (!work.original) return nothing;
  const { name } = work.original;
  const lines = linesOf(session);
  const count = current.isBuilt && work.policyFrom === (name || "robots.txt") ? work.comments.length : 0;
  if (count > 0) lines.push({ tone: "note", key: "changes.comments", values: { count } });
  const row = ({ tone, key, values }: Line) =>
    html`<li class="${tone} with-icon">${icon(ICONS[tone])}${paragraph(session, key, values)}</li>`;
  return html`<div class="changes" role="group" aria-label=${t("changes.title")} aria-busy=${!current.compared && !current.stale}>
    <span class="label">${say(session, name ? "changes.since" : "changes.sinceGiven", { name })}</span>
    <ul tabindex="0">${firstItems(session, lines, MOST_LISTED, row)}</ul>
  </div>`;
}

function linesOf(session: Session): Line[] {
  const { stale, difference, compared } = session.current;
  if (stale) return [{ tone: "warning", key: "changes.invalid" }];
  const verdicts = difference ? verdictLines(session, difference) : [];
  // Earlier changes may stay while the next are worked out, but an earlier "no change" would mislead.
  if (!difference || (!compared && verdicts.length === 0)) return [{ tone: "waiting", key: "changes.comparing" }];
  const records = difference.records.map((record) => recordLine(session, record));
  if (!difference.proven) {
    const key = verdicts.length > 0 ? "changes.unproven" : "changes.noneFound";
    return [...verdicts, { tone: "warning", key }, ...records];
  }
  const none: Line = { tone: "good", key: "changes.none" };
  return [...(verdicts.length > 0 ? verdicts : [none]), ...records];
}

/** Losses, then gains. Crawlers that lose or gain the same share a line, and search engines come first. */
function verdictLines(session: Session, { purposes, changes }: Difference): Line[] {
  return (["lost", "gained"] as const).flatMap((kind) => {
    const alike = new Map<string, { paths: string[]; whole: boolean; agents: Map<PurposeChange, string[]> }>();
    for (const purpose of purposes) {
      for (const part of purpose.parts.filter((part) => part[kind].length > 0)) {
        const home = part[kind].includes("/") && changes[part.change]?.examples.find(({ url }) => url === "/");
        const whole = home ? WHOLE_SITE.test(kind === "lost" ? home.afterRule : home.beforeRule) : false;
        const id = whole ? "" : part[kind].join("\n");
        const entry = alike.get(id) ?? { paths: part[kind], whole, agents: new Map() };
        entry.agents.set(purpose, [...(entry.agents.get(purpose) ?? []), ...part.agents]);
        alike.set(id, entry);
      }
    }
    return [...alike.values()].map(({ paths, whole, agents }): Line => {
      // A crawler with two purposes is told of once.
      const told = new Set<string>();
      const who = [...agents].flatMap(([purpose, names]) => {
        if (names.every((name) => told.has(name))) return [];
        for (const name of names) told.add(name);
        return crawlersIn(session, purpose, names);
      });
      const tone = kind === "lost" ? "blocked" : "gained";
      return { tone, key: `changes.${kind}${whole ? "Site" : ""}`, values: { who, paths } };
    });
  });
}

const named = ({ t }: Session, agents: readonly string[]) =>
  agents.map((agent) => (agent === "*" ? t("import.everyone") : agent));

function crawlersIn(session: Session, { purpose, label, crawlers }: PurposeChange, agents: string[]): string[] {
  if (purpose === "") return named(session, agents);
  const title = purposeTitle(session, { name: purpose, label });
  if (agents.length === crawlers) return [title];
  if (agents.length <= MOST_NAMED) return agents;
  return [session.t("changes.some", { purpose: title, count: agents.length, total: crawlers })];
}

function recordLine(session: Session, { key, agents, before, after }: RecordChange): Line {
  const value = (values: readonly string[]) => (values.length > 0 ? values : session.t("import.nothing"));
  const values = { key, who: named(session, agents), before: value(before), after: value(after) };
  return { tone: "note", key: agents.length > 0 ? "changes.record" : "import.record", values };
}
