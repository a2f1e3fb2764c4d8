import { firstBytes } from "../../bytes.js";
import { Refusal } from "./refusal.js";

// The files that the user opens are UTF-8, unless a byte order mark says UTF-16.

const GZIP = "\x1f\x8b";
const UTF16: Record<string, string> = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" };
/** zstd, bzip2, xz, zip and lz4. */
const OTHER_PACKINGS = ["\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18", "BZh", "\xfd7zXZ", "PK\x03\x04", "\x04\x22\x4d\x18"];

/** The text of a list or policy, which may be gzipped. */
export async function textOfFile(file: File, maxBytes: number): Promise<string> {
  const values = { name: file.name, limit: maxBytes >> 20 };
  const stream = /\.gz$/i.test(file.name) ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const bytes = await firstBytes(stream, maxBytes + 1).catch(() => {
    throw new Refusal("file.unreadable", values);
  });
  if (bytes.length > maxBytes) throw new Refusal("file.tooLarge", values);
  return new TextDecoder(UTF16[String.fromCharCode(...bytes.subarray(0, 2))]).decode(bytes);
}

/** The text of a log that is plain or gzip, whatever its name. `count` is told the size of each stored piece. */
export async function openLog(file: File, count: (bytes: number) => void) {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 5).arrayBuffer()));
  if (OTHER_PACKINGS.some((mark) => start.startsWith(mark))) throw new Refusal("log.otherPacking", { name: file.name });
  const stored = file.stream().pipeThrough(
    new TransformStream({
      transform(piece, queue) {
        count(piece.length);
        queue.enqueue(piece);
      },
    }),
  );
  if (start.startsWith(GZIP)) return { text: stored.pipeThrough(new DecompressionStream("gzip")), packed: true };
  const encoding = UTF16[start.slice(0, 2)];
  const text = encoding
    ? stored.pipeThrough(new TextDecoderStream(encoding)).pipeThrough(new TextEncoderStream())
    : stored;
  return { text, packed: false };
}
