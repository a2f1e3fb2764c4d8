import type { Policy } from "../../types.js";
import { keyNow, tiedToEntries } from "../comments.js";
import { keyOf, pathOf } from "../keypath.js";
import type { KeptComment } from "../state/work.js";
import type { Outline } from "./outline.js";

// `prefix` is what stands before the policy's keys: `HUGO_PREFIX` in a Hugo config, or else nothing.
export const HUGO_PREFIX = "params.crawlrules.";

const lineStart = (text: string, offset: number) => text.lastIndexOf("\n", offset - 1) + 1;

const indentAt = (text: string, offset: number) => text.slice(lineStart(text, offset), offset + 1).search(/\S|$/);

/** A comment belongs to the key on its line, or else to the next one, unless it is indented further than that. */
export function readComments(text: string, { keys, comments }: Outline, policy: Policy, prefix = ""): KeptComment[] {
  let next = 0;
  const found = comments.flatMap(({ text: comment, offset }): KeptComment[] => {
    while ((keys[next]?.offset ?? Infinity) < offset) next++;
    const [before, after] = [keys[next - 1], keys[next]];
    const beside = before && before.offset >= lineStart(text, offset);
    const below = before && indentAt(text, offset) > (after ? indentAt(text, after.offset) : 0);
    const key = (beside || below ? before : after)?.key ?? prefix;
    if (!key.toLowerCase().startsWith(prefix)) return [];
    return [
      { key: key.slice(prefix.length), text: comment.trimEnd(), place: beside ? "beside" : below ? "below" : "above" },
    ];
  });
  return tiedToEntries(found, policy);
}

/** Puts comments into a document that has a line for each list entry. One whose key is gone goes to the end. */
export function writeComments(
  text: string,
  { keys }: Outline,
  comments: readonly KeptComment[],
  policy: Policy,
  prefix = "",
): string {
  const starts = new Map(keys.map(({ key, offset }) => [key.toLowerCase(), lineStart(text, offset)]));
  const startOf = (key: string): number =>
    key === "" ? text.length : (starts.get((prefix + key).toLowerCase()) ?? startOf(keyOf(pathOf(key).slice(0, -1))));
  const byLine = new Map<number, KeptComment[]>();
  for (const comment of comments) {
    const start = startOf(keyNow(comment, policy));
    const here = byLine.get(start) ?? [];
    here.push(comment);
    byLine.set(start, here);
  }

  const written = ({ text }: KeptComment) => (text.startsWith("#") ? text : `# ${text}`).trimEnd();
  let start = 0;
  const lines = text.split("\n").flatMap((line) => {
    const here = byLine.get(start) ?? [];
    const isEnd = start === text.length;
    start += line.length + 1;
    // After the first line of a YAML text block, a comment would become part of the text.
    const takesMore = !isEnd && !/: [|>][-+\d]*$/.test(line);
    const beside = takesMore ? here.find(({ place }) => place === "beside") : undefined;
    const below = takesMore ? here.filter(({ place }) => place === "below") : [];
    const above = here.filter((comment) => comment !== beside && !(takesMore && comment.place === "below"));
    const ownLine = (comment: KeptComment) => /^ */.exec(line)?.[0] + written(comment);
    return [...above.map(ownLine), beside ? `${line} ${written(beside)}` : line, ...below.map(ownLine)];
  });
  return lines.join("\n");
}
