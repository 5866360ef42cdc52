import wasmUrl from "millrace/millrace.wasm?url";
import { detailsOf } from "millrace/overview";
import { init, onCrash } from "millrace/slim";
import { followAddress } from "./navigation.js";
import { Playground } from "./playground.js";
import { Shell } from "./views/shell.js";

const loading = document.getElementById("loading") as HTMLElement;

try {
  await init(wasmUrl);
  const app = new Playground();
  onCrash((crash) => app.recover(crash, () => init(wasmUrl)));
  await followAddress(app);
  loading.replaceWith(Object.assign(new Shell(), { app }));
} catch (error) {
  loading.textContent = detailsOf(error).message;
}
