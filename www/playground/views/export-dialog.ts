import { html } from "lit";
import { prose, withoutSubtasks } from "millrace/overview";
import { download } from "../export/download.js";
import { COMMAND, caveats, flinkFolder, toZip } from "../export/flink.js";
import { toCsv } from "../export/metrics.js";
import { codeBlock, icon } from "./parts.js";
import { View } from "./view.js";

const ENDINGS = { sql: ".sql", pipeline: ".json", javascript: ".js" };

class ExportDialog extends View {
  #save(ending: string, content: BlobPart | undefined, type: string): void {
    const { job } = this.app;
    if (content !== undefined) download(job ? withoutSubtasks(job).name : "", ending, content, type);
  }

  protected override render(): unknown {
    const { job, scenario, language } = this.app;
    const item = (
      title: string,
      about: string,
      label: string,
      isReady: unknown,
      act: () => void,
    ) => html`<li class="row">
      <p><b>${title}</b><br /><span class="muted">${about}</span></p>
      <button class="button" ?disabled=${!isReady} @click=${act}>${icon("import")}${label}</button>
    </li>`;
    const svg = () => this.#save(".svg", document.querySelector("millrace-overview")?.toSvg(), "image/svg+xml");
    const csv = () => this.#save("-metrics.csv", job && toCsv(job.snapshot({ metrics: scenario.metrics })), "text/csv");
    const script = () => this.#save(ENDINGS[language], scenario.text, "text/plain");
    return html`
      <ul class="rows exports">
        ${item("Graph", "The overview as it is now", "Download SVG", job, svg)}
        ${item("Metrics", "Each task, subtask and operator", "Download CSV", job, csv)}
        ${item("Script", "The editor's text", "Download script", true, script)}
      </ul>
      <h3>Run on Flink</h3>
      ${language === "sql" ? this.#flink() : html`<p class="muted">${this.#whyNot()}</p>`}`;
  }

  #whyNot(): string {
    return this.app.holdsCode
      ? "Flink has no programs, streams, datasets or JavaScript plugins. Only a SQL script runs there as it is."
      : "A pipeline only describes what its operators cost, so there is no code to run. Sizing and fixes give settings for the real job.";
  }

  #flink(): unknown {
    const { scenario } = this.app;
    const zip = () => this.#save("-flink.zip", toZip(flinkFolder(scenario)), "application/zip");
    return html`
      <p class="muted">The script, its <code>config.yaml</code> and its data, for Flink 2.3. In the unpacked folder:</p>
      ${codeBlock(COMMAND)}
      <ul class="caveats">${caveats(scenario).map((note) => html`<li>${prose(note)}</li>`)}</ul>
      <div class="actions"><button class="button primary" @click=${zip}>${icon("import")}Download for Flink</button></div>`;
  }
}

customElements.define("playground-export", ExportDialog);
