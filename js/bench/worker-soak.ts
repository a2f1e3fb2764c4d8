// The Worker's memory over a long run of mixed requests.
import assert from "node:assert/strict";
import { startWorkerd } from "../test/support/worker.mjs";
import { USUAL } from "./sites.js";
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
  const result = load(server, { total: distinct, distinct, first: lap, requests });
  for (const [status, count] of Object.entries(result.statuses)) statuses[status] = (statuses[status] ?? 0) + count;
  megabytes.push(await megabytesOf(server));
}
await server.stop();

console.log(`${laps * distinct} requests from ${distinct} hosts and agents, by status:`, statuses);
console.log("WebAssembly memory after each lap, MB:", megabytes);

// Unlike a low rate, none of these can be blamed on a busy machine.
const peak = Math.max(...megabytes);
assert.ok(peak - Number(megabytes[0]) <= 1 && peak < 32, "memory must stay flat, and under 32 MB");
assert.ok(Math.max(...Object.keys(statuses).map(Number)) < 500, "no request may get a 5xx");
// A Go instance that had failed would refuse nobody, and its memory would be flat too.
const refused = (statuses[403] ?? 0) / (laps * distinct);
assert.ok(Math.abs(refused - 2 / requests.length) < 0.0001, "2 requests in 11 must be refused");
