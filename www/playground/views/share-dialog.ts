import { html, nothing } from "lit";
import type { ErrorDetails } from "millrace";
import { detailsOf, format } from "millrace/overview";
import { toEmbedCode } from "../export/embed.js";
import { siteAddress } from "../navigation.js";
import { writeLink } from "../scenario/link.js";
import type { Scenario } from "../scenario/scenario.js";
import { holdsSecrets, toShareable } from "../scenario/secrets.js";
import "./copy-button.js";
import { codeBlock, icon, inputOf, refusal } from "./parts.js";
import { STATE, View } from "./view.js";

/** A larger file would not fit a link, and is not worth a search for secrets. */
const MOST_FILE_CHARACTERS = 16 << 20;
const PREVIEW_CHARACTERS = 3000;

/** A link and embed code, both for the moment at which the dialog opened. */
class ShareDialog extends View {
  static override properties = { link: STATE, embedCode: STATE, error: STATE };

  private link = "";
  private embedCode = "";
  private error?: ErrorDetails;
  #moment: Scenario = { text: "" };
  #files: { path: string; size: number; isSensitive: boolean; isChosen: boolean }[] = [];
  readonly #options = { keepsTime: true };
  #hidSecrets = false;
  #writes = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#moment = this.app.moment;
    this.#files = Object.entries(this.#moment.files ?? {}).map(([path, content]) => {
      const fits = content.length <= MOST_FILE_CHARACTERS;
      const isSensitive = fits && holdsSecrets(content);
      return { path, size: content.length, isSensitive, isChosen: fits && !isSensitive };
    });
    void this.#write();
  }

  async #write(): Promise<void> {
    const write = ++this.#writes;
    const paths = this.#files.filter(({ isChosen }) => isChosen).map(({ path }) => path);
    const timeMs = this.#options.keepsTime ? this.#moment.timeMs : undefined;
    const { scenario, hidSecrets } = toShareable({ ...this.#moment, timeMs }, paths);
    [this.#hidSecrets, this.link, this.embedCode] = [hidSecrets, "", ""];
    const fragment = await writeLink(scenario).catch(detailsOf);
    if (write !== this.#writes) return;
    this.error = typeof fragment === "string" ? undefined : fragment;
    if (typeof fragment !== "string") return;
    [this.link, this.embedCode] = [siteAddress() + fragment, toEmbedCode(scenario, siteAddress())];
  }

  #choice<Key extends string>(holder: Record<Key, boolean>, key: Key, label: unknown): unknown {
    const toggle = (event: Event) => {
      holder[key] = inputOf(event).checked;
      void this.#write();
    };
    return html`<label class="choice"><input type="checkbox" .checked=${holder[key]} @change=${toggle} /><span>${label}</span></label>`;
  }

  protected override render(): unknown {
    const { timeMs, turns } = this.#moment;
    const knobs = turns?.length ? `, and ${format.plural(turns.length, "knob change")}` : "";
    return html`
      <p class="muted">The link itself holds the script and the settings${knobs}. No server stores them.</p>
      <div class="row">
        <input readonly aria-label="Link" .value=${this.link} @focus=${(event: Event) => inputOf(event).select()} />
        <playground-copy primary label="Copy link" .text=${this.link}></playground-copy>
      </div>
      ${refusal(this.error)}
      <div class="choices">
        ${timeMs ? this.#choice(this.#options, "keepsTime", `Start at ${format.clock(timeMs)}`) : nothing}
        ${this.#files.map((file) =>
          this.#choice(
            file,
            "isChosen",
            html`Include ${file.path} <span class="muted">${format.bytes(file.size)}</span>
            ${file.isSensitive ? html`<span class="badge assumed">may hold secrets</span>` : nothing}`,
          ),
        )}
      </div>
      ${this.#hidSecrets ? html`<p class="row caution">${icon("lock")}Passwords, tokens and keys are replaced by ******.</p>` : nothing}
      <h3>Embed it in a page</h3>
      ${this.app.holdsCode ? html`<p class="muted">The element runs no JavaScript, so share this by its link.</p>` : this.#embed()}`;
  }

  #embed(): unknown {
    return html`${codeBlock(this.embedCode.slice(0, PREVIEW_CHARACTERS))}
      <div class="actions">
        ${this.#moment.turns ? html`<span class="muted">Knob changes are not embedded.</span>` : nothing}
        <playground-copy label="Copy embed code" .text=${this.embedCode}></playground-copy>
      </div>`;
  }
}

customElements.define("playground-share", ShareDialog);
