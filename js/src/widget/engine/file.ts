import { readText } from "../read-text.js";
import { Refusal } from "./refusal.js";

/** The text of a file that the user opened, which may be gzipped. */
export async function textOfFile(file: File, maxBytes: number): Promise<string> {
  const values = { name: file.name, limit: maxBytes >> 20 };
  const stream = /\.gz$/i.test(file.name) ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const text = await readText(stream, maxBytes).catch(() => {
    throw new Refusal("file.unreadable", values);
  });
  if (text === undefined) throw new Refusal("file.tooLarge", values);
  return text;
}
