import { execFile } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { ResolvedConfig } from "vite";
import { siteOf } from "./astro.js";
import type { Environment } from "./hosting.js";

export interface Settings {
  policy: string | undefined;
  /** The default is Vite's mode. */
  environment: Environment | undefined;
  branches: Environment[];
}

const CLI = fileURLToPath(new URL("../cli/main.js", import.meta.url));

const POLICY = /^crawlrules\.(toml|ya?ml|json)$/;
const POLICY_OR_HUGO_CONFIG = /^(crawlrules|hugo|config)\.(toml|ya?ml|json)$/;

/** The robots.txt of one Vite project. The command line generates it, again whenever an input has changed. */
export class Robots {
  readonly #config: ResolvedConfig;
  readonly #settings: Settings;
  #latest: { version: string; file: Promise<Uint8Array> } | undefined;

  constructor(config: ResolvedConfig, settings: Settings) {
    this.#config = config;
    this.#settings = settings;
  }

  /** The files that it may be made of. Which of them is the policy is the command line's decision. */
  inputs(): string[] {
    const { policy } = this.#settings;
    const folder = this.#folder();
    const policies = policy ? [policy] : readdirSync(folder).filter((name) => POLICY_OR_HUGO_CONFIG.test(name));
    return [...policies, ...this.#base()].map((name) => resolve(folder, name));
  }

  /** Changes when an input does. */
  version(): string {
    return this.inputs()
      .map((path) => `${path} ${statSync(path, { throwIfNoEntry: false })?.ctimeMs}`)
      .join();
  }

  /** Rejects with the command line's message. Warnings are logged once for each version. */
  file(): Promise<Uint8Array> {
    const version = this.version();
    if (this.#latest?.version !== version) this.#latest = { version, file: this.#generate() };
    return this.#latest.file;
  }

  /** Vite's root, unless only the config file has a policy beside it, as when the root is src/. */
  #folder(): string {
    const { root, configFile } = this.#config;
    const outer = configFile ? dirname(configFile) : root;
    const { policy } = this.#settings;
    const hasPolicy = (folder: string) =>
      policy ? existsSync(resolve(folder, policy)) : readdirSync(folder).some((name) => POLICY.test(name));
    return [root, outer].find(hasPolicy) ?? root;
  }

  #base(): string[] {
    const { publicDir } = this.#config;
    return publicDir ? [join(publicDir, "robots.txt")].filter(existsSync) : [];
  }

  async #generate(): Promise<Uint8Array> {
    const { mode, logger } = this.#config;
    const { policy, branches, environment = { name: mode, source: "Vite's mode" } } = this.#settings;
    const [cwd, site] = [this.#folder(), siteOf(this.#config)];
    const args = [
      `--env=${environment.name}`,
      ...branches.map(({ name }) => `--branch=${name}`),
      ...this.#base().map((path) => `--base=${relative(cwd, path)}`),
      ...(site ? [`--site=${site}`] : []),
      ...(policy ? ["--", policy] : []),
    ];
    // In bytes, as a robots.txt need not be UTF-8.
    const options = { cwd, env: { ...process.env, NO_COLOR: "1" }, maxBuffer: Infinity, encoding: "buffer" } as const;
    const running = promisify(execFile)(process.execPath, [CLI, "generate", ...args], options);
    running.child.stdin?.destroy();
    const { stdout, stderr } = await running.catch((error) => {
      if (typeof error.code !== "number") throw error;
      throw Object.assign(new Error(String(error.stderr).trim()), { stack: "" }); // the fault is in no code
    });
    for (const [line] of String(stderr).matchAll(/^(note|warning): .*/gm)) {
      const cause = [environment, ...branches].find(({ name }) => line.includes(`environment "${name}"`));
      logger.warn(`[crawlrules] ${line}${cause ? ` (from ${cause.source})` : ""}`);
    }
    return stdout;
  }
}
