type Bytes = ReadableStream<Uint8Array>;

export async function fetchBody(url: string | URL): Promise<Bytes> {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`${url} gave status ${status}`);
  return body;
}

/** Compiles a module as it arrives, whatever type the server gave it. */
export const compile = (bytes: Bytes): Promise<WebAssembly.Module> =>
  WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
