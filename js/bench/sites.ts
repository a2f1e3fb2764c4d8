// Inputs for the Worker's and the widget's benchmarks. They are drawn afresh for each run, so nothing is tuned to them.
import type { Policy } from "../src/index.js";
import { CRAWLERS } from "../src/widget/catalogue.js";
import { numbered } from "./support.js";

const between = (least: number, most: number) => least + Math.floor(Math.random() * (most - least + 1));
const oneOf = <T>(choices: readonly T[]) => choices[between(0, choices.length - 1)] as T;

const word = () => numbered(between(2, 4), () => oneOf([..."bdfgklmnprstvz"]) + oneOf([..."aeiou"])).join("");
const FOLDERS = numbered(12, word);
const path = () => `/${oneOf(FOLDERS)}/${word()}-${between(1, 9999)}`;

const rule = () =>
  oneOf([
    () => `${path()}/`,
    () => `${path()}/`,
    () => `${path()}.html$`,
    () => `${path()}/*.pdf$`,
    () => `/*/${word()}${between(1, 999)}/`,
    () => `/*?*${word()}${between(1, 999)}=`,
  ])();

function policyOf(rules: number, groups: number, others: number): Policy {
  // The benchmarks ask as Googlebot, and block AI and SEO crawlers.
  const named = CRAWLERS.filter(
    ({ token, purposes }) =>
      token !== "Googlebot" && purposes.every((purpose) => !purpose.startsWith("ai-") && purpose !== "seo"),
  );
  return {
    site: "https://example.com",
    presets: ["wordpress", "shop"],
    block: ["ai-training"],
    disallow: ["/admin/", ...numbered(rules, rule)],
    allow: numbered(rules / 10, () => `${path()}/open`),
    sitemaps: ["/sitemap.xml"],
    // Copies of many shared rules would not fit a file.
    groups: numbered(groups, (i) => ({
      agents: named[i]?.token,
      inherit: rules <= 300,
      disallow: ["/admin/", rule()],
    })),
    expect: numbered(others, () => ({ allowed: `/news/${word()}`, blocked: `/admin/${word()}` })),
    noindex: ["/thanks/", ...numbered(rules / 5, () => `/tags/${word()}/*.${word()}$`)],
    enforce: true,
    staging: { hosts: ["*.staging.example.com", ...numbered(others, () => `${word()}-*.example.net`)] },
  };
}

export interface Size {
  name: string;
  policy: Policy;
  /** Of a robots.txt that someone brings. */
  fileBytes: number;
  urls: number;
}

export const USUAL: Size = { name: "usual", policy: policyOf(30, 3, 2), fileBytes: 5 << 10, urls: 1000 };

export const SIZES: readonly Size[] = [
  USUAL,
  { name: "ten times", policy: policyOf(300, 30, 20), fileBytes: 50 << 10, urls: 10_000 },
  // The generated file, the part of a file that crawlers read, and the list are each close to their limit.
  { name: "largest", policy: policyOf(13_000, 100, 200), fileBytes: 499 << 10, urls: 50_000 },
];

/** With wildcards, and a mistake in every fiftieth line. */
export function robotsOf(bytes: number): string {
  let text = "User-agent: *\n";
  for (let n = 0; text.length < bytes; n++) {
    text += `${n % 50 === 0 ? "Disalow" : n % 9 === 0 ? "Allow" : "Disallow"}: ${rule()}\n`;
  }
  return text;
}

export const pathsOf = (count: number): string[] =>
  numbered(count, () => `${path()}/${word()}${oneOf(["/", ".html", `?${word()}=${word()}`])}`);

export const sitemapOf = (urls: readonly string[]): string =>
  `<urlset>${urls.map((url) => `<url><loc>${url}</loc><lastmod>2026-01-01</lastmod></url>\n`).join("")}</urlset>`;
