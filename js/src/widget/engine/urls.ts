import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { Message } from "../labels.js";
import { MAX_URL_FILE_BYTES, MAX_URL_FILE_LINES, MAX_URL_FILE_TAGS, MAX_URL_LENGTH, MAX_URLS } from "../limits.js";
import { textOfFile } from "./files.js";
import { parseFailure, Refusal } from "./refusal.js";
import { entriesIn, isAddress } from "./url-table.js";

export interface UrlList {
  urls: string[];
  /** What was left out, and why. */
  notes: Message[];
}

/** Reads a sitemap, a feed, a list with one address a line, or a spreadsheet's export. */
export function parseUrls(text: string, isCsv = false): UrlList {
  try {
    if (text.includes("\0")) throw new Refusal("urls.notText");
    const lines = text.replace(/^\uFEFF/, "").split(/[\r\n]+/, MAX_URL_FILE_LINES + 1);
    if (text.length > MAX_URL_FILE_BYTES || lines.length > MAX_URL_FILE_LINES) throw new Refusal("urls.tooLarge");
    if (text.trimStart().startsWith("<")) return listOf(locationsIn(text.trim()));
    if (lines.some((line) => line.length > MAX_URL_LENGTH))
      throw new Refusal("urls.tooLong", { limit: MAX_URL_LENGTH });
    return listOf(...entriesIn(lines.join("\n"), isCsv));
  } catch (error) {
    if (error instanceof Refusal) return { urls: [], notes: [error] };
    throw error;
  }
}

export const readUrlFile = async (file: File): Promise<UrlList> =>
  parseUrls(await textOfFile(file, MAX_URL_FILE_BYTES), /\.csv(\.gz)?$/i.test(file.name));

function listOf(entries: readonly string[], inDoubt?: string): UrlList {
  const urls = entries.filter(isAddress);
  if (urls.length > MAX_URLS) throw new Refusal("urls.tooMany", { limit: MAX_URLS });
  if (urls.some((url) => url.length > MAX_URL_LENGTH)) throw new Refusal("urls.tooLong", { limit: MAX_URL_LENGTH });
  // That is what a letter of another encoding becomes, and no rule would match it.
  if (urls.some((url) => url.includes("\uFFFD"))) throw new Refusal("urls.notText");

  const notes: Message[] = [];
  const first = entries.find((entry) => !isAddress(entry))?.slice(0, 60);
  if (first) notes.push({ key: "urls.skipped", values: { first, count: entries.length - urls.length } });
  if (inDoubt && isAddress(inDoubt)) notes.push({ key: "urls.readWhole", values: { row: inDoubt.slice(0, 60) } });
  const hosts = new Set(urls.flatMap((url) => /^https?:\/\/([^/?#]+)/i.exec(url)?.[1]?.toLowerCase() ?? []));
  if (hosts.size > 1) notes.push({ key: "urls.severalHosts", values: { count: hosts.size } });
  return { urls, notes };
}

/** Below each root, the path to the elements that hold a URL. */
const URL_ELEMENTS = new Map([
  ["urlset", ["url", "loc"]],
  ["rss", ["channel", "item", "link"]],
  ["feed", ["entry", "link"]],
]);

const localName = (element: XmlElement) => element.name.replace(/.*:/, "");

const childrenNamed = (parents: XmlElement[], name: string) =>
  parents
    .flatMap(({ children }) => children.filter((child) => child instanceof XmlElement))
    .filter((child) => localName(child) === name);

function locationsIn(xml: string): string[] {
  if (xml.split("<", MAX_URL_FILE_TAGS + 1).length > MAX_URL_FILE_TAGS) throw new Refusal("urls.tooLarge");
  let root: XmlElement | null;
  try {
    root = parseXml(xml).root;
  } catch (error) {
    const { cause, line = "" } = parseFailure(error);
    throw new Refusal(line ? "urls.badXmlAt" : "urls.badXml", { cause, line });
  }
  if (root && localName(root) === "sitemapindex") throw new Refusal("urls.sitemapIndex");
  const path = root && URL_ELEMENTS.get(localName(root));
  if (!root || !path) throw new Refusal("urls.notSitemap");
  const links = path
    .reduce(childrenNamed, [root])
    .filter(({ attributes }) => (attributes.rel || "alternate") === "alternate");
  return links.map(({ attributes, text }) => (attributes.href ?? text).trim()).filter(Boolean);
}
