// Times each feature as its users call it: from Go, as a whole run of the CLI, and from JavaScript.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Policy } from "../src/index.js";
import { hostileFiles, logOf, policies, serverPolicies } from "./feature-inputs.js";
import { builtWithGo, loadBuilt, medianMs, numbered, root, saved, scratch } from "./support.js";

const began = performance.now();
const core = await loadBuilt();
console.log(`load() took ${(performance.now() - began).toFixed(0)} ms.`);

const goTimer = builtWithGo("./cmd/bench/features");

function cli(...args: string[]): void {
  const { status } = spawnSync(join(root, "build/crawlrules"), args, { cwd: scratch, stdio: "ignore" });
  if (status !== 0 && status !== 1) throw new Error(`crawlrules ${args.join(" ")} ended with status ${status}`);
}

const budgetMs = 50;
const added: Policy = { block: "ai-training", disallow: ["/cart/", "/*?session="], allow: "/section-1/open/" };
const sizes = ["usual", "ten times", "large"];
const table: Record<string, Record<string, string>> = {};

function record(row: string, size: number, times: (number | undefined)[]): void {
  const cell = times.map((ms) => ms?.toFixed(ms < 10 ? 1 : 0) ?? "-").join(" / ");
  table[row] = { ...table[row], [String(sizes[size])]: cell };
}

function time(input: string, size: number, args: string[], call: () => unknown): void {
  const go = Number(execFileSync(goTimer, args, { cwd: scratch, encoding: "utf8" }));
  const feature = args.filter((arg, i) => i === 0 || arg.startsWith("--")).join(" ");
  record(`${feature}: ${input}`, size, [go, medianMs(() => cli(...args), budgetMs), medianMs(call, budgetMs)]);
}

function timeFile(input: string, size: number, robots: string, edited: string): void {
  const file = saved("robots.txt", robots);
  time(input, size, ["lint", file], () => core.lint(robots));
  time(input, size, ["diff", file, saved("edited", edited)], () => core.diff(robots, edited));
  time(input, size, ["import", file], () => core.importPolicy(robots));
  // Without its comments, a generated file is someone else's. The merged file must fit in 500 KiB too.
  const base = robots.replace(/^#.*\n/gm, "").slice(0, 200_000);
  const args = ["generate", saved("added.json", JSON.stringify(added)), `--base=${saved("base", base)}`];
  time(input, size, args, () => core.generate(added, { base }));
}

function timeLogs(size: number, robots: string): void {
  const log = Buffer.from(logOf([2000, 20_000, 500_000][size] ?? 0));
  const args = ["logs", saved("access.log", log), "--robots", saved("robots.txt", robots)];
  const read = (replay: boolean) => () => {
    using analysis = core.logs({ robots, replay });
    analysis.write(log);
    analysis.endFile();
    analysis.report();
  };
  const row = "logs: 2000/20000/500000 lines";
  record(row, size, [undefined, medianMs(() => cli(...args), budgetMs), medianMs(read(false), budgetMs)]);
  record(`${row}, with replay`, size, [undefined, undefined, medianMs(read(true), budgetMs)]);
}

function timeCheck(size: number, robots: string): void {
  const url = (i: number) => `https://example.com/section-${i % 97}/page-${i}/article?filter-${i}=red`;
  const urls = numbered([100, 1000, 100_000][size] ?? 0, url);
  const args = ["check", saved("robots.txt", robots), "--agent=bingbot", "--urls", saved("urls", urls.join("\n"))];
  const call = () => core.compile(robots, "bingbot").allowedMany(urls);
  const times = [undefined, medianMs(() => cli(...args), budgetMs), medianMs(call, budgetMs)];
  record("check: 100/1000/100000 URLs", size, times);
}

for (const [name, counts, make] of policies) {
  const input = `${counts.join("/")} ${name}`;
  for (const [size, policy] of counts.map(make).entries()) {
    const robots = core.generate(policy).text;
    time(input, size, ["generate", saved("policy.json", JSON.stringify(policy))], () => core.generate(policy));
    timeFile(input, size, robots, `${robots}Disallow: /new/\n`);
    if (name === "rules") {
      timeCheck(size, robots);
      timeLogs(size, robots);
    }
  }
}
for (const [name, counts, make] of serverPolicies) {
  const input = `${counts.join("/")} ${name}`;
  for (const [size, policy] of counts.map(make).entries()) {
    const args = ["generate", saved("policy.json", JSON.stringify(policy))];
    time(input, size, args, () => core.generate(policy));
    for (const format of ["nginx", "apache", "caddy", "haproxy"] as const) {
      time(input, size, [...args, `--format=${format}`], () => core.generate(policy, { format }));
    }
  }
}
for (const [name, files] of hostileFiles) {
  for (const [size, robots] of files.entries()) {
    timeFile(`5/50/500 KB of ${name}`, size, robots, robots.replaceAll("llow: /", "llow:/*"));
  }
}
console.log("Median ms in Go / the CLI / JavaScript.");
console.table(table);
