import { parse } from "smol-toml";
import { MAX_POLICY_BYTES, policyJSON } from "../../policy-json.js";
import type { Policy } from "../../types.js";
import type { Message } from "../labels.js";
import { textOfFile } from "./file.js";
import { noteOf, Refusal } from "./refusal.js";

const countKeys = (json: string) =>
  json.match(/"(?:[^"\\]|\\.)*"\s*:?/g)?.filter((token) => token.endsWith(":")).length;

/** Reads TOML or JSON. Whether its keys and values make a valid policy is for the core to say. */
function parsePolicy(text: string): Policy {
  if (/[\0\uFFFD]/.test(text)) throw new Error("it is not UTF-8 text");
  const isJSON = text.trimStart().startsWith("{");
  const json = policyJSON(isJSON ? JSON.parse(text) : parse(text));
  // JSON.parse keeps only the last value of a repeated key.
  if (isJSON && countKeys(json) !== countKeys(text)) throw new Error("a key appears twice");
  return JSON.parse(json);
}

export function isPolicy(text: string): boolean {
  try {
    return Object.keys(parsePolicy(text.trim())).length > 0;
  } catch {
    return false;
  }
}

async function policyOf(file: File): Promise<Policy> {
  const { name } = file;
  // A reader of YAML does not fit the script's size budget.
  if (/\.ya?ml$/i.test(name)) throw new Refusal("policy.yaml", { name });
  const text = await textOfFile(file, MAX_POLICY_BYTES);
  if (/^[ \t]*user-agent[ \t]*:/im.test(text)) throw new Refusal("policy.robots", { name });
  try {
    return parsePolicy(text);
  } catch (error) {
    const { message, line } = error as Error & { line?: number };
    throw new Refusal("policy.unreadable", {
      name,
      cause: `${message.split("\n")[0]}${line ? ` (line ${line})` : ""}`,
    });
  }
}

export const readPolicyFile = (file: File): Promise<{ policy?: Policy; refusal?: Message }> =>
  policyOf(file).then(
    (policy) => ({ policy }),
    (error) => ({ refusal: noteOf(error) }),
  );
