import { joined } from "../bytes.js";
import type { Edit, Span } from "../types.js";

// A robots.txt is kept as bytes, because a BOM, line ends and encoding all matter to crawlers. People see it as text.

const utf8 = () => new TextDecoder("utf-8", { ignoreBOM: true });

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

export const decode = (file: Uint8Array): string => utf8().decode(file);

let lastDisplayed: { file: Uint8Array; text: string } | undefined;

/** The text that an editor shows, in which every line end is one character. */
export function displayed(file: Uint8Array): string {
  if (lastDisplayed?.file !== file) lastDisplayed = { file, text: decode(file).replace(/\r\n?/g, "\n") };
  return lastDisplayed.text;
}

/** The file that a displayed text was edited into. It has the first kind of line end of the file before. */
export function edited(before: Uint8Array, text: string): Uint8Array {
  const at = before.findIndex((byte) => byte === 0x0a || byte === 0x0d);
  const lineEnd = before[at] !== 0x0d ? "\n" : before[at + 1] === 0x0a ? "\r\n" : "\r";
  lastDisplayed = { file: encode(lineEnd === "\n" ? text : text.replaceAll("\n", lineEnd)), text };
  return lastDisplayed.file;
}

/** Gives a function from these spans of a file's bytes to the same in its displayed text. It reads the file once. */
export function spanMapper(file: Uint8Array, spans: readonly Span[]): (span: Span) => Span {
  const decoder = utf8();
  const mapped = new Map<number, number>();
  let byte = 0;
  let character = 0;
  let afterReturn = false;
  for (const offset of Uint32Array.from(new Set(spans.flatMap(({ start, end }) => [start, end]))).sort()) {
    const piece = decoder.decode(file.subarray(byte, offset), { stream: true });
    character += piece.replaceAll("\r\n", "\n").length - (afterReturn && piece.startsWith("\n") ? 1 : 0);
    afterReturn = piece.endsWith("\r");
    byte = offset;
    mapped.set(offset, character);
  }
  return ({ start, end }) => ({ start: mapped.get(start) ?? 0, end: mapped.get(end) ?? 0 });
}

/** Applies edits whose offsets count bytes, and leaves every other byte as it is. */
export function splice(file: Uint8Array, edits: readonly Edit[]): Uint8Array {
  const parts: Uint8Array[] = [];
  let kept = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    parts.push(file.subarray(kept, start), encode(text));
    kept = end;
  }
  return joined([...parts, file.subarray(kept)]);
}
