import { css, html, nothing } from "lit";
import type { Job, JobSnapshot, MetricsView, SubtaskSnapshot, Traffic, VertexSnapshot } from "../lib/api.js";
import { bytes, count, duration, instant, percent, rate, stateSize } from "./format.js";
import { icon, sharesBar } from "./parts.js";
import { theme } from "./theme.js";
import { define, JobView, STATE } from "./view.js";

const SUBTASKS_AT_FIRST = 16;

const ioHeads = html`<th>Records in</th><th>Records out</th><th>Bytes in</th><th>Bytes out</th>`;
const ioCells = (io: Traffic) => html`
  <td>${count(io.recordsIn)}<small>${rate(io.perSecond.recordsIn)}</small></td>
  <td>${count(io.recordsOut)}<small>${rate(io.perSecond.recordsOut)}</small></td>
  <td>${bytes(io.bytesIn)}</td><td>${bytes(io.bytesOut)}</td>`;

const watermarkOf = ({ watermark, isIdle }: SubtaskSnapshot): string =>
  isIdle ? "idle" : watermark === undefined ? "none" : instant(watermark);

/** The subtasks and operators of one task, with a button to kill each subtask. */
export class MillraceTask extends JobView {
  static override properties = { vertex: { type: Number }, showsAll: STATE, from: STATE };

  static override styles = [
    theme,
    css`
      .scrolls { padding: 4px 12px; border-radius: 8px; background: var(--_canvas); font-size: 12px; }
      .scrolls + .scrolls { margin-top: 8px; }
      th, td { padding-block: 4px; }
      small { display: inline-block; min-width: 48px; color: var(--_muted); font-size: 11px; }
      .shares { display: inline-block; width: 72px; margin-left: 10px; }
      .more { margin: 4px 0; }
      input.more { width: 72px; color: var(--_ink); }
    `,
  ];

  /** The task's index among the snapshot's vertices. */
  vertex = 0;
  private showsAll = false;
  /** The first subtask on show, in a task too wide for its snapshot to list them all. */
  private from = 0;

  protected show(snapshot: JobSnapshot, job: Job): unknown {
    const vertex = snapshot.vertices[this.vertex];
    if (!vertex) return nothing;
    const hasState = vertex.operators.some(({ stateKeys }) => stateKeys > 0);
    return html`
      <div class="scrolls" tabindex="0">${this.#subtasks(vertex, hasState, job, snapshot.metrics)}</div>
      <div class="scrolls" tabindex="0"><table aria-label="Operators">
        <thead><tr><th>Operator</th>${ioHeads}${hasState ? html`<th>State</th>` : nothing}<th>Cost a record</th></tr></thead>
        <tbody>${vertex.operators.map(
          (operator) => html`<tr>
            <th scope="row" title=${operator.description}>${operator.name}</th>${ioCells(operator)}
            ${hasState ? html`<td>${operator.stateKeys ? stateSize(operator) : nothing}</td>` : nothing}
            <td>${duration(operator.costMs)}</td>
          </tr>`,
        )}</tbody>
      </table></div>`;
  }

  #subtasks({ subtasks, parallelism }: VertexSnapshot, hasState: boolean, job: Job, metrics: MetricsView): unknown {
    const isWide = subtasks.length < parallelism;
    const from = isWide ? Math.min(this.from, parallelism - 1) : 0;
    const page = () => job.snapshot({ metrics, subtasks: { from, count: SUBTASKS_AT_FIRST } }).vertices[this.vertex];
    const shown = isWide ? (page()?.subtasks ?? []) : subtasks.slice(0, this.showsAll ? undefined : SUBTASKS_AT_FIRST);
    const hasWatermarks = subtasks.some(({ watermark }) => watermark !== undefined);
    return html`<table aria-label="Subtasks">
        <thead><tr>
          <th>Subtask</th><th>Busy</th><th>Backpressured</th>${ioHeads}
          ${hasState ? html`<th>State</th>` : nothing}
          ${hasWatermarks ? html`<th>Watermark (UTC)</th>` : nothing}<th><span class="unseen">Action</span></th>
        </tr></thead>
        <tbody>${shown.map(
          (subtask, index) => html`<tr>
            <th scope="row" class="figure">${from + index}${sharesBar(subtask.shares)}</th>
            <td>${percent(subtask.shares.busy)}</td><td>${percent(subtask.shares.backPressured)}</td>${ioCells(subtask)}
            ${hasState ? html`<td>${bytes(subtask.stateBytes)}</td>` : nothing}
            ${hasWatermarks ? html`<td>${watermarkOf(subtask)}</td>` : nothing}
            <td><button class="control small danger" aria-label="Kill subtask ${from + index}" ?disabled=${subtask.state !== "RUNNING"}
              @click=${() => job.fail({ vertex: this.vertex, subtask: from + index })}>${icon("bolt")}Kill</button></td>
          </tr>`,
        )}</tbody>
      </table>
      ${shown.length < parallelism ? this.#more(parallelism, isWide) : nothing}`;
  }

  #more(parallelism: number, isWide: boolean): unknown {
    const showAll = () => Object.assign(this, { showsAll: true });
    if (!isWide) return html`<button class="control small more" @click=${showAll}>Show all ${parallelism}</button>`;
    const turn = ({ target }: { target: HTMLInputElement }) => {
      this.from = Math.max(0, Math.floor(target.valueAsNumber) || 0);
    };
    return html`<label class="muted">From subtask <input class="control small more" type="number" value="0" min="0"
      max=${parallelism - 1} @input=${turn} /> of ${count(parallelism)}</label>`;
  }
}

define("millrace-task", MillraceTask);
