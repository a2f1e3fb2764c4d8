import { policyJSON } from "../policy-json.js";
import type { CrawlrulesEditor } from "../widget/api.js";
import { readText } from "../widget/read-text.js";

/** All that a reload or a link brings back. */
export type Work = Pick<CrawlrulesEditor, "policy" | "bytes" | "urls" | "agents" | "view">;

/** A short link can unpack to any size. */
const MAX_UNPACKED_BYTES = 16 << 20;

const BYTES_PER_CALL = 8192;

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += BYTES_PER_CALL) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BYTES_PER_CALL));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

export function toJSON({ policy, bytes, urls, agents, view }: Work): string {
  return JSON.stringify({ policy, file: toBase64(bytes), urls, agents, view });
}

/** Throws at anything that `toJSON` did not write. */
export function fromJSON(json: string): Work {
  const { policy, file, urls, agents, view } = JSON.parse(json);
  if (![file, urls, view, ...agents].every((value) => typeof value === "string")) throw new Error("not saved work");
  policyJSON(policy); // which throws where the editor would
  return { policy, bytes: fromBase64(file), urls, agents, view };
}

export async function toFragment(work: Work): Promise<string> {
  const packed = new Blob([toJSON(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  return toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
}

export async function fromFragment(fragment: string): Promise<Work> {
  const unpacked = new Blob([fromBase64(fragment)]).stream().pipeThrough(new DecompressionStream("deflate"));
  const json = await readText(unpacked, MAX_UNPACKED_BYTES);
  if (json === undefined) throw new Error("too large");
  return fromJSON(json);
}
