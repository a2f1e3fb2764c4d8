// The Worker's memory over a long run of mixed requests. Needs `make js`.
import { startWorkerd } from "../test/support/worker.mjs";
import { USUAL } from "./sites.js";
import { report } from "./table.js";
import { agents, load, megabytesOf, workerFor } from "./worker-rig.js";

const [laps, distinct] = [5, 100_000];

const server = await startWorkerd(await workerFor(USUAL.policy));

const [production, staging] = ["site{n}.example.com", "pr{n}.staging.example.com"];
// Their number does not divide a lap, so each lap pairs them with other hosts.
const requests = [
  { host: production, target: "/robots.txt" },
  { host: staging, target: "/robots.txt?{n}" },
  { host: production, target: "/robots.txt", method: "HEAD" },
  { host: production, target: "/robots.txt", method: "DELETE" },
  { host: staging, target: "/robots.txt", ifNoneMatch: '"{n}"' },
  { host: production, target: "/robots.txt", ifNoneMatch: "*" },
  { host: production, target: "/news/{n}", userAgent: agents.gpt },
  { host: production, target: "/thanks/{n}", userAgent: agents.browser },
  { host: production, target: "/admin/caf%c3%a9/{n}.pdf", userAgent: agents.google },
  { host: production, target: "/news/{n}", userAgent: "Unknown{n}/1.0" },
  { host: staging, target: "/news/{n}", userAgent: agents.browser },
];

const megabytes: number[] = [];
const statuses: Record<string, number> = {};
for (let lap = 0; lap < laps; lap++) {
  const result = load(server.port, { total: distinct, distinct, first: lap, requests });
  for (const [status, count] of Object.entries(result.statuses)) statuses[status] = (statuses[status] ?? 0) + count;
  megabytes.push(await megabytesOf(server));
}
await server.stop();

const counts = Object.entries(statuses).map(([status, count]) => `${status}: ${count}`);
const [early = Number.NaN] = megabytes;
const peak = Math.max(...megabytes);
// A Go instance that had failed would refuse nobody, and its memory would be flat too.
const refused = (statuses[403] ?? 0) / (laps * distinct);
const served = report(
  `${laps * distinct} requests, ${distinct} hosts and agents`,
  [counts.join(", ")],
  "no 5xx, and 2 in 11 refused",
  Object.keys(statuses).every((status) => status < "500") && Math.abs(refused - 2 / requests.length) < 0.0001,
);
const flat = report(
  "WebAssembly memory after each lap, MB",
  [megabytes.join(", ")],
  "flat, under 32",
  peak - early <= 1 && peak < 32,
);
// Unlike a missed rate, neither of these can be blamed on a busy machine.
if (!served || !flat) process.exitCode = 1;
