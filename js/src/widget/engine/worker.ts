import { expose } from "comlink";
import { type Core, load } from "../../index.js";
import type { Policy, Robots } from "../../types.js";
import { build, importFile } from "./build.js";
import { type Format, serialise } from "./formats.js";
import { explain, grid, homePageAccess } from "./grid.js";
import { readPolicyFile } from "./policy-file.js";
import { review } from "./review.js";
import { readUrlFile } from "./urls.js";

let core: Core;

const service = {
  async start(binary: string) {
    core = await load(binary);
  },
  build: (policy: Policy) => build(core, policy),
  /** Checks the policy again, so that what is taken away is never stale or invalid. */
  serialise: (policy: Policy, format: Format) => serialise(policy, core.generate(policy).text, format),
  review: (file: Uint8Array) => review(core, file),
  fix: (file: Uint8Array) => core.fix(file) as Uint8Array,
  importFile: (file: Uint8Array, site: string) => importFile(core, file, site),
  homePageAccess: (robots: Robots, agents: readonly string[]) => homePageAccess(core, robots, agents),
  grid: (robots: Robots, list: string, agents: readonly string[]) => grid(core, robots, list, agents),
  explain: (robots: Robots, agent: string, url: string) => explain(core, robots, agent, url),
  readUrlFile,
  readPolicyFile,
};

export type Service = typeof service;

expose(service);
