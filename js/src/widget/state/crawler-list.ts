import type { Purpose } from "../../types.js";
import { CRAWLERS, type Crawler, crawlersOf, PURPOSES } from "../catalogue.js";
import type { Wording } from "../labels.js";
import type { Store } from "./store.js";

/** Products that owners know, whose crawlers go by other names. */
export const PRODUCT_CRAWLERS: Record<string, readonly string[]> = {
  "ChatGPT SearchGPT": ["GPTBot", "OAI-SearchBot", "ChatGPT-User"],
  Copilot: ["bingbot"],
  "Gemini Bard": ["Google-Extended"],
  "AI Overviews": ["Googlebot"],
  Siri: ["Applebot"],
  "Apple Intelligence": ["Applebot-Extended"],
  Alexa: ["Amazonbot"],
  Llama: ["meta-externalagent"],
  Instagram: ["facebookexternalhit"],
  TikTok: ["Bytespider"],
  "Wayback Machine": ["archive.org_bot", "ia_archiver"],
  AdSense: ["Mediapartners-Google"],
};

/** Which single crawlers are on show: those of the open purpose, or those found in the whole catalogue. */
export class CrawlerList {
  open?: Purpose;
  query = "";
  /** The search inside the open purpose. */
  innerQuery = "";

  constructor(private readonly store: Store) {}

  get searching(): boolean {
    return this.query.trim() !== "";
  }

  get visible(): readonly Crawler[] {
    if (this.searching) return matching(CRAWLERS, this.query, this.store.wording);
    return this.open ? matching(crawlersOf(this.open), this.innerQuery, this.store.wording) : [];
  }

  toggle(purpose: Purpose): void {
    this.open = this.open === purpose ? undefined : purpose;
    this.search("innerQuery", "");
  }

  search(box: "query" | "innerQuery", text: string): void {
    this[box] = text;
    this.store.refresh();
  }
}

const productsOf = (token: string) =>
  Object.keys(PRODUCT_CRAWLERS).filter((product) => PRODUCT_CRAWLERS[product]?.includes(token));

const labelsOf = ({ purposes }: Crawler, wording: Wording) =>
  PURPOSES.filter(({ name }) => purposes.includes(name)).flatMap(({ name, label }) => [
    name,
    wording.catalogue(`purpose.${name}.title`, label),
  ]);

/** Those that have every word in their name, operator or products, and then those of a purpose with such a name. */
function matching(crawlers: readonly Crawler[], query: string, wording: Wording): Crawler[] {
  const wanted = query.trim().toLowerCase();
  const named = crawlers.filter(({ token, operator }) => {
    const names = [token, operator, ...productsOf(token)].join(" ").toLowerCase();
    // "Google Images" means Googlebot-Image.
    return wanted.split(/\s+/).every((word) => names.includes(word.replace(/(?<=...)s$/, "")));
  });
  const ofPurpose = crawlers.filter((crawler) =>
    labelsOf(crawler, wording).some((label) => ` ${label.toLowerCase()}`.includes(` ${wanted}`)),
  );
  return [...new Set([...named, ...ofPurpose])];
}
