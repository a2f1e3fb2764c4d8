/** A stream's text, or undefined as soon as it passes a limit. It is UTF-8, unless a byte order mark says UTF-16. */
export async function readText(stream: ReadableStream<Uint8Array>, maxBytes: number): Promise<string | undefined> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > maxBytes) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  const blob = await new Response(stream.pipeThrough(limit)).blob();
  if (size > maxBytes) return undefined;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob);
  });
}
