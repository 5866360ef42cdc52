// The package without its module inside, for those who serve `millrace/millrace.wasm` themselves.
import { compile, fetchBody } from "./download.js";
import { load } from "./load.js";

export * from "./api.js";

/**
 * Loads Millrace from the URL of `millrace/millrace.wasm`, from its bytes, or from the compiled module. Await it before
 * anything else; calling it again is harmless.
 */
export function init(source: string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module): Promise<void> {
  return load(() => {
    if (!source) throw new Error("`millrace/slim` needs the module, as a URL, as bytes or compiled");
    return typeof source === "string" || source instanceof URL ? fetchBody(source).then(compile) : source;
  });
}
