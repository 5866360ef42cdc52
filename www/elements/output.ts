import { css, html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Job, JobSnapshot, Row, RowKind, SinkSnapshot } from "../lib/api.js";
import { count, plural, shortened } from "./format.js";
import { theme } from "./theme.js";
import { define, JobView, STATE } from "./view.js";

const LINES = 8;
const FILES = 4;
/** How the filesystem connector names what it writes. */
const PART_FILE = /\/part-[0-9a-f]{16}-\d+-\d+$/;
const COLUMNS = 40;

/** What a job has produced: a bare SELECT's rows, printed lines and committed files. Hidden if it has none of these. */
export class MillraceOutput extends JobView {
  static override properties = { showsChanges: STATE };

  static override styles = [
    theme,
    css`
      .outputs { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 16px 28px; }
      .outputs > * { min-width: 0; }
      .scrolls { min-height: calc(${LINES} * 18px + 20px); padding: 10px 12px; border-radius: 8px; background: var(--_canvas); }
      pre, td { margin: 0; font: 12px / 18px var(--_mono); }
      table { table-layout: fixed; min-width: calc(var(--columns) * 110px); }
      th, td { padding-block: 3px; text-align: left; overflow: hidden; text-overflow: ellipsis; }
      thead b { color: var(--_ink); font-size: 12px; }
      small { display: block; font-size: 10.5px; }
      .heading { align-items: center; min-height: 24px; }
      .switch { margin-left: auto; font-size: 12px; }
      .switch label { line-height: 20px; }
      .kind { width: 56px; color: var(--_flow); }
      .retracted .kind { color: var(--_danger); }
      .retracted :not(.kind) { color: var(--_muted); text-decoration: line-through; }
    `,
  ];

  private showsChanges = false;

  protected show(snapshot: JobSnapshot, job: Job): unknown {
    const sinksOf = (connector: string) => Object.values(snapshot.sinks).filter((sink) => sink.connector === connector);
    const [printers, writers] = [sinksOf("print"), sinksOf("filesystem")];
    const outputs = [
      job.columns.length > 0 && this.#result(job, snapshot.sinks.result?.records ?? 0),
      printers.length > 0 && lines(job, sum(printers, "records")),
      writers.length > 0 && files(job, writers, snapshot),
    ].filter(Boolean);
    this.hidden = outputs.length === 0;
    return html`<div class="outputs">${outputs}</div>`;
  }

  #result(job: Job, changes: number): unknown {
    const choice = (label: string, showsChanges: boolean) => html`<label>
      <input type="radio" name="result" .checked=${showsChanges === this.showsChanges}
        @change=${() => Object.assign(this, { showsChanges })} />${label}</label>`;
    const choices = html`<div class="switch" role="radiogroup" aria-label="Show the result as">
      ${choice("Table", false)}${choice("Changelog", true)}</div>`;
    const last = { last: LINES };
    const cut = job.columns.length > COLUMNS ? `, in the first ${COLUMNS} of ${count(job.columns.length)} columns` : "";
    if (this.showsChanges)
      return output("Result", latest(changes, "change") + cut, table(job, job.changelog(last)), choices);
    const rows = job.rows(last).map((row) => ({ row }));
    return output("Result", latest(job.rowCount, "row") + cut, table(job, rows), choices);
  }
}

const sum = (sinks: SinkSnapshot[], key: "records" | "committed") =>
  sinks.reduce((total, sink) => total + (sink[key] ?? 0), 0);

function files(job: Job, sinks: SinkSnapshot[], { state, checkpoints }: JobSnapshot): unknown {
  const committed = sum(sinks, "committed");
  const read = () => {
    const starts = job.environment.readFiles("/", { lines: LINES });
    const parts = Object.keys(starts).filter((path) => PART_FILE.test(path));
    if (parts.length) return listing(parts.sort(new Intl.Collator("en", { numeric: true }).compare), starts);
    const when = checkpoints.enabled
      ? "it has rolled and a checkpoint completes, or when the input ends"
      : "the input ends, since the job takes no checkpoints";
    return html`<p class="muted">None yet. A file appears when ${when}.</p>`;
  };
  const body = guard([job, committed, state, checkpoints.completed], read);
  return output("Committed files", `${plural(sum(sinks, "records"), "row")} written`, body);
}

/** The names of the last few files, then how the last one starts. */
function listing(parts: string[], starts: Record<string, string>): unknown {
  const names = parts.slice(-FILES);
  if (parts.length > FILES) names[0] = `${count(parts.length - FILES + 1)} more files, and`;
  const start = starts[parts.at(-1) ?? ""]?.split("\n", LINES - names.length) ?? [];
  return html`<pre class="muted">${names.join("\n")}</pre><pre>${start.map(shortened).join("\n")}</pre>`;
}

const output = (
  title: string,
  about: string,
  body: unknown,
  controls?: unknown,
) => html`<div role="group" aria-label=${title}>
  <div class="heading"><b>${title}</b><span>${about}</span>${controls}</div>
  <div class="scrolls" tabindex="0">${body}</div>
</div>`;

const latest = (total: number, noun: string) =>
  total > LINES ? `the latest of ${plural(total, noun)}` : plural(total, noun);

const lines = (job: Job, total: number) =>
  output("Printed", latest(total, "line"), html`<pre>${job.printed({ last: LINES }).map(shortened).join("\n")}</pre>`);

function table(job: Job, rows: { kind?: RowKind; row: Row }[]): unknown {
  const columns = job.columns.slice(0, COLUMNS);
  const hasKinds = rows.some(({ kind }) => kind);
  return html`<table .style=${`--columns:${columns.length}`}>
    <thead><tr>
      ${hasKinds ? html`<th class="kind"><b>op</b><small>&nbsp;</small></th>` : nothing}
      ${columns.map(({ name, type }) => html`<th title=${type}><b>${name}</b><small class="clip">${type}</small></th>`)}
    </tr></thead>
    <tbody>${rows.map(
      ({ kind, row }) => html`<tr class=${kind?.startsWith("-") ? "retracted" : nothing}>
        ${kind && html`<td class="kind">${kind}</td>`}${columns.map(({ name }) => cell(row[name]))}
      </tr>`,
    )}</tbody>
  </table>`;
}

function cell(value: unknown): unknown {
  const text = shortened(asText(value));
  return html`<td class=${value === null ? "muted" : nothing} title=${text}>${text}</td>`;
}

function asText(value: unknown): string {
  if (value === null) return "NULL";
  if (Array.isArray(value) || value instanceof Uint8Array)
    return `[${Array.from<unknown>(value).map(asText).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${key}=${asText(item)}`)
    .join(", ")}}`;
}

define("millrace-output", MillraceOutput);
