import { CrawlrulesError } from "../../index.js";
import type { LogCrawler, LogOptions, LogPeriod, LogPurpose, LogReport } from "../../log-types.js";
import type { LogAnalysis } from "../../logs.js";
import type { Message } from "../labels.js";
import { core } from "./core.js";
import { openLog } from "./files.js";
import { Refusal } from "./refusal.js";

const MOST_PERIODS = 800;

/** With the requests of each of the report's `periods`. An object for each would be slow to pass to the page. */
type Charted<Counted> = Omit<Counted, "timeline"> & { counts: Float64Array };

export type PurposeTraffic = Charted<LogPurpose>;

export type CrawlerTraffic = Charted<LogCrawler> & {
  /** It came sooner than its Crawl-delay, and neither acts for a person nor says that it reads none. */
  hasty: boolean;
};

export type Summary = PurposeTraffic | CrawlerTraffic;

export interface TrafficReport extends Omit<LogReport, "timeline" | "purposes" | "crawlers"> {
  periods: string[];
  purposes: PurposeTraffic[];
  crawlers: CrawlerTraffic[];
}

/** An engine that reads logs is started for them alone. */
let analysis: LogAnalysis;

/** Counts the files, and tells of those that could not be read to their end. */
export async function readLogs(
  files: readonly File[],
  options: LogOptions,
  onProgress: (storedBytes: number) => void,
): Promise<Message[]> {
  analysis = core.logs(options);
  const damage: Message[] = [];
  let done = 0;
  for (const file of files) {
    const { name } = file;
    let key: "log.unreadable" | "log.damaged" = "log.unreadable";
    try {
      const { text, packed } = await openLog(file, (bytes) => {
        done += bytes;
      });
      if (packed) key = "log.damaged";
      await analysis.read(text, { name, onProgress: () => onProgress(done) });
    } catch (error) {
      if (error instanceof CrawlrulesError || error instanceof WebAssembly.RuntimeError) throw error;
      damage.push(error instanceof Refusal ? error : { key, values: { name } });
    }
  }
  return damage;
}

/** The starts of the periods, also of those without requests, unless a stray date would make them far too many. */
function periodsOf({ timeline, step }: LogReport): number[] {
  const starts = timeline.map(({ start }) => Date.parse(start));
  const [first = 0] = starts;
  const length = ((starts.at(-1) ?? 0) - first) / (step * 1000) + 1;
  return length > 1 && length <= MOST_PERIODS ? Array.from({ length }, (_, n) => first + n * step * 1000) : starts;
}

export function trafficReport(proposed: Uint8Array | undefined): TrafficReport {
  const report = analysis.report(proposed);
  const periods = periodsOf(report);
  const charted = <Counted extends { timeline: LogPeriod[] }>({ timeline, ...rest }: Counted) => {
    const byStart = new Map(timeline.map(({ start, requests }) => [Date.parse(start), requests]));
    return { ...rest, counts: Float64Array.from(periods, (start) => byStart.get(start) ?? 0) };
  };
  const isHasty = ({ agent, known, tooSoon, forPerson }: LogCrawler) =>
    tooSoon > 0 && !forPerson && !(known && core.bots(agent)[0]?.crawlDelay === "no");
  const { timeline: _everyones, ...rest } = report;
  return {
    ...rest,
    periods: periods.map((start) => new Date(start).toISOString()),
    purposes: report.purposes.map(charted),
    crawlers: report.crawlers.map((crawler) => ({ ...charted(crawler), hasty: isHasty(crawler) })),
  };
}
