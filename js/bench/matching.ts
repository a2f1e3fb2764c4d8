// A contestant for cmd/bench/matching, which passes its name and then the workloads as files.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { loadBuilt, median, medianMs } from "./support.js";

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

const core = await loadBuilt();
const robotsParser: RobotsParser = createRequire(import.meta.url)("robots-parser");

const compile: Parse = ({ robots }) => {
  const matcher = core.compile(robots, "Googlebot");
  return (url) => matcher.allowed(url);
};

const allowed: Parse = (site) => (url) => core.allowed(site.robots, "Googlebot", url);

const peer: Parse = ({ robots, urls }) => {
  const parser = robotsParser(urls[0] ?? "https://example.com/", robots);
  return (url) => parser.isAllowed(url, "Googlebot") !== false;
};

/** One contestant's pass over a workload, and the way to print a time with its verdicts. */
function entry(parse: Parse, sites: Site[]) {
  const verdicts = new Uint8Array(sites.reduce((sum, site) => sum + site.urls.length, 0));
  const pass = () => {
    let asked = 0;
    for (const site of sites) {
      const ask = parse(site);
      for (const url of site.urls) verdicts[asked++] = ask(url) ? 1 : 0;
    }
  };
  return { pass, print: (ms = Number.NaN) => console.log(ms.toFixed(3), verdicts.join("")) };
}

/** Prints the first pass of crawlrules and of its peer, with no warming up, and then the median of each one's others. */
function takeTurns(sites: Site[]): void {
  const both = [compile, peer].map((parse) => ({ ...entry(parse, sites), times: [] as number[] }));
  for (let turn = 0; turn < 12; turn++) {
    for (const { pass, times } of both) {
      const start = performance.now();
      pass();
      times.push(performance.now() - start);
    }
  }
  for (const { print, times } of both) print(times[0]);
  for (const { print, times } of both) print(median(times.slice(1)));
}

const [contestant, ...files] = process.argv.slice(2);
console.log(contestant === "robots-parser" ? "robots-parser, Node" : "crawlrules, WebAssembly in Node");
for (const sites of files.map(readSites)) {
  if (contestant === "turns") {
    takeTurns(sites);
  } else {
    const { pass, print } = entry({ compile, allowed }[String(contestant)] ?? peer, sites);
    print(medianMs(pass));
  }
}
