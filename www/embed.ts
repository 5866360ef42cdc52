// The script of a docs page. It is small, and fetches the rest from beside it when a job first comes near the screen.
import { register } from "./elements/job/element.js";
import { upgradeCodeBlocks } from "./elements/job/upgrade.js";
import { compile, fetchBody } from "./lib/download.js";

export { MillraceJob } from "./elements/job/element.js";
export { upgradeCodeBlocks };

const address = new URL(import.meta.url);

async function downloadPacked(name: string): Promise<WebAssembly.Module> {
  const [body, { unpack }] = await Promise.all([
    fetchBody(new URL(`embed/${name}.wasm.xz`, address)),
    import("./elements/job/unpack.js"),
  ]);
  return compile(unpack(body));
}

const wholeModule = () =>
  Promise.all([import(/* @vite-ignore */ new URL("embed/whole.js", address).href), downloadPacked("whole")]);

register(async () => {
  const [module, { load }] = await Promise.all([downloadPacked("common"), import("./elements/job/player.js")]);
  await load(() => module, wholeModule);
});

const { language, ...options } = Object.fromEntries(address.searchParams);
if (language) upgradeCodeBlocks(language, options);
