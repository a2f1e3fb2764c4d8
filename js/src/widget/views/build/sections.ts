import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { IMPORTED_KEYS, isTable, read, readList, sameName } from "../../keypath.js";
import type { Session } from "../../state/session.js";
import { iconButton, type Option, segmented, showMore } from "../controls.js";
import { crawlers } from "./crawlers.js";
import {
  delayAndExtra,
  errors,
  linesField,
  listActions,
  namesField,
  placesShown,
  removeButton,
  textField,
} from "./fields.js";
import { groups } from "./groups.js";

const FORM_KEYS = [...IMPORTED_KEYS, "expect", "indexing"];

const USES = ["immediate", "reference", "full"] as const;

const MOST_LISTED = 20;

/** In the form's order, by the start of their labels' keys. */
const SECTIONS = { crawlers, paths, sitemaps, expect, groups, signals, indexing, comment, other: delayAndExtra, kept };

export function sections(session: Session): unknown {
  return (Object.keys(SECTIONS) as (keyof typeof SECTIONS)[]).map((name) => {
    const content = SECTIONS[name](session);
    if (content === nothing) return nothing;
    return html`<section><h2>${session.t(`${name}.title`)}</h2><p class="help">${session.t(`${name}.help`)}</p>${content}</section>`;
  });
}

function paths(session: Session): TemplateResult {
  return html`<div class="pair">
    ${linesField(session, ["disallow"], session.t("paths.disallow"), "/admin/")}
    ${linesField(session, ["allow"], session.t("paths.allow"), "/admin/help")}
  </div>`;
}

function sitemaps(session: Session): TemplateResult {
  return html`<div class="pair short">
    ${textField(session, ["site"], session.t("sitemaps.site"), "url")}
    ${linesField(session, ["sitemaps"], session.t("sitemaps.list"), "/sitemap.xml")}
  </div>`;
}

function expect(session: Session): unknown {
  const { builder, t } = session;
  const entry = (index: number) => {
    const agents = readList(builder.policy, ["expect", index, "agents"]).slice(0, MOST_LISTED).join(", ");
    const named = (label: string) => (agents ? t("expect.for", { label, agents }) : label);
    return html`<div class="pair">
      ${linesField(session, ["expect", index, "allowed"], named(t("expect.allowed")), "/pricing/")}
      ${linesField(session, ["expect", index, "blocked"], named(t("expect.blocked")), "/admin/users")}
    </div>`;
  };
  const count = Math.max(1, builder.count("expect"));
  return [repeat(placesShown(session, "expect", count), (index) => index, entry), showMore(session, "expect", count)];
}

function signals(session: Session): TemplateResult {
  const { builder, t } = session;
  const unset = { value: undefined, text: t("signals.unset") };
  const answers: Option<unknown>[] = [
    { value: true, text: t("signals.yes"), tone: "allow" },
    { value: false, text: t("signals.no"), tone: "block" },
  ];
  const uses = USES.map((value) => ({ value, text: t(`signals.use.${value}`) }));
  const rows = (["search", "aiInput", "aiTrain", "use"] as const).map((name) => {
    const path = ["signals", name];
    const label = t(`signals.${name}`);
    const stated = read(builder.policy, path) ?? undefined;
    const value = typeof stated === "string" ? stated.toLowerCase() : stated;
    const options = [...(name === "use" ? uses : answers), unset];
    const choose = (signal: unknown) => builder.set(path, signal);
    return html`<li class="signal wrap apart"><span>${label}</span>${segmented({ name, label, options, value, choose })}</li>`;
  });
  return html`<ul class="box" id="signals" tabindex="-1">${rows}</ul>${errors(session, "signals")}`;
}

function indexing(session: Session): unknown {
  const { t } = session;
  const entry = (index: number) => html`<div class="box"><div class="group-fields stack">
    <div class="pair">
      ${linesField(session, ["indexing", index, "paths"], t("indexing.paths"), "/news/")}
      ${linesField(session, ["indexing", index, "directives"], t("indexing.directives"), "noarchive")}
    </div>
    ${namesField(session, ["indexing", index, "agents"], t("indexing.agents"))}
    <div class="actions">${removeButton(session, "indexing", index)}</div>
  </div></div>`;
  return [repeat(placesShown(session, "indexing"), (index) => index, entry), listActions(session, "indexing", "paths")];
}

function comment(session: Session): TemplateResult {
  return linesField(session, ["comment"], session.t("comment.label"), session.t("comment.example"));
}

/** The keys that the form has no field for. */
function kept(session: Session): unknown {
  const { builder, t } = session;
  const entries = isTable(builder.policy) ? Object.entries(builder.policy) : [];
  const others = entries.filter(([name]) => !FORM_KEYS.some((key) => sameName(key, name))).slice(0, MOST_LISTED);
  if (others.length === 0) return nothing;
  const remove = (name: string) => {
    builder.set([name], undefined, { notice: { key: "kept.removed", values: { name } } });
    session.host.focusOn(".notice button");
  };
  const row = ([name, value]: [string, unknown]) => html`<li class="kept row apart">
    <code><b>${name}</b> ${JSON.stringify(value).slice(0, 300)}</code>
    ${iconButton("cross", t("remove", { name }), () => remove(name))}
  </li>`;
  return html`<ul class="box" id="kept" tabindex="-1">${others.map(row)}</ul>
    ${errors(session, "kept", ...others.map(([name]) => name))}`;
}
