import { html } from "lit";
import type { LogFile } from "../../../log-types.js";
import type { TrafficReport } from "../../engine/traffic.js";
import type { Session } from "../../state/session.js";
import { paragraph, say } from "../words.js";
import { sum } from "./figures.js";

const MOST_FILES = 20;

const COMBINED = "nginx: access_log PATH combined; Apache: CustomLog PATH combined";

/** What logs the User-Agent, by the first word of a format that may lack it. */
const SETTINGS: Record<string, string> = {
  traefik: "--accesslog.fields.headers.names.User-Agent=keep",
  haproxy: "capture request header User-Agent len 512",
  cloudflare: "ClientRequestUserAgent",
  netlify: "Exclude PII",
  w3c: "cs(User-Agent)",
  cloudfront: "cs(User-Agent)",
  caddy: "request>headers",
  json: '"http_user_agent":"$http_user_agent"',
};

function fileProblem(session: Session, { name, problem, formats: [format = ""] }: LogFile): unknown {
  if (problem === "empty") return paragraph(session, "file.empty", { name });
  const key = problem === "no-user-agent" ? "log.noUserAgent" : "log.unknownFormat";
  const setting = SETTINGS[format.replace(/-.*/, "")] ?? COMBINED;
  return html`<p>${say(session, key, { name })} ${say(session, "log.setting", { setting })}</p>`;
}

/** The files that gave nothing, or only a part. An empty one among others is no fault: logs are rotated. */
export function fileProblems(session: Session, report: TrafficReport): unknown[] {
  const damage = session.traffic.reading?.damage ?? [];
  const damaged = new Set(damage.map(({ values }) => values?.name));
  const useless = report.files.filter(
    ({ name, problem }) => problem && !damaged.has(name) && (problem !== "empty" || report.problem === "empty"),
  );
  const left = Math.max(0, damage.length - MOST_FILES) + Math.max(0, useless.length - MOST_FILES);
  return [
    ...damage.slice(0, MOST_FILES).map((note) => paragraph(session, note.key, note.values)),
    ...useless.slice(0, MOST_FILES).map((file) => fileProblem(session, file)),
    ...(left > 0 ? [html`<p>${session.t("names.others", { count: left })}</p>`] : []),
  ];
}

/** The lines and requests that were left out. */
export function remarks(session: Session, report: TrafficReport): unknown {
  const files = report.files.filter(({ problem }) => !problem);
  const { name = "", firstUnread: [line = 0] = [] } = files.find(({ firstUnread }) => firstUnread) ?? {};
  const counts = {
    unread: sum(files, (file) => file.junk + file.cut),
    repeats: sum(files, (file) => file.repeats),
    withoutHeader: sum(files, (file) => file.withoutHeader),
    withoutTime: sum(files, (file) => file.withoutTime),
    otherHosts: report.otherHosts,
    otherTimes: report.otherTimes,
  };
  const counted = (Object.keys(counts) as (keyof typeof counts)[]).filter((key) => counts[key] > 0);
  return counted.map((key) => paragraph(session, `log.${key}`, { count: counts[key], name, line }));
}
