// Inputs that each grow in one way.
import type { Policy } from "../src/index.js";
import { numbered } from "./support.js";

/** Each has its usual, its ten-times and its large count. */
export const policies: [name: string, counts: number[], make: (count: number) => Policy][] = [
  [
    "rules",
    [10, 100, 15_000],
    (n) => ({
      presets: ["wordpress", "block-ai-training"],
      disallow: numbered(n, (i) => (i % 10 ? `/section-${i % 97}/page-${i}/` : `/*?filter-${i}=`)),
    }),
  ],
  ["wildcard rules", [30, 300, 15_000], (n) => ({ disallow: numbered(n, (i) => `/*/${i}*.p${i % 7}$`) })],
  ["long patterns", [3, 30, 240], (n) => ({ disallow: numbered(n, (i) => `/${"long*path/".repeat(200)}${i}`) })],
  [
    "groups",
    [10, 100, 3000],
    (n) => ({ disallow: ["/a/", "/b/"], groups: numbered(n, (i) => ({ agents: `Partner${i}`, disallow: `/${i}/` })) }),
  ],
  ["agents", [100, 1000, 15_000], (n) => ({ groups: [{ agents: numbered(n, (i) => `SomeBot${i}`), disallow: "/" }] })],
  [
    "allow x disallow",
    [10, 100, 2000],
    (n) => ({
      allow: numbered(n, (i) => `/*.ext${i}$`),
      groups: [
        { agents: "GPTBot", disallow: numbered(n, (i) => `/${i}/`), allow: numbered(n, (i) => `/${i}/an-open-part`) },
      ],
    }),
  ],
  [
    "expectations",
    [10, 100, 5000],
    (n) => ({
      disallow: numbered(n, (i) => `/${i}/`),
      expect: numbered(n, (i) => ({ agents: "ai", blocked: `/${i}/a` })),
    }),
  ],
];

/** What a server's rules grow with. */
export const serverPolicies: typeof policies = [
  [
    "[[indexing]] entries",
    [3, 30, 300],
    (n) => ({
      block: "ai-training",
      indexing: numbered(n, (i) => ({
        paths: [`/news-${i}/`, `/*.ext${i}$`],
        directives: `max-snippet:${i}`,
        ...(i % 2 ? { agents: "bingbot" } : {}),
      })),
    }),
  ],
  [
    "noindex paths",
    [10, 100, 5000],
    (n) => ({
      block: "ai-training",
      disallow: numbered(n, (i) => `/private-${i}/*.pdf$`),
      noindex: numbered(n, (i) => `/tags/${i}/`),
    }),
  ],
];

/** A combined log in which two requests in five come from crawlers. */
export function logOf(lines: number): string {
  const crawlers = ["Googlebot/2.1", "bingbot/2.0", "GPTBot/1.2", "ClaudeBot/1.0", "AhrefsBot/7.0"];
  const below = (limit: number) => Math.floor(Math.random() * limit);
  return numbered(lines, (i) => {
    const header =
      below(5) < 2
        ? `Mozilla/5.0 (compatible; ${crawlers[below(5)]}; +https://example.com/bot)`
        : `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.${below(30_000)}.0 Safari/537.36`;
    const time = `${10 + Math.floor((18 * i) / lines)}/Dec/2026:12:${10 + below(50)}:00 +0000`;
    const request = `GET /section-${below(97)}/page-${below(1000)}/ HTTP/1.1`;
    return `198.18.${below(256)}.${below(256)} - - [${time}] "${request}" 200 ${below(90_000)} "-" "${header}"\n`;
  }).join("");
}

/** Repeats each part, with N as a counter, to an equal share of a size. */
function filled(bytes: number, parts: string[]): string {
  let text = "User-agent: *\n";
  for (const [index, part] of parts.entries()) {
    for (let i = 0; text.length < (bytes * (index + 1)) / parts.length; i++) {
      text += part.replaceAll("N", String((i * 7919) % 100_003));
    }
  }
  return text;
}

const hostileParts = {
  "stars that meet": ["Disallow: /*N*a*b$\nAllow: /*N*c\n"],
  "many stars": [`Disallow: /${"*a".repeat(1000)}N\nAllow: /${"*a".repeat(700)}*bN\n`],
  "shadowed rules": ["Disallow: /a\n", "Disallow: /a/N\n", "Allow: /b/N\n"],
  "a group for each": ["Disallow: /*N*a\n", "User-agent:bN\nDisallow: /N\n"],
  "merged groups": ["User-agent: bN\n", "Disallow: /N\n", "User-agent: bN\nAllow: /N\n"],
  "fused groups": ["User-agent: bN\nCrawl-delay: 1\n", "Disallow: /N\n"],
  misspellings: ["DisalwN: /a\n", "Dissalow /N\n", "User-agent: GooglN\n"],
  "blank lines": ["\n", "Disallow: /\n"],
};

/** Files that would make a plain linter, diff or import quadratic, of 5, 50 and 500 KB. */
export const hostileFiles = Object.entries(hostileParts).map(
  ([name, parts]) => [name, [5_000, 50_000, 500_000].map((bytes) => filled(bytes, parts))] as const,
);
