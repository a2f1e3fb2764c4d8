// On a connection marked "close", Node 20's fetch takes the end of the connection for the end of a chunked body.
// Only its diagnostics tell the two apart: a whole body ends while its socket can still be read.

/** @internal Each set gets the URL of any response that ends with its connection. */
export const watchers = new Set<Set<string>>();

interface Exchange {
  request: { origin: string; path: string };
  socket: { readable: boolean };
}

const sockets = new WeakMap<Exchange["request"], Exchange["socket"]>();
const diagnostics = globalThis.process?.getBuiltinModule?.("node:diagnostics_channel");

diagnostics?.subscribe("undici:client:sendHeaders", (event) => {
  const { request, socket } = event as Exchange;
  if (watchers.size > 0) sockets.set(request, socket);
});

diagnostics?.subscribe("undici:request:trailers", (event) => {
  const { request } = event as Exchange;
  if (sockets.get(request)?.readable === false) for (const urls of watchers) urls.add(request.origin + request.path);
});
