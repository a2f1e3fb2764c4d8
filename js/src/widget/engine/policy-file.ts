import { load } from "js-yaml";
import { parse } from "smol-toml";
import { sameBytes } from "../../bytes.js";
import { MAX_POLICY_BYTES, policyJSON } from "../../policy-json.js";
import type { Policy } from "../../types.js";
import { decode, encode } from "../file-text.js";
import { isTable, POLICY_KEYS, POLICY_NAME, read, sameName } from "../keypath.js";
import type { PolicySource } from "../state/work.js";
import { textOfFile } from "./files.js";
import { jsonInCode } from "./formats.js";
import { type Outline, outlineToml, outlineYaml } from "./outline.js";
import { HUGO_PREFIX, readComments } from "./policy-comments.js";
import { parseFailure, Refusal } from "./refusal.js";

const countKeys = (json: string) =>
  json.match(/"(?:[^"\\]|\\.)*"\s*:?/g)?.filter((token) => token.endsWith(":")).length;

/** A document as plain data within the limits of a policy. */
const plain = (value: unknown): unknown => JSON.parse(policyJSON((value ?? {}) as Policy));

function parseDocument(text: string, name: string): { data: unknown; outline?: Outline } {
  if (/\.ya?ml$/i.test(name)) return { data: plain(load(text)), outline: outlineYaml(text) };
  const json = text.trimStart().startsWith("{") ? text : jsonInCode(text);
  if (json === undefined) return { data: plain(parse(text)), outline: outlineToml(text) };
  const data = plain(JSON.parse(json));
  // JSON.parse keeps only the last value of a repeated key.
  if (countKeys(JSON.stringify(data)) !== countKeys(json)) throw new Refusal("policy.repeatedKey", { name });
  return { data };
}

/** At least half of its keys are a policy's. Whether it is a valid one is for the core to say. */
function resemblesPolicy(data: unknown): data is Policy {
  const keys = isTable(data) ? Object.keys(data) : [];
  const known = keys.filter((key) => POLICY_KEYS.some((other) => sameName(key, other)));
  return isTable(data) && known.length * 2 >= keys.length;
}

/** Reads a policy in TOML, YAML or JSON: by itself, in a Hugo config, or in the widget's Worker code or server rules. */
function parsePolicy(text: string, name: string): PolicySource {
  if (!/^\s*[^#\s]/m.test(text) && !jsonInCode(text)) throw new Refusal("file.empty", { name });
  const { data, outline } = parseDocument(text, name);
  const inHugo = read(data, ["params", "crawlrules"]);
  const policy = isTable(inHugo) ? inHugo : data;
  if (!resemblesPolicy(policy)) throw new Refusal("policy.other", { name });
  return { policy, comments: outline ? readComments(text, outline, policy, policy === data ? "" : HUGO_PREFIX) : [] };
}

export function isPolicy(text: string): boolean {
  try {
    return Object.keys(parsePolicy(text.trim(), "").policy).length > 0;
  } catch {
    return false;
  }
}

async function isUtf8(file: File): Promise<boolean> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return sameBytes(encode(decode(bytes)), bytes);
}

export async function readPolicyFile(file: File): Promise<PolicySource> {
  const { name } = file;
  const text = await textOfFile(file, MAX_POLICY_BYTES);
  try {
    // U+FFFD is what a letter of another encoding becomes, but an imported comment may really hold one.
    const isMangled = text.includes("\uFFFD") && !(await isUtf8(file));
    if (isMangled || text.includes("\0")) throw new Refusal("policy.notText", { name });
    return parsePolicy(text, name);
  } catch (error) {
    if (name.includes(".") && !POLICY_NAME.test(name)) throw new Refusal("policy.other", { name });
    if (error instanceof Refusal) throw error;
    const { cause, line = "" } = parseFailure(error);
    throw new Refusal(line ? "policy.unreadableAt" : "policy.unreadable", { name, cause, line });
  }
}
