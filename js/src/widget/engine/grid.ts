import { csvFormatRows } from "d3-dsv";
import type { Matcher } from "../../index.js";
import type { Verdict } from "../../types.js";
import { decode } from "../file-text.js";
import { core } from "./core.js";
import { parseUrls, type UrlList } from "./urls.js";

export interface Column {
  agent: string;
  /** 1 for each URL that the agent may not fetch. */
  blocked: Uint8Array;
  blockedCount: number;
}

export interface Grid extends UrlList {
  columns: Column[];
  /** 1 for each URL that some agent may not fetch. */
  blockedForAny: Uint8Array;
  /** The agents that neither the catalogue nor the file names, each with the known name that is close, if one is. */
  unknown: { name: string; meant: string }[];
}

export interface Cell {
  url: string;
  agent: string;
}

export interface Explanation extends Cell, Verdict {
  /** The User-agent line of the group obeyed, and the deciding line, as the file has them. */
  quotes: { line: number; text: string }[];
}

function ask<T>(robots: Uint8Array, agent: string, question: (matcher: Matcher) => T): T {
  const matcher = core.compile(robots, agent);
  try {
    return question(matcher);
  } finally {
    matcher.dispose();
  }
}

export function grid(robots: Uint8Array, list: string, agents: readonly string[]): Grid {
  const parsed = parseUrls(list);
  const names = agents.flatMap((name) => (isPurpose(name) ? core.bots(name).map(({ token }) => token) : name));
  const blockedForAny = new Uint8Array(parsed.urls.length);
  const columns = [...new Set(names)].map((agent) => {
    const verdicts = ask(robots, agent, (matcher) => matcher.allowedMany(parsed.urls));
    const blocked = new Uint8Array(verdicts.length);
    verdicts.forEach((allowed, row) => {
      if (!allowed) blocked[row] = blockedForAny[row] = 1;
    });
    return { agent, blocked, blockedCount: blocked.reduce((sum, one) => sum + one, 0) };
  });
  const unknown = agents
    .filter((name) => core.bots(name).length === 0)
    .filter((name) => ask(robots, name, (matcher) => matcher.explain("/").group.choice !== "named"))
    .map((name) => ({ name, meant: core.nearestBot(name) }));
  return { ...parsed, columns, blockedForAny, unknown };
}

/** Only a purpose selects several crawlers. */
const isPurpose = (name: string) => core.bots(name).length > 1;

/** A spreadsheet would run a cell that starts like a formula. */
const asText = (cell: string) => (/^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell);

/** Some rows of a grid, with a column for each agent. */
export function resultsAsCsv({ urls, columns }: Grid, rows: Uint32Array): Blob {
  const heading = ["URL", ...columns.map(({ agent }) => asText(agent))];
  const body = Array.from(rows, (row) => [
    asText(urls[row] ?? ""),
    ...columns.map(({ blocked }) => (blocked[row] ? "blocked" : "allowed")),
  ]);
  return new Blob([csvFormatRows([heading, ...body]), "\n"]);
}

export function explain(robots: Uint8Array, { agent, url }: Cell): Explanation {
  const verdict = ask(robots, agent, (matcher) => matcher.explain(url));
  const lines = decode(robots).split(/\r\n?|\n/);
  const quotes = [verdict.group.line, verdict.line]
    .filter((line) => line > 0)
    .map((line) => ({ line, text: lines[line - 1] ?? "" }));
  return { ...verdict, agent, url, quotes };
}

export function homePageAccess(robots: Uint8Array, agents: readonly string[]): Map<string, boolean> {
  return new Map(agents.map((agent) => [agent, ask(robots, agent, (matcher) => matcher.allowed("/"))]));
}
