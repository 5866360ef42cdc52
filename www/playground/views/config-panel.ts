import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { Configuration, type ErrorDetails, explainKey, type OptionInfo, type Setting, type Verdict } from "millrace";
import { detailsOf, format, prose } from "millrace/overview";
import { placeOf } from "../scenario/places.js";
import { checkSettings, optionInfo, optionsFor, writtenSettings } from "../scenario/settings.js";
import { statementsOf, tablesOf } from "../scenario/statements.js";
import { optionControl } from "./option-control.js";
import { icon, iconButton, inputOf, refusal } from "./parts.js";
import { STATE, View } from "./view.js";

const ROWS_AT_A_TIME = 80;
/** A longer value may not fit its field, so it is also written out below it. */
const FIELD_CHARACTERS = 20;
const VERDICTS: Record<Verdict, string> = {
  simulated: "simulated",
  "no-effect": "no effect here",
  removed: "removed in Flink 2",
  unknown: "unknown",
};

interface Row {
  key: string;
  info?: OptionInfo;
  setting?: Setting;
  /** Where the text sets it, if it does. */
  offset?: number;
}

/** The TableConfig: what is set and what that does, and every other option to search. */
class ConfigPanel extends View {
  static override properties = { query: STATE, refused: STATE, most: STATE };

  private query = "";
  private refused?: { key: string; error: ErrorDetails };
  private most = ROWS_AT_A_TIME;
  /** A key that is set here stays where it was in the list, so that its control does not jump away. */
  readonly #setHere = new Set<string>();

  #set(key: string, value: string | null): void {
    try {
      if (value !== null) checkSettings({ [key]: value });
      this.refused = undefined;
      if (!this.#setRows().some((row) => row.key === key)) this.#setHere.add(key);
      this.app.configure({ [key]: value });
    } catch (error) {
      this.refused = { key, error: detailsOf(error) };
    }
  }

  #setRows(): Row[] {
    const { scenario } = this.app;
    const written = new Map(writtenSettings(scenario).map((setting) => [setting.key, setting]));
    const entries = new Map(Object.entries(scenario.config ?? {}));
    for (const { key, value } of written.values()) entries.set(key, value);
    const rank = ({ verdict, warning }: Setting) =>
      warning ? 0 : { unknown: 0, removed: 0, simulated: 1, "no-effect": 2 }[verdict];
    return Configuration.fromMap(entries)
      .settings()
      .sort((a, b) => rank(a) - rank(b) || a.key.localeCompare(b.key))
      .map((setting) => ({ key: setting.key, setting, offset: written.get(setting.key)?.offset }));
  }

  protected override render(): unknown {
    const query = this.query.trim();
    const words = query.toLowerCase().split(/\s+/);
    const all = new Map(this.#setRows().map((row) => [row.key, row]));
    const tables = this.app.language === "sql" ? tablesOf(statementsOf(this.app.scenario.text)) : [];
    const found = optionsFor(
      query,
      tables.map(({ name }) => name),
    )
      .filter(({ key, verdict }) => (query || verdict === "simulated") && (!all.has(key) || this.#setHere.has(key)))
      .map((info): Row => ({ key: info.key, info, ...all.get(info.key) }));
    const listed = new Set(found.map(({ key }) => key));
    const set = [...all.values()].filter(
      ({ key }) => !listed.has(key) && words.every((word) => key.toLowerCase().includes(word)),
    );
    const typed: Row[] = /^[\w-]+\.\S+$/.test(query) && !found.length && !set.length ? [{ key: query }] : [];
    const others = [...typed, ...found];
    const search = (event: Event) => {
      this.#setHere.clear();
      [this.query, this.most] = [inputOf(event).value, ROWS_AT_A_TIME];
    };
    const showMore = () => Object.assign(this, { most: this.most + ROWS_AT_A_TIME });
    return html`
      <label class="search">${icon("search")}
        <input type="search" aria-label="Search options" placeholder="Search all of Flink's options" spellcheck="false"
          .value=${this.query} @input=${search} /></label>
      <div class="scrolls">
        ${this.#list("Set", set)}
        ${this.#list(query ? "Other matches" : "Options that change a job here", others)}
        ${set.length + others.length ? nothing : html`<p class="empty">No option has these words.</p>`}
        ${Math.max(set.length, others.length) > this.most ? html`<button class="button more" @click=${showMore}>Show more</button>` : nothing}
      </div>`;
  }

  #list(title: string, rows: Row[]): unknown {
    if (!rows.length) return nothing;
    return html`<h2 class="group-title">${title} <span>${format.count(rows.length)}</span></h2>
      <ul class="rows">${repeat(
        rows.slice(0, this.most),
        ({ key }) => key,
        (row) => this.#row(row),
      )}</ul>`;
  }

  #row({ key, setting, offset, info = optionInfo(key) }: Row): unknown {
    const { verdict, message, suggestion } = setting ?? explainKey(key);
    const layer = offset === undefined ? "Config" : `line ${placeOf(this.app.scenario.text, offset).line}`;
    const rename = (to: string) =>
      setting ? this.app.configure({ [key]: null, [to]: setting.text }) : Object.assign(this, { query: to });
    return html`<li class="option ${setting ? "set" : ""}">
      <div class="name">
        <b class="key">${key.split(/(?<=\.)/).map((part) => html`${part}<wbr />`)}</b>
        ${setting || this.query ? html`<span class="badge ${verdict}">${VERDICTS[verdict]}</span>` : nothing}
      </div>
      <div class="row">
        ${key.includes("<") ? html`<span class="muted">Search for it with a name of your own to set it.</span>` : optionControl({ key, info, value: setting?.text, set: (value) => this.#set(key, value) })}
        <span class="muted origin">${setting ? `set in ${layer}` : info?.type}</span>
        ${setting && iconButton("cross", `Reset ${key}`, () => this.#set(key, null))}
      </div>
      ${setting && setting.text.length > FIELD_CHARACTERS ? html`<p class="whole-value">${setting.text}</p>` : nothing}
      ${this.refused?.key === key ? refusal(this.refused.error) : nothing}
      ${setting?.warning && html`<p class="caution">${prose(setting.warning)}</p>`}
      <p class="muted">${prose(message)}
        ${suggestion && html`<button class="link" @click=${() => rename(suggestion)}>Use that key</button>`}</p>
    </li>`;
  }
}

customElements.define("playground-config", ConfigPanel);
