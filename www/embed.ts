// The script of a docs page. It is small, and fetches the rest from beside it when a job first comes near the screen.
import { register } from "./elements/job/element.js";
import { upgradeCodeBlocks } from "./elements/job/upgrade.js";
import { compile, fetchBody } from "./lib/download.js";

export { MillraceJob } from "./elements/job/element.js";
export { upgradeCodeBlocks };

const address = new URL(import.meta.url);

const beside = (name: string): string => new URL(`embed/${name}`, address).href;

async function downloadPacked(name: string): Promise<WebAssembly.Module> {
  const unpacker: Promise<typeof import("./elements/job/unpack.js")> = import(/* @vite-ignore */ beside("unpack.js"));
  const [body, { unpack }] = await Promise.all([fetchBody(beside(`${name}.wasm.xz`)), unpacker]);
  return compile(unpack(body));
}

const wholeModule = () => Promise.all([import(/* @vite-ignore */ beside("whole.js")), downloadPacked("whole")]);

register(async () => {
  const [module, { load }] = await Promise.all([downloadPacked("common"), import("./elements/job/player.js")]);
  await load(() => module, wholeModule);
});

const { language, ...options } = Object.fromEntries(address.searchParams);
if (language) upgradeCodeBlocks(language, options);
