import type { Core } from "../core.js";
import type { Matcher } from "../matcher.js";
import type { Answer } from "./fetch.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const LIFE = 24 * HOUR;

/** What holds for the crawler on one origin. */
export interface SiteRobots {
  readonly matcher: Pick<Matcher, "allowed" | "allowedMany" | "explain">;
  readonly sitemaps: readonly string[];
  /** The Crawl-delay in seconds, or 0. */
  readonly delay: number;
  /** Of the latest answer, or 0 if none came. */
  readonly status: number;
  /** Why none came. */
  readonly error: unknown;
  /** The site is unreachable, and this is the last good copy. */
  readonly stale: boolean;
}

/** What the cache keeps of an origin. */
export interface Entry {
  robots: SiteRobots;
  /** The rules come from a file, and not from a status. */
  isCopy: boolean;
  bytes: number;
  expires: number;
  failingSince?: number;
}

/** Gives a function that tells, for one crawler, what holds after an answer. @internal */
export function answerReader(agent: string) {
  /** Without a file, the status alone decides, so all such origins share one matcher. */
  const withoutFile = new Map<number, ReturnType<Core["readResponse"]> & { matcher: Matcher }>();
  return (core: Core, origin: string, { status, body, error }: Answer, now: number, previous?: Entry): Entry => {
    const meaning = withoutFile.get(status) ?? {
      ...core.readResponse(status, body, agent, origin),
      matcher: core.fromResponse(status, body, agent),
    };
    const { availability, hints, matcher } = meaning;
    if (availability !== "served") withoutFile.set(status, meaning);
    const entry: Entry = {
      robots: { matcher, ...hints, status, error, stale: false },
      isCopy: availability === "served",
      bytes: origin.length + body.length,
      expires: now + LIFE,
    };
    if (availability !== "unreachable") return entry;
    // A site that has been unreachable for some time is asked again after that time, within bounds.
    const failingSince = previous?.failingSince ?? now;
    const expires = now + Math.min(Math.max(now - failingSince, MINUTE), HOUR);
    if (!previous?.isCopy) return { ...entry, failingSince, expires };
    return { ...previous, robots: { ...previous.robots, status, error, stale: true }, failingSince, expires };
  };
}
