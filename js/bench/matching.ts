// A contestant for cmd/bench/matching, which passes its name and then the workloads as files.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { loadBuilt, medianMs } from "./support.js";

interface Site {
  robots: string;
  urls: string[];
}

function readSites(path: string): Site[] {
  const data = readFileSync(path);
  let at = 0;
  const line = () => {
    const start = at;
    at = data.indexOf("\n", start) + 1;
    return data.toString("utf8", start, at - 1);
  };
  const sites: Site[] = [];
  while (at < data.length) {
    const [size = 0, count = 0] = line().split(" ").map(Number);
    const robots = data.toString("utf8", at, at + size);
    at += size;
    sites.push({ robots, urls: Array.from({ length: count }, line) });
  }
  return sites;
}

type RobotsParser = (url: string, text: string) => { isAllowed(url: string, agent: string): boolean | undefined };

/** Parses a site's file, and returns the question to put for each URL. */
type Parse = (site: Site) => (url: string) => boolean;

async function crawlrules(): Promise<Parse> {
  console.log("crawlrules, WebAssembly in Node");
  const core = await loadBuilt();
  return ({ robots }) => {
    const matcher = core.compile(robots, "Googlebot");
    return (url) => matcher.allowed(url);
  };
}

function peer(): Parse {
  console.log("robots-parser, Node");
  const robotsParser: RobotsParser = createRequire(import.meta.url)("robots-parser");
  return ({ robots, urls }) => {
    const parser = robotsParser(urls[0] ?? "https://example.com/", robots);
    return (url) => parser.isAllowed(url, "Googlebot") !== false;
  };
}

const [contestant, ...files] = process.argv.slice(2);
const parse = contestant === "robots-parser" ? peer() : await crawlrules();
for (const sites of files.map(readSites)) {
  const verdicts = new Uint8Array(sites.reduce((sum, site) => sum + site.urls.length, 0));
  const time = medianMs(() => {
    let asked = 0;
    for (const site of sites) {
      const allowed = parse(site);
      for (const url of site.urls) verdicts[asked++] = allowed(url) ? 1 : 0;
    }
  });
  console.log(time.toFixed(3), verdicts.join(""));
}
