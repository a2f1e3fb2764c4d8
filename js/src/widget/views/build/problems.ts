import { html, nothing, type TemplateResult } from "lit";
import type { Problem, Warning, Wording } from "../../../types.js";
import { findCrawler } from "../../catalogue.js";
import { pathOf } from "../../keypath.js";
import type { LabelKey } from "../../labels.js";
import type { Session } from "../../state/session.js";
import { callout, firstItems } from "../controls.js";
import { say, sayCore } from "../words.js";

const MOST_PROBLEMS = 4;
const MOST_WARNINGS = 20;

/** What the form calls each key. */
const FIELDS: Record<string, LabelKey> = {
  comment: "comment.label",
  site: "sitemaps.site",
  presets: "start.title",
  disallow: "paths.disallow",
  allow: "paths.allow",
  block: "crawlers.title",
  except: "crawlers.title",
  crawlDelay: "other.delay",
  sitemaps: "sitemaps.list",
  extra: "other.extra",
  signals: "signals.title",
  agents: "groups.agents",
  inherit: "groups.inherit",
  groups: "groups.title",
  indexing: "indexing.title",
  expect: "expect.title",
  allowed: "expect.allowed",
  blocked: "expect.blocked",
};

/** Such as "Group 1, Blocked paths" for `groups[0].disallow[2]`. A key without a field stays as it is. */
function fieldName({ t }: Session, key: string): string {
  const [top = "", index, inner = ""] = pathOf(key);
  const label = (name: string | number) => (Object.hasOwn(FIELDS, name) && FIELDS[name] ? t(FIELDS[name]) : "");
  if (top !== "groups" || typeof index !== "number") return (top === "expect" && label(inner)) || label(top) || key;
  const field = inner === "comment" ? t("groups.comment") : label(inner);
  return t(field ? "groups.field" : "groups.name", { number: index + 1, field });
}

/** Letters as the user typed them. Escapes of anything else, such as a space, matter and stay. */
const readable = (path: string) =>
  path.replace(/(%[89a-f][\da-f])+/gi, (escapes) => {
    const text = new URLSearchParams(`text=${escapes}`).get("text") ?? "";
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) ? text : escapes;
  });

const withReadablePaths = ({ id, args, value = "" }: Wording): Wording =>
  id ? { id, args: args?.map(withReadablePaths) } : { value: readable(value) };

/** Puts the form's names in place of keys, and advice that fits the form in place of the core's. */
function forTheForm(session: Session, wording: Wording): Wording {
  const { id, args = [] } = wording;
  const [first = {}, second = {}] = args;
  if (id === "policy.key-first") return forTheForm(session, second);
  if (id === "policy.key") return { value: fieldName(session, first.value ?? "") };
  if (id === "policy.pattern.full-url")
    return { id, args: [first, { value: readable(second.args?.[0]?.value ?? "") }] };
  if (id === "policy.url.host") {
    const address = first.args?.[0]?.value ?? "";
    const inAscii = URL.canParse(address) ? new URL(address).host : "";
    if (/^[\w.:-]+$/.test(inAscii) && inAscii.includes("xn--"))
      return { id: `${id}.international`, args: [first, { value: inAscii }] };
  }
  return { ...wording, args: args.map((arg) => forTheForm(session, arg)) };
}

/** A problem or warning in the form's words, without its key. */
export function inFormsWords(session: Session, { key, message, wording }: Problem | Warning): unknown {
  if (wording.id === "policy.blocked-and-grouped") {
    const name = wording.args?.[0]?.args?.[0]?.value ?? "";
    return say(session, "groups.blocked", { name: `"${findCrawler(name)?.token ?? name}"` });
  }
  const english = (message.startsWith(`${key}: `) ? message.slice(`${key}: `.length) : message)
    // A finding of lint cites another line by its key.
    .replace(/(?<= at )(groups\[\d+\]\.)?[a-z]+\[\d+\]/g, (other) => `“${fieldName(session, other)}”`);
  const inForm = forTheForm(session, wording);
  return wording.id?.startsWith("policy.expect")
    ? sayCore(session, withReadablePaths(inForm), readable(english))
    : sayCore(session, inForm, english);
}

/** It leads to its field. */
function entry(session: Session, problem: Problem | Warning): TemplateResult {
  const { key } = problem;
  const words = inFormsWords(session, problem);
  if (!key) return html`<li><p>${words}</p></li>`;
  return html`<li><button type="button" class="link" @click=${() => goToField(session, key)}>
    <b>${session.t("problem.at", { field: fieldName(session, key) })}</b> ${words}
  </button></li>`;
}

export const warningList = (session: Session): unknown =>
  noteList(session, (session.current.isBuilt && session.current.lastGood?.warnings) || []);

export function noteList(session: Session, warnings: readonly (Problem | Warning)[]): unknown {
  if (warnings.length === 0) return nothing;
  const list = html`<ul>${firstItems(session, warnings, MOST_WARNINGS, (warning) => entry(session, warning))}</ul>`;
  return html`<div class="warnings" role="status" tabindex="0">${callout("warning", list)}</div>`;
}

export function problemList(session: Session): TemplateResult {
  const { current, t } = session;
  const { problems, lastGood } = current;
  return callout(
    "error",
    html`<p><strong>${t("output.problems", { count: problems.length })}</strong></p>
      <ul>${problems.slice(0, MOST_PROBLEMS).map((problem) => entry(session, problem))}</ul>
      ${lastGood && html`<p class="help">${t("output.staleHelp")}</p>`}`,
  );
}

/** Goes to the field of a key, or else to the nearest thing that holds it. */
function goToField(session: Session, key: string): void {
  session.show("build");
  const [list, index] = pathOf(key);
  const inList = list === "groups" || list === "expect" || list === "indexing";
  if (inList && typeof index === "number") session.builder.choose(list, index);
  const steps = key.replace(/^except/, "block").split(/(?=[.[])/);
  const ids = steps.map((_, index) => steps.slice(0, steps.length - index).join(""));
  session.host.focusOn(...ids.filter(Boolean).map((id) => `#${CSS.escape(id)}`), "#kept");
}
