// Inputs that each grow in one way.
import type { Policy } from "../src/index.js";

export const numbered = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));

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
