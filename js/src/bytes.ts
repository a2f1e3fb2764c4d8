export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length;
}

export function joined(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Reads a stream up to a size, and cancels the rest. */
export async function firstBytes(stream: ReadableStream<Uint8Array> | null, most: number) {
  const reader = stream?.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; reader && size < most; ) {
    const { done, value } = await reader.read();
    if (done) return joined(chunks);
    chunks.push(value.subarray(0, most - size));
    size += value.length;
  }
  discard(reader);
  return joined(chunks);
}

/** Frees a connection. A fault in what is not read changes nothing. */
export function discard(rest: { cancel(): Promise<void> } | null | undefined): void {
  rest?.cancel().catch(() => {});
}
