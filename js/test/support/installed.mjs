import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

/** The path of something that `make dist` builds. */
export function built(name) {
  const path = join(root, "build", name);
  if (!existsSync(path)) throw new Error(`${path} is missing: run \`make dist\``);
  return path;
}

/** A program from the package's development dependencies. */
export const tool = (name) => join(root, "js/node_modules/.bin", name);

/** A list of cases from testdata/. */
export const cases = (name) => JSON.parse(readFileSync(join(root, "testdata", `${name}.json`), "utf8"));

/** A new project outside the checkout, with the packed tarball installed. It is removed at exit. */
export function installed({ type = "module" } = {}) {
  const { version } = JSON.parse(readFileSync(join(root, "js/package.json"), "utf8"));
  const folder = mkdtempSync(join(tmpdir(), "crawlrules-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type }));
  const tarball = built(`crawlrules-${version}.tgz`);
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", tarball], { cwd: folder, stdio: "pipe" });
  return folder;
}
