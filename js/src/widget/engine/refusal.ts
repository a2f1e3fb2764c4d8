import { PolicyError } from "../../errors.js";
import type { CoreMessage, LabelKey, Message, Values } from "../labels.js";

/** Why something that the user brought was not read. It is no Error, which would lose its fields between threads. */
export class Refusal implements Message {
  constructor(
    readonly key: LabelKey,
    readonly values: Values = {},
  ) {}
}

/** The parsers give a place in words, after the cause. */
const PLACE = / \((?:line )?(\d+)(?::|,? column )\d+\)$/;

/** Why a document could not be parsed. Parsers speak only English, so a translation gives just the line. */
export function parseFailure(error: unknown): { cause: Message | CoreMessage; line?: string } {
  if (error instanceof PolicyError) {
    const { key, wording = {} } = error.problems[0] ?? {};
    const keyed = key ? { id: "policy.key-first", args: [{ value: key }, wording] } : wording;
    return { cause: { wording: keyed, message: error.message } };
  }
  const { message, line } = error as Error & { line?: number };
  const [first = ""] = message.split("\n");
  const cause: Message = { key: "syntax", values: { english: first.replace(PLACE, "") } };
  return { cause, line: line?.toString() ?? PLACE.exec(first)?.[1] };
}
