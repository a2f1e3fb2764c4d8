import { dump } from "js-yaml";
import { stringify } from "smol-toml";
import { PolicyError } from "../../index.js";
import type { Policy, Problem, Warning } from "../../types.js";
import { type Display, isEmptyPolicy, type KeptComment, SERVERS } from "../state/work.js";
import { core } from "./core.js";
import { outlineToml, outlineYaml } from "./outline.js";
import { HUGO_PREFIX, writeComments } from "./policy-comments.js";

export type Format = "toml" | "yaml" | "json" | "hugo" | "worker" | "merge" | Display["server"];

/** A policy that gives a robots.txt may still have problems as a server's rules, and then has no text. */
export interface Serialised {
  text?: string;
  notes: readonly (Problem | Warning)[];
}

/** Servers limit the length of a line, also of a comment. */
const SHORT_PIECES = /.{1,100}/gsu;

const LIST_BREAKS: Record<string, string> = { "[ ": "[\n  ", ", ": ",\n  ", " ]": ",\n]" };

/** With a line for each entry of a list, so that each can have its comment. */
const toml = (value: object) =>
  `${stringify(value).trimEnd()}\n`.replace(/"(?:\\.|[^"\\])*"|\[ |, | \]/g, (token) => LIST_BREAKS[token] ?? token);

export function serialise(stated: Policy, comments: readonly KeptComment[], format: Format): Serialised {
  // An empty file would be taken for a mistake.
  const policy = isEmptyPolicy(stated) ? { presets: ["allow-all"] } : stated;
  if (!isServer(format)) return { text: write(policy, comments, format), notes: [] };
  try {
    const { text, warnings } = core.generate(policy, { format });
    return { text: text + inComments(policy), notes: warnings };
  } catch (error) {
    if (error instanceof PolicyError) return { notes: error.problems };
    throw error;
  }
}

function write(policy: Policy, comments: readonly KeptComment[], format: Exclude<Format, Display["server"]>): string {
  const json = JSON.stringify(policy, null, 2);
  const inToml = (document: object, prefix?: string) => {
    const text = toml(document);
    return writeComments(text, outlineToml(text), comments, policy, prefix);
  };
  switch (format) {
    case "toml":
      return inToml(policy);
    case "yaml": {
      const text = dump(policy, { lineWidth: -1 });
      return writeComments(text, outlineYaml(text), comments, policy);
    }
    case "json":
      return `${json}\n`;
    case "hugo":
      // No import: it would break a site that has the module in themes/, and repeat that of any other.
      return inToml({ enableRobotsTXT: true, params: { crawlrules: policy } }, HUGO_PREFIX);
    case "worker":
    case "merge":
      return `import { robotsWorker } from "crawlrules/worker";

const policy = ${json};

export default robotsWorker(policy${format === "merge" ? ', { origin: "merge" }' : ""});
`;
  }
}

const isServer = (format: Format): format is Display["server"] => SERVERS.some((server) => server === format);

/** The rules say too little to give the policy back, so it goes along. */
function inComments(policy: Policy): string {
  // Caddy puts a variable's value in place of {$NAME}, even in a comment.
  const pieces = JSON.stringify(policy).replaceAll("{$", "{\\u0024").match(SHORT_PIECES) ?? [];
  return `\n# The policy, by which the crawlrules editor opens this file again:\n${pieces.map((piece) => `# |${piece}|\n`).join("")}`;
}

/** The policy's JSON in a Worker or in server rules that `serialise` wrote. */
export const jsonInCode = (code: string): string | undefined =>
  /^const policy = (\{.*?^\}|\{\});$/ms.exec(code)?.[1] ??
  /opens this file again:\r?\n((?:[ \t]*# \|[^\n]*\n?)+)/.exec(code)?.[1]?.replace(/[ \t]*# \|([^\n]*)\|\s*/g, "$1");
